// Where the texels of decoded blocks go in one level of a plain image.
#pragma once

#include "codec/blocks/block.h"
#include "image/image.h"
#include "os/parallel.h"

#include <string.h>

// Its rows of blocks are numbered straight through every face and layer.
typedef struct BlockGrid {
    uint8_t *texels;
    size_t texel_bytes, width, height;
    size_t across, down; // the blocks of one surface
    size_t surfaces;
} BlockGrid;

// The texels under one row of blocks.
typedef struct BlockStrip {
    uint8_t *texels;
    size_t stride, block_stride, height;
} BlockStrip;

BlockGrid block_grid(const Image *plain, uint32_t level);

static inline size_t block_grid_count(const BlockGrid *grid) {
    return grid->across * grid->down * grid->surfaces;
}

// Spreads `body` over the cores, on ranges of the grid's rows.
void block_grid_for_rows(const BlockGrid *grid, ParallelBody *body, void *context);

static inline BlockStrip block_grid_strip(const BlockGrid *grid, size_t row) {
    const size_t surface = row / grid->down, top = row % grid->down * BLOCK_SIDE;
    const size_t stride = grid->width * grid->texel_bytes;
    return (BlockStrip){.texels = grid->texels + (surface * grid->height + top) * stride,
                        .stride = stride,
                        .block_stride = BLOCK_SIDE * grid->texel_bytes,
                        .height = MIN(grid->height - top, BLOCK_SIDE)};
}

// Leaves out the texels that lie past the image's edge.
static inline void block_strip_store(BlockStrip strip, size_t column, const BlockTexels *texels) {
    const size_t left = column * strip.block_stride;
    const size_t size = MIN(strip.stride - left, strip.block_stride);
    for (size_t y = 0; y < strip.height; y++) {
        uint8_t *to = strip.texels + y * strip.stride + left;
        const uint8_t *from = (const uint8_t *)texels + y * strip.block_stride;
        // A size that the compiler knows makes each row one move in place of a call.
        switch (size) {
        case 16: memcpy(to, from, 16); break;
        case 32: memcpy(to, from, 32); break;
        default: memcpy(to, from, size);
        }
    }
}
