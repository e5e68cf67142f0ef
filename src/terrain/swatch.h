// A layer's image, filtered for one bake so that it can be looked up at any point. A tile is
// quicker and exact, but only along rows that lie as the image does.
#pragma once

#include "terrain/tile.h"

// On a cliff, a baked texel spans more of the image's height. Each level has half the rows of the
// last.
enum { SWATCH_LEVELS = 4 };

typedef enum SwatchKind {
    SWATCH_COLOR,  // each byte is the square root of a linear value
    SWATCH_RELIEF, // as in mip/relief.h, but alpha is four times the variance of a texel's heights
} SwatchKind;

// Zeroed, it is none.
typedef struct Swatch {
    SwatchKind kind;
    // The levels, one under another. Each has its first column and row again at the end.
    uint32_t *texels;
    int32_t width, heights[SWATCH_LEVELS], first_rows[SWATCH_LEVELS];
    float slope_of_level; // the rise over run at which a baked texel spans one of level 0's
    float mean[3];
} Swatch;

// `texels_per_tile` is the bake's, across and down. Without `for_cliffs`, every level is the first.
// Uses up the tile, which the caller still clears.
bool swatch_create(Tile *tile, SwatchKind kind, const double texels_per_tile[2], bool for_cliffs,
                   Swatch *swatch, Error *error);
void swatch_clear(Swatch *swatch);
