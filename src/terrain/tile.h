// A layer's image, repeated without end and filtered to the footprint of a baked texel.
//
// The filter is a box as wide as the footprint and at least one source texel. Wider than a texel
// it is the true average; at one texel it is bilinear sampling, as the GPU magnifies.
#pragma once

#include "image/image.h"
#include "os/simd.h"

typedef struct Tile {
    uint32_t width, height;
    uint16_t *rgba;    // linear
    double repeats[2]; // how many tiles one baked texel spans, across and down
} Tile;

// Takes the first surface of an image in a working format, at its own size.
bool tile_decode(const Image *image, Tile *tile, Error *error);
// Averages it down to a size that is no larger.
bool tile_reduce(const Tile *source, uint32_t width, uint32_t height, Tile *tile, Error *error);
// The same in place. After a failure the tile is cleared.
bool tile_shrink(Tile *tile, uint32_t width, uint32_t height, Error *error);
// Readies it for tile_add_row, and drops the detail that such a bake could not show.
bool tile_fit_to_bake(Tile *tile, const double repeats[2], Error *error);
void tile_clear(Tile *tile);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tile, tile_clear)

// Memory for tile_add_row, for tiles up to a width. NULL when memory runs out; free with g_free.
typedef struct TileScratch TileScratch;
TileScratch *tile_scratch_create(uint32_t width);

// Adds weights[i] times the colour of baked texel (x + i, y) to colors[i]. Texel (0, 0) starts at
// a tile's corner, and x and y may be negative.
void tile_add_row(const Tile *tile, int32_t x, int32_t y, uint32_t count, const float *weights,
                  TileScratch *scratch, Float4 *colors);
