// One texel at a time, for the three working formats (image/convert.h).
#pragma once

#include "image/image.h"
#include "mip/filter.h"

#include <math.h>
#include <string.h>

enum { ALPHA = 3 };

// R, G, B and A as stored, with no transfer curve applied: 0 to 1 unless the format is float.
typedef struct Texel {
    float c[4];
} Texel;

// NaN becomes 0.
static inline float clamp_unit(float value) {
    return value > 0 ? MIN(value, 1.0F) : 0;
}

static inline size_t texel_size(PixelFormat format) {
    return format == FORMAT_RGBA8 ? 4 : (format == FORMAT_RGBA16 ? 8 : 16);
}

static inline float channel_load(PixelFormat format, const void *texels, size_t index,
                                 size_t channel) {
    const size_t at = index * 4 + channel;
    if (format == FORMAT_RGBA8) {
        return (float)((const uint8_t *)texels)[at] / UINT8_MAX;
    }
    if (format == FORMAT_RGBA16) {
        return (float)((const uint16_t *)texels)[at] / UINT16_MAX;
    }
    // Leaves room to add values up, so that one bad texel can't spoil a whole chain.
    const float limit = 1e30F;
    const float value = ((const float *)texels)[at];
    return isnan(value) ? 0 : CLAMP(value, -limit, limit);
}

static inline void channel_store(PixelFormat format, void *texels, size_t index, size_t channel,
                                 float value) {
    const size_t at = index * 4 + channel;
    if (format == FORMAT_RGBA8) {
        ((uint8_t *)texels)[at] = (uint8_t)lrintf(clamp_unit(value) * UINT8_MAX);
    } else if (format == FORMAT_RGBA16) {
        ((uint16_t *)texels)[at] = (uint16_t)lrintf(clamp_unit(value) * UINT16_MAX);
    } else {
        ((float *)texels)[at] = value;
    }
}

static inline Texel texel_load(PixelFormat format, const void *texels, size_t index) {
    Texel texel;
    for (size_t c = 0; c < 4; c++) {
        texel.c[c] = channel_load(format, texels, index, c);
    }
    return texel;
}

static inline void texel_store(PixelFormat format, void *texels, size_t index, Texel texel) {
    for (size_t c = 0; c < 4; c++) {
        channel_store(format, texels, index, c, texel.c[c]);
    }
}

typedef struct TexelPlace {
    uint32_t x, y;
} TexelPlace;

// The first so many of these, however many, cover a rectangle evenly and fall in step with no
// pattern. The steps are the inverses of the plastic number and its square, as 32-bit fractions.
static inline TexelPlace scattered_spot(uint32_t index, uint32_t width, uint32_t height) {
    const uint32_t across = 0x80000000U + index * 0xC13FA9A9U;
    const uint32_t down = 0x80000000U + index * 0x91E10DA5U;
    return (TexelPlace){(uint32_t)((uint64_t)across * width >> 32),
                        (uint32_t)((uint64_t)down * height >> 32)};
}

// Data and normals have no transfer curve, whatever colour space their file named.
static inline bool image_is_srgb_color(const Image *image) {
    return image->usage == USAGE_COLOR && image->color_space == COLOR_SPACE_SRGB;
}

// Whether a channel is 0 in every texel of level 0.
bool image_channel_is_empty(const Image *image, size_t channel);

// Whether red, green and blue are equal in every texel of level 0, as nearly as JPEG and blocks
// leave a grey.
bool image_is_grey(const Image *image);
// Whether it is grey, or has only red because its file has no more.
bool image_has_one_value(const Image *image);

typedef struct ValueRange {
    float least, most;
} ValueRange;

// 0 to 1, widened to take in every value of level 0.
ValueRange image_value_range(const Image *image);

// Z, as stored, of the unit normal that has this X and Y.
static inline float implied_blue(Texel normal) {
    const float x = 2 * normal.c[0] - 1;
    const float y = 2 * normal.c[1] - 1;
    return 0.5F + 0.5F * sqrtf(clamp_unit(1 - x * x - y * y));
}

// Turn the colour channels between how `image` stores them and linear light.
Texel texel_to_linear(const Image *image, Texel stored);
Texel texel_from_linear(const Image *image, Texel linear);

// Of level 0: bilinear, in linear light, and given as stored. `u` and `v` run from 0 to 1.
void texel_filtered(const Image *image, float u, float v, Wrap wrap_u, Wrap wrap_v, Texel *texel);
