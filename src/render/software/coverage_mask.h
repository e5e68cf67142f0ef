// One bit a pixel: set where something solid is known to lie.
#pragma once

#include "image/rect.h"
#include "os/simd.h"

#include <glib.h>
#include <stdbool.h>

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

// Of the `count` pixels from `start`, the first whose centre is at or after `place`, and the last
// whose centre is at or before `place`. Each counts from beyond one end, so that truncation rounds
// right.
static INLINED int32_t first_pixel(float place, int32_t start, int32_t count) {
    return start + count -
           (int32_t)MIN(MAX((float)(start + count) + 0.5F - place, 0), (float)count);
}

static INLINED int32_t last_pixel(float place, int32_t start, int32_t count) {
    return start - 1 + (int32_t)MIN(MAX(place - ((float)start - 0.5F), 0), (float)count);
}

// A point in each lane, in pixels from the top left.
typedef struct Points {
    float x[LANES], y[LANES];
} Points;

// Starts an empty mask of `region`, in which all boxes must then lie. Allocates only to grow.
void coverage_mask_reset(CoverageMask *mask, Rect region);
void coverage_mask_destroy(CoverageMask *mask);

// True for an empty box.
bool coverage_mask_covers(const CoverageMask *mask, PixelBox box);

// Tests a triangle in each lane, grown by `margin`. Of the lanes whose bits are set in `lanes`,
// returns those that hold the centre of a pixel of `box` that isn't covered.
uint32_t coverage_mask_shows(const CoverageMask *mask, PixelBox box, const Points corners[3],
                             uint32_t lanes, float margin);

// Covers the pixels of `box` whose centres are in a convex polygon, shrunk by `margin`. The
// polygon has `count` edges in any order and direction, one a lane, and holds the point `inside`.
void coverage_mask_fill(CoverageMask *mask, PixelBox box, const Points ends[2], size_t count,
                        const float inside[2], float margin);
