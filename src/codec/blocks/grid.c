#include "codec/blocks/grid.h"

enum { BLOCKS_PER_TASK = 4096 };

BlockGrid block_grid(const Image *plain, uint32_t level) {
    const size_t width = level_extent(plain->width, level);
    const size_t height = level_extent(plain->height, level);
    return (BlockGrid){.texels = plain->data[level],
                       .texel_bytes = format_info(plain->format)->block_bytes,
                       .width = width,
                       .height = height,
                       .across = (width + BLOCK_SIDE - 1) / BLOCK_SIDE,
                       .down = (height + BLOCK_SIDE - 1) / BLOCK_SIDE,
                       .surfaces = (size_t)plain->faces * image_layer_count(plain, level)};
}

void block_grid_for_rows(const BlockGrid *grid, ParallelBody *body, void *context) {
    parallel_for(grid->down * grid->surfaces, MAX(BLOCKS_PER_TASK / grid->across, 1), body,
                 context);
}
