// One bit a pixel: whether something solid is known to cover it.
#pragma once

#include "gpu/texture.h"

typedef struct CoverageMask {
    // Columns 64 pixels wide, one after another, so that a small object's rows are neighbours.
    uint64_t *words;
    size_t capacity;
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

// The points where a x + b y + c >= 0.
typedef struct HalfPlane {
    float a, b, c;
} HalfPlane;

// Makes it empty. Allocates only when the frame has grown.
void coverage_mask_reset(CoverageMask *mask, uint32_t width, uint32_t height);
void coverage_mask_destroy(CoverageMask *mask);

// True for an empty box.
bool coverage_mask_covers(const CoverageMask *mask, PixelBox box);

// Covers the pixels of `box` whose centres are inside all the half planes.
void coverage_mask_fill(CoverageMask *mask, PixelBox box, const HalfPlane *edges, size_t count);
