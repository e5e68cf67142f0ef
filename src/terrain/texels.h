// Single texels of an image in a working format, as the numbers that it stores, from 0 to 1.
#pragma once

#include "image/image.h"

void texel_read(const Image *image, uint32_t x, uint32_t y, float rgba[4]);
// Clamps and rounds. Takes RGBA8 or RGBA16.
void texel_write(Image *image, uint32_t x, uint32_t y, const float rgba[4]);

// The two texels of one axis that a clamped bilinear sample falls between.
typedef struct Between {
    uint32_t first, second;
    float share; // of the second
} Between;

// `position` is in texels, with the first one's centre at 0.
static inline Between texels_around(double position, uint32_t extent) {
    const double clamped = CLAMP(position, 0, extent - 1);
    const uint32_t first = (uint32_t)clamped;
    return (Between){first, MIN(first + 1, extent - 1), (float)(clamped - first)};
}

void texel_read_between(const Image *image, uint32_t x, Between rows, float rgba[4]);
// Bilinear and clamped, at a position as texels_around takes it.
void texel_sample(const Image *image, double x, double y, float rgba[4]);

// From (left, top) up to but not including (right, bottom). Zeros are the empty rectangle.
typedef struct TexelRect {
    uint32_t left, top, right, bottom;
} TexelRect;

static inline bool texel_rect_is_empty(TexelRect rect) {
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

TexelRect texel_rect_union(TexelRect a, TexelRect b);

// Copies a rectangle to (x, y) of another image of the same format.
void texels_copy(Image *to, uint32_t x, uint32_t y, const Image *from, TexelRect rect);
