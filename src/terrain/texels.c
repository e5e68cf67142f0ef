#include "terrain/texels.h"

#include <math.h>
#include <string.h>

void texel_read(const Image *image, uint32_t x, uint32_t y, float rgba[4]) {
    const size_t first = ((size_t)y * image->width + x) * 4;
    const void *data = image->data[0];
    for (size_t c = 0; c < 4; c++) {
        switch (image->format) {
        case FORMAT_RGBA8: rgba[c] = (float)((const uint8_t *)data)[first + c] / UINT8_MAX; break;
        case FORMAT_RGBA16:
            rgba[c] = (float)((const uint16_t *)data)[first + c] / UINT16_MAX;
            break;
        default: rgba[c] = ((const float *)data)[first + c];
        }
    }
}

void texel_write(Image *image, uint32_t x, uint32_t y, const float rgba[4]) {
    const size_t first = ((size_t)y * image->width + x) * 4;
    void *data = image->data[0];
    for (size_t c = 0; c < 4; c++) {
        const float value = CLAMP(rgba[c], 0.0F, 1.0F);
        if (image->format == FORMAT_RGBA8) {
            ((uint8_t *)data)[first + c] = (uint8_t)lrintf(value * UINT8_MAX);
        } else {
            ((uint16_t *)data)[first + c] = (uint16_t)lrintf(value * UINT16_MAX);
        }
    }
}

void texel_read_between(const Image *image, uint32_t x, Between rows, float rgba[4]) {
    float below[4];
    texel_read(image, x, rows.first, rgba);
    texel_read(image, x, rows.second, below);
    for (size_t c = 0; c < 4; c++) {
        rgba[c] += (below[c] - rgba[c]) * rows.share;
    }
}

void texel_sample(const Image *image, double x, double y, float rgba[4]) {
    const Between columns = texels_around(x, image->width);
    const Between rows = texels_around(y, image->height);
    float right[4];
    texel_read_between(image, columns.first, rows, rgba);
    texel_read_between(image, columns.second, rows, right);
    for (size_t c = 0; c < 4; c++) {
        rgba[c] += (right[c] - rgba[c]) * columns.share;
    }
}

TexelRect texel_rect_union(TexelRect a, TexelRect b) {
    if (texel_rect_is_empty(a) || texel_rect_is_empty(b)) {
        return texel_rect_is_empty(a) ? b : a;
    }
    return (TexelRect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                       MAX(a.bottom, b.bottom)};
}

void texels_copy(Image *to, uint32_t x, uint32_t y, const Image *from, TexelRect rect) {
    const size_t bytes = format_info(from->format)->block_bytes;
    for (size_t row = 0; rect.top + row < rect.bottom; row++) {
        memcpy(to->data[0] + ((y + row) * to->width + x) * bytes,
               from->data[0] + ((rect.top + row) * from->width + rect.left) * bytes,
               (rect.right - rect.left) * bytes);
    }
}
