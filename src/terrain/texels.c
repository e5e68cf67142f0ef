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
