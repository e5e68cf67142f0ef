// Where the cells of an atlas lie in its mips.
#pragma once

#include "image/image.h"
#include "prepare/sizing.h"

// Whether the border that lies `place` texels along a side of `extent` falls inside a texel of that
// level, and not between two.
static inline bool border_is_straddled(uint32_t place, uint32_t extent, uint32_t level) {
    return (uint64_t)place * level_extent(extent, level) % extent != 0;
}

// The first level with a texel that lies in two cells; 0 if there is none, or if the cell is empty.
uint32_t atlas_first_straddling_level(const Image *image, Extent cell);
