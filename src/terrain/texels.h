// Bilinear samples and rectangles of an image in a working format, as the numbers that it stores.
#pragma once

#include "image/rect.h"
#include "mip/texel.h"

static inline Texel texel_at(const Image *image, uint32_t x, uint32_t y) {
    return texel_load(image->format, image->data[0], (size_t)y * image->width + x);
}

static inline Texel texel_mix(Texel a, Texel b, float share_of_b) {
    for (size_t c = 0; c < 4; c++) {
        a.c[c] += (b.c[c] - a.c[c]) * share_of_b;
    }
    return a;
}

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

Texel texel_between_rows(const Image *image, uint32_t x, Between rows);
// Bilinear and clamped, at a position as texels_around takes it.
Texel texel_sample(const Image *image, double x, double y);

// Rectangles of an image have their origin at its top left.
static inline Rect rect_of_image(const Image *image) {
    return (Rect){.width = (int32_t)image->width, .height = (int32_t)image->height};
}

uint8_t *texel_bytes(const Image *image, int32_t x, int32_t y);
// Copies a rectangle to (x, y) of another image of the same format.
void texels_copy(Image *to, int32_t x, int32_t y, const Image *from, Rect rect);
