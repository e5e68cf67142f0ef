// How an image is read: what a sampler object holds.
#pragma once

#include "mip/chain.h"

// In sRGB.
typedef struct Color {
    uint8_t r, g, b, a;
} Color;

// As shaders, clears and borders take a colour.
void color_to_linear(Color color, float linear[4]);

typedef enum Filter {
    FILTER_TRILINEAR,
    FILTER_NEAREST,
    FILTER_LINEAR,
    FILTER_NEAREST_MIPMAP,
    FILTER_BILINEAR,
} Filter;

typedef struct Sampling {
    Filter filter;
    float anisotropy, lod_bias;
    Wrap wrap_u, wrap_v;
    Color border_color;
} Sampling;

// For an image that never repeats, such as a light map, a splat map or a sky.
extern const Sampling SAMPLING_CLAMPED;

bool samplings_equal(const Sampling *a, const Sampling *b);

// How many mip levels a filter reads: 0 for one that keeps to level 0, else 1 or 2.
uint32_t filter_levels_blended(Filter filter);
