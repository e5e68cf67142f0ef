#include "codec/png.h"

#include "codec/exif.h"
#include "codec/png_color.h"
#include "codec/png_fast.h"
#include "codec/png_stb.h"

#include <string.h>

static void describe(const PngChunks *png, Image *image) {
    const bool is_paletted = png->color_type == PNG_PALETTE;
    const uint32_t channels = (is_paletted ? 3 : png->samples) + (png->transparency.size > 0);
    image->width = png->width;
    image->height = png->height;
    image->profile = png_find_profile(png);
    image->origin.frames = png->frames;
    describe_channels(image, png->depth == 16 ? COMPONENT_U16 : COMPONENT_U8, channels);
    if (is_paletted || png->depth < 8) {
        g_snprintf(image->origin.format, sizeof image->origin.format,
                   is_paletted ? "%u-bit palette" : "L%u", png->depth);
    }
    if (png->lacks_end) {
        warn_of_missing_end(image);
    }
    if (png->is_apple && png->samples >= 3) {
        memcpy(image->swizzle, channels == 4 ? "bgra" : "bgr1", sizeof image->swizzle);
    }
}

// Replaces the indices, which come scaled as grey is. One past the palette's end is opaque black.
static bool look_up_palette(const PngChunks *png, Image *image, Error *error) {
    const size_t last = (1U << png->depth) - 1;
    uint8_t colors[256][4] = {{0}};
    for (size_t i = 0; i <= last; i++) {
        uint8_t *color = colors[i * UINT8_MAX / last];
        if (i < png->palette.size / 3) {
            memcpy(color, png->palette.bytes + 3 * i, 3);
        }
        color[3] = i < png->transparency.size ? png->transparency.bytes[i] : UINT8_MAX;
    }
    g_autofree uint8_t *indices = g_steal_pointer(&image->data[0]);
    if (!image_allocate(image, error)) {
        return false;
    }
    uint8_t *out = image->data[0];
    const size_t count = (size_t)image->width * image->height;
    const bool has_alpha = image->format == FORMAT_RGBA8;
    for (size_t i = 0; !has_alpha && i < count; i++) {
        memcpy(out + 3 * i, colors[indices[i]], 3);
    }
    for (size_t i = 0; has_alpha && i < count; i++) {
        memcpy(out + 4 * i, colors[indices[i]], 4);
    }
    return true;
}

bool decode_png(Reader *file, Image *image, Error *error) {
    PngChunks png;
    if (!png_read_chunks(*file, &png, error)) {
        return false;
    }
    describe(&png, image);
    if (!image_check_limits(image, error)) {
        return false;
    }
    image->data[0] =
        png_fast_takes(&png) ? png_fast_decode(&png, error) : png_stb_decode(&png, error);
    if (!image->data[0]) {
        return false;
    }
    if (png.color_type == PNG_PALETTE && !look_up_palette(&png, image, error)) {
        return false;
    }
    if (png.is_apple && png_has_alpha_channel(&png) && !straighten_alpha(image, error)) {
        return false;
    }
    return apply_exif(image, png.exif, error);
}
