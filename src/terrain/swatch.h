// A layer's image, filtered for one bake so that it can be looked up at any point. A tile is
// quicker and exact, but only along rows that lie as the image does.
#pragma once

#include "terrain/tile.h"

// On a cliff, a baked texel spans more of the image's height. Each level has half the rows of the
// last.
enum { SWATCH_LEVELS = 4 };

// A place within a tile is a fraction of this many bits, which goes round as it overflows.
enum { TILE_BITS = 22, TILE_UNITS = 1 << TILE_BITS };

// What the four bytes of a texel hold.
typedef enum SwatchKind {
    SWATCH_COLOR,   // the square roots of linear red, green and blue
    SWATCH_NORMALS, // a relief's X and Y
    SWATCH_HEIGHTS, // a relief's heights in the 2 x 2 texels from there: a whole lookup's
} SwatchKind;

// Zeroed, it is none.
typedef struct Swatch {
    SwatchKind kind;
    // The levels, one under another. Each has its first column and row again at the end.
    uint32_t *texels;
    int32_t width, heights[SWATCH_LEVELS], first_rows[SWATCH_LEVELS];
    int32_t half_across, half_down[SWATCH_LEVELS]; // half a texel, in TILE_UNITS
    float next_level_under[SWATCH_LEVELS - 1];     // the square of the ground normal's Y
    float mean[3];                                 // of each channel that it has, in order
    float variance;                                // of the heights within a texel, on average
} Swatch;

// `texels_per_tile` is the bake's, across and down. Without `for_cliffs`, every level is the first.
// The tile is scaled down to the swatch's size, and will do for another of the same bake.
bool swatch_create(Tile *tile, SwatchKind kind, const double texels_per_tile[2], bool for_cliffs,
                   Swatch *swatch, Error *error);
void swatch_clear(Swatch *swatch);
