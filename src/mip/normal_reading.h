// One way to take the texels of an image for normals.
#pragma once

#include "mip/texel.h"

// What is done to the stored numbers first, to undo a gamma curve that they went through.
typedef enum Undoing { UNDO_NOTHING, UNDO_SRGB_ENCODING, UNDO_SRGB_DECODING, UNDO_COUNT } Undoing;

typedef struct NormalReading {
    const Image *image; // in a working format; level 0 of its first surface is read
    uint8_t channels[3];
    bool stores_z;
    Undoing undoing;
    const float *of_byte; // a component for each value of a byte
} NormalReading;

typedef struct Normal {
    float x, y, z;
    bool present; // not the empty space of an atlas
} Normal;

// `layout` has the channels of X, Y and Z, each one of "rgba", with a 0 for a Z that is implied.
NormalReading normal_reading(const Image *image, const char *layout, Undoing undoing);

float normal_component(Undoing undoing, float stored);

static inline Normal normal_at(const NormalReading *reading, uint32_t x, uint32_t y) {
    const Image *image = reading->image;
    const size_t index = (size_t)y * image->width + x;
    float v[3];
    for (size_t c = 0; c < 3; c++) {
        const size_t channel = reading->channels[c];
        v[c] = image->format == FORMAT_RGBA8
                   ? reading->of_byte[image->data[0][4 * index + channel]]
                   : normal_component(reading->undoing,
                                      channel_load(image->format, image->data[0], index, channel));
    }
    const float leaning = v[0] * v[0] + v[1] * v[1];
    if (!reading->stores_z) {
        return (Normal){v[0], v[1], sqrtf(MAX(0, 1 - leaning)), v[0] + v[1] > -1.95F};
    }
    // Bakers leave black, grey or white, or any colour under alpha 0.
    const float squared = leaning + v[2] * v[2];
    const bool is_empty = fabsf(squared - 1) > 0.2F &&
                          (fabsf(v[2] - v[0]) + fabsf(v[2] - v[1]) < 0.15F ||
                           channel_load(image->format, image->data[0], index, ALPHA) <= 0);
    return (Normal){v[0], v[1], v[2], !is_empty};
}

// Sums for the correlation of two quantities about 0.
typedef struct Products {
    double aa, bb, ab;
} Products;

static inline void products_add(Products *products, double a, double b) {
    products->aa += a * a;
    products->bb += b * b;
    products->ab += a * b;
}

static inline double products_correlation(Products products) {
    return products.aa * products.bb > 0 ? products.ab / sqrt(products.aa * products.bb) : 0;
}
