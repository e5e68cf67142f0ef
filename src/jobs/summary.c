#include "jobs/summary.h"

#include "codec/animation.h"
#include "codec/decode.h"
#include "image/convert.h"
#include "os/file.h"
#include "prepare/pixels.h"

#include <string.h>

const char *const ALPHA_USE_NAMES[] = {"none", "opaque", "cutout", "translucent", "unknown"};

static bool has_partial_alpha(const Image *image) {
    const size_t count = image_texel_count(image, 0);
    const void *data = image->data[0];
    for (size_t i = 3; i < count * 4; i += 4) {
        const float alpha = image->format == FORMAT_RGBA8 ? ((const uint8_t *)data)[i] / 255.0F
                            : image->format == FORMAT_RGBA16
                                ? ((const uint16_t *)data)[i] / 65535.0F
                                : ((const float *)data)[i];
        if (alpha > 0 && alpha < 1) {
            return true;
        }
    }
    return false;
}

// Turns the image into plain pixels to see.
static AlphaUse find_alpha_use(Image *image) {
    Error unused; // the rest is worth knowing even if the decoded blocks are over the limit
    if (image->swizzle[3] == '1') {
        return ALPHA_USE_NONE;
    }
    if (!image_keep(image, (ImagePart){0, IMAGE_ALL, IMAGE_ALL}, &unused) ||
        !pixels_from_image(image, &unused)) {
        return ALPHA_USE_UNKNOWN;
    }
    return !image_is_translucent(image) ? ALPHA_USE_OPAQUE
           : has_partial_alpha(image)   ? ALPHA_USE_TRANSLUCENT
                                        : ALPHA_USE_CUTOUT;
}

static uint64_t uploaded_size(Image image) {
    if (!format_is_compressed(image.format)) {
        image.format = working_format_for(image.format);
        if (image.levels == 1 && !image.origin.fixes_levels) {
            image.levels = full_level_count(image.width, image.height);
        }
    }
    return image_size(&image);
}

bool summary_load(const char *path, GBytes *embedded, Summary *summary, Error *error) {
    g_auto(Image) image = {0};
    g_autoptr(GBytes) file = embedded ? g_bytes_ref(embedded) : file_read(path, error);
    if (!file) {
        return false;
    }
    if (!image_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), &image, error)) {
        return FAIL_IN(error, "%s", path);
    }
    g_autoptr(Animation) animation = image_is_animated(&image) ? animation_open(file, error) : NULL;
    if (image_is_animated(&image) && !animation) {
        return FAIL_IN(error, "%s", path);
    }
    *summary = (Summary){.image = image, .gpu_bytes = uploaded_size(image)};
    memset(summary->image.data, 0, sizeof image.data);
    summary->alpha = find_alpha_use(&image);
    return true;
}
