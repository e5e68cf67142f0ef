#include "codec/decode.h"

#include "base/file.h"

#include <stb_image.h>
#include <string.h>

bool image_decode(const uint8_t *bytes, size_t size, Image *image, Error *error) {
    int width, height, channels;
    const bool hdr = stbi_is_hdr_from_memory(bytes, (int)size);
    const bool wide = stbi_is_16_bit_from_memory(bytes, (int)size);
    void *pixels =
        hdr    ? (void *)stbi_loadf_from_memory(bytes, (int)size, &width, &height, &channels, 0)
        : wide ? (void *)stbi_load_16_from_memory(bytes, (int)size, &width, &height, &channels, 0)
               : (void *)stbi_load_from_memory(bytes, (int)size, &width, &height, &channels, 0);
    if (!pixels) {
        return FAIL(error, "cannot decode: %s", stbi_failure_reason());
    }
    const Component component = hdr ? COMPONENT_FLOAT : wide ? COMPONENT_U16 : COMPONENT_U8;
    *image = (Image){.width = (uint32_t)width,
                     .height = (uint32_t)height,
                     .format = format_with(component, (uint32_t)channels),
                     .data = {pixels}};
    if (channels < 3) {
        strcpy(image->swizzle, channels == 1 ? "rrr1" : "rrrg");
    }
    image_set_usage(image, USAGE_COLOR);
    if (!image_check_limits(image, error)) {
        image_clear(image);
        return false;
    }
    return true;
}

bool image_load(const char *path, Image *image, Error *error) {
    *image = (Image){0};
    g_autoptr(GBytes) file = file_read(path, error);
    return file &&
           (image_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), image, error) ||
            FAIL_IN(error, "%s", path));
}

bool file_looks_like_image(const char *path) {
    return file_has_extension(path, ".png") || file_has_extension(path, ".jpg");
}
