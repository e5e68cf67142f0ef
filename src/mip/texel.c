#include "mip/texel.h"

#include "image/srgb.h"
#include "mip/taps.h"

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

Texel texel_filtered(const Image *image, float u, float v, Wrap wrap_u, Wrap wrap_v) {
    const float x = u * (float)image->width - 0.5F;
    const float y = v * (float)image->height - 0.5F;
    const float left = floorf(x);
    const float top = floorf(y);
    Texel sum = {0};
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t dx = corner % 2;
        const int32_t dy = corner / 2;
        const size_t column = wrap_index((int32_t)left + dx, image->width, wrap_u);
        const size_t row = wrap_index((int32_t)top + dy, image->height, wrap_v);
        const float weight = (dx ? x - left : 1 - (x - left)) * (dy ? y - top : 1 - (y - top));
        const Texel texel = texel_to_linear(
            image, texel_load(image->format, image->data[0], row * image->width + column));
        for (size_t c = 0; c < 4; c++) {
            sum.c[c] += weight * texel.c[c];
        }
    }
    return texel_from_linear(image, sum);
}
