#include "mip/texel.h"

#include "image/srgb.h"

bool image_channel_is_empty(const Image *image, size_t channel) {
    const size_t count = (size_t)image->width * image->height * image->faces * image->layers;
    for (size_t i = 0; i < count; i++) {
        if (channel_load(image->format, image->data[0], i, channel) != 0) {
            return false;
        }
    }
    return true;
}

Texel texel_to_linear(const Image *image, Texel stored) {
    if (image_is_srgb_color(image)) {
        const float *table = image->format == FORMAT_RGBA8 ? srgb8_to_linear_table() : NULL;
        for (size_t c = 0; c < ALPHA; c++) {
            stored.c[c] =
                table ? table[lrintf(stored.c[c] * UINT8_MAX)] : srgb_to_linear(stored.c[c]);
        }
    }
    return stored;
}

Texel texel_from_linear(const Image *image, Texel linear) {
    if (image_is_srgb_color(image)) {
        for (size_t c = 0; c < ALPHA; c++) {
            linear.c[c] = image->format == FORMAT_RGBA8
                              ? (float)linear_to_srgb8(linear.c[c]) / UINT8_MAX
                              : linear_to_srgb(linear.c[c]);
        }
    }
    return linear;
}
