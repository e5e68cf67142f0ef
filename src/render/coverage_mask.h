// One bit a pixel: whether something solid is known to cover it.
#pragma once

#include "base/simd.h"
#include "gpu/texture.h"

typedef struct CoverageMask {
    // Columns 32 pixels wide, one after another, so that a small object's rows are neighbours.
    uint32_t *words;
    size_t capacity;
    int32_t top;
    uint32_t height;
} CoverageMask;

// Inclusive. Empty when left > right or top > bottom.
typedef struct PixelBox {
    int16_t left, top, right, bottom;
} PixelBox;

static inline bool pixel_box_is_empty(PixelBox box) {
    return (box.left > box.right) | (box.top > box.bottom);
}

// The pixels of `region` whose centres lie in a rectangle given in pixels from the top left.
static inline PixelBox pixel_box(float left, float top, float right, float bottom, Rect region) {
    // Counted from beyond the region's ends, so that truncation rounds the way that is wanted.
    const float x0 = (float)region.x - 0.5F;
    const float y0 = (float)region.y - 0.5F;
    const float x1 = x0 + (float)region.width + 1;
    const float y1 = y0 + (float)region.height + 1;
    const int32_t last_x = region.x + region.width;
    const int32_t last_y = region.y + region.height;
    return (PixelBox){
        .left = (int16_t)(last_x - (int32_t)CLAMP(x1 - left, 0, (float)region.width)),
        .top = (int16_t)(last_y - (int32_t)CLAMP(y1 - top, 0, (float)region.height)),
        .right = (int16_t)(region.x - 1 + (int32_t)CLAMP(right - x0, 0, (float)region.width)),
        .bottom = (int16_t)(region.y - 1 + (int32_t)CLAMP(bottom - y0, 0, (float)region.height)),
    };
}

// A point in each lane, in pixels from the top left.
typedef struct Points {
    float x[LANES], y[LANES];
} Points;

// Makes it an empty mask of `region`, in which all boxes must then lie. Allocates only to grow.
void coverage_mask_reset(CoverageMask *mask, Rect region);
void coverage_mask_destroy(CoverageMask *mask);

// True for an empty box.
bool coverage_mask_covers(const CoverageMask *mask, PixelBox box);

// Tests a triangle in each lane, grown by `margin`. Of the lanes whose bits are set in `lanes`,
// returns those that hold the centre of a pixel of `box` that isn't covered.
uint32_t coverage_mask_shows(const CoverageMask *mask, PixelBox box, const Points corners[3],
                             uint32_t lanes, float margin);

// Covers the pixels of `box` whose centres are in a convex polygon, shrunk by `margin`. It has
// `count` edges in any order and direction, one a lane, and holds the point `inside`.
void coverage_mask_fill(CoverageMask *mask, PixelBox box, const Points ends[2], size_t count,
                        const float inside[2], float margin);
