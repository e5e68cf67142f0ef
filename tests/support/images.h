// Images for unit tests.
#pragma once

#include "mip/texel.h"
#include "support/unit.h"

// Allocates what `fields` describes, zeroed.
static inline Image blank_image(Image fields) {
    Error error;
    assert_true(image_allocate(&fields, &error));
    for (uint32_t level = 0; level < fields.levels; level++) {
        memset(fields.data[level], 0, image_level_size(&fields, level));
    }
    return fields;
}

// `y` goes on through the faces and layers.
static inline Texel texel_at(const Image *image, uint32_t level, uint32_t x, uint32_t y) {
    return texel_load(image->format, image->data[level],
                      (size_t)y * level_extent(image->width, level) + x);
}

static inline void set_texel(const Image *image, uint32_t x, uint32_t y, Texel texel) {
    texel_store(image->format, image->data[0], (size_t)y * image->width + x, texel);
}

// cmocka's assert_float_equal lets NaN pass.
#define assert_near(actual, expected, tolerance)                                                   \
    if (!(fabs((double)(actual) - (expected)) <= (tolerance))) {                                   \
        fail_msg("%g is not %g", (double)(actual), (double)(expected));                            \
    }

// Within `tolerance` steps of 255 in every channel.
#define assert_texel(actual, expected, tolerance)                                                  \
    for (size_t channel = 0; channel < 4; channel++) {                                             \
        assert_near(255.0 * (actual).c[channel], 255.0 * (expected).c[channel],                    \
                    (tolerance) + 1e-3);                                                           \
    }
