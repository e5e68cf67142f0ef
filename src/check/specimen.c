#include "check/specimen.h"

#include "image/srgb.h"

Texel texel_as_shown(const Image *image, Texel stored) {
    if (image->format == FORMAT_RGBA32F) {
        for (size_t c = 0; c < 4; c++) {
            const float value = clamp_unit(stored.c[c]);
            stored.c[c] = c < ALPHA && image->usage == USAGE_COLOR ? linear_to_srgb(value) : value;
        }
    }
    return stored;
}

bool is_gpu_container(const Image *image) {
    const char *container = image->origin.container;
    return container && (strcmp(container, "DDS") == 0 || strcmp(container, "ASTC") == 0 ||
                         g_str_has_prefix(container, "KTX"));
}
