#include "terrain/texels.h"

Texel texel_between_rows(const Image *image, uint32_t x, Between rows) {
    return texel_mix(texel_at(image, x, rows.first), texel_at(image, x, rows.second), rows.share);
}

Texel texel_sample(const Image *image, double x, double y) {
    const Between columns = texels_around(x, image->width);
    const Between rows = texels_around(y, image->height);
    return texel_mix(texel_between_rows(image, columns.first, rows),
                     texel_between_rows(image, columns.second, rows), columns.share);
}

uint8_t *texel_bytes(const Image *image, int32_t x, int32_t y) {
    const size_t index = (size_t)y * image->width + (size_t)x;
    return image->data[0] + index * format_info(image->format)->block_bytes;
}

void texels_copy(Image *to, int32_t x, int32_t y, const Image *from, Rect rect) {
    const size_t row_size = (size_t)rect.width * format_info(from->format)->block_bytes;
    for (int32_t row = 0; row < rect.height; row++) {
        memcpy(texel_bytes(to, x, y + row), texel_bytes(from, rect.x, rect.y + row), row_size);
    }
}
