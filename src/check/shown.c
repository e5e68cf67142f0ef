#include "check/shown.h"

#include "image/srgb.h"

enum { MOST_ACROSS = 8 };

Texel texel_as_shown(const Image *image, Texel stored) {
    if (image->format == FORMAT_RGBA32F) {
        for (size_t c = 0; c < 4; c++) {
            const float value = clamp_unit(stored.c[c]);
            stored.c[c] = c < ALPHA && image->usage == USAGE_COLOR ? linear_to_srgb(value) : value;
        }
    }
    return stored;
}

Shown shown_from_deep(const Image *image, const uint8_t *texels, size_t index) {
    const bool is_light = image->format == FORMAT_RGBA32F && image->usage == USAGE_COLOR;
    Shown shown;
    for (size_t c = 0; c < 4; c++) {
        const float value = clamp_unit(channel_load(image->format, texels, index, c));
        shown.c[c] =
            is_light && c < ALPHA ? linear_to_srgb8(value) : (int32_t)(value * UINT8_MAX + 0.5F);
    }
    return shown;
}

Texel shown_mean(const Image *image, Rect rect) {
    const bool hides = image->usage == USAGE_COLOR && !image->premultiplied;
    const int32_t across = MIN(rect.width, MOST_ACROSS), down = MIN(rect.height, MOST_ACROSS);
    const int32_t step_x = rect.width / across, step_y = rect.height / down;
    int32_t sums[4] = {0};
    for (int32_t j = 0; j < down; j++) {
        for (int32_t i = 0; i < across; i++) {
            const Shown texel = shown_at(image, (uint32_t)(rect.x + i * step_x + step_x / 2),
                                         (uint32_t)(rect.y + j * step_y + step_y / 2));
            for (size_t c = 0; c < 4; c++) {
                sums[c] += texel.c[c] * (hides && c < ALPHA ? texel.c[ALPHA] : UINT8_MAX);
            }
        }
    }
    Texel mean;
    for (size_t c = 0; c < 4; c++) {
        mean.c[c] = (float)sums[c] / (float)(across * down * UINT8_MAX);
    }
    return mean;
}
