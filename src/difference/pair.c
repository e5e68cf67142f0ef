#include "difference/pair.h"

static bool is_light(const Image *image) {
    return image->format == FORMAT_RGBA32F && image->usage == USAGE_COLOR;
}

bool pair_create(Image *first, Image *second, uint32_t channels, ImagePair *pair, Error *error) {
    *pair = (ImagePair){.images = {first, second},
                        .channels = channels,
                        .is_hdr = is_light(first) && is_light(second)};
    if (first->premultiplied != second->premultiplied) {
        image_unpremultiply(first);
        image_unpremultiply(second);
    }
    Image *light = is_light(first) ? first : second;
    return !is_light(light) || !image_is_srgb_color(light == first ? second : first) ||
           image_convert(light, FORMAT_RGBA32F, COLOR_SPACE_SRGB, error);
}
