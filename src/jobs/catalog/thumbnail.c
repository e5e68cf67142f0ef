#include "jobs/catalog/thumbnail.h"

#include "codec/decode.h"
#include "image/convert.h"
#include "image/recolor.h"
#include "mip/resize.h"
#include "prepare/pixels.h"

static bool shrink(Image *image, uint32_t side, Error *error) {
    uint32_t level = 0;
    while (level + 1 < image->levels &&
           level_extent(MAX(image->width, image->height), level + 1) >= side) {
        level++;
    }
    if (!image_keep(image, (ImagePart){.level = level}, error) ||
        !pixels_from_image(image, error)) {
        return false;
    }
    const Extent size =
        sizing_apply(&(Sizing){.longest = side}, (Extent){image->width, image->height});
    return (size.width == image->width && size.height == image->height) ||
           image_resize(image, size.width, size.height, &(MipOptions){0}, error);
}

// As the image view shows it: data as its numbers, and colour by its profile.
static bool make_showable(Image *image, Error *error) {
    if (image->usage != USAGE_COLOR && image->format != FORMAT_RGBA32F) {
        image->color_space = COLOR_SPACE_SRGB;
    } else if (profile_changes_colors(image->profile) && !image_apply_profile(image, error)) {
        return false;
    }
    image_unpremultiply(image);
    return image_convert(image, FORMAT_RGBA8, COLOR_SPACE_SRGB, error);
}

bool thumbnail_of_image(const char *path, GBytes *embedded, uint32_t side, Image *thumbnail,
                        Extent *size, Error *error) {
    // Up to twice the side, as RGBA with mips.
    const Allowance allowance = {.most = 4ULL * side * side * 16 / 3};
    g_auto(Image) image = {0};
    g_autoptr(GBytes) file = image_read(path, embedded, allowance, &image, error);
    if (!file) {
        return false;
    }
    if (!image.origin.is_reduced) {
        *size = (Extent){image.width, image.height};
    }
    if (!shrink(&image, side, error) || !make_showable(&image, error)) {
        return FAIL_IN(error, "%s", path);
    }
    *thumbnail = image;
    image = (Image){0};
    return true;
}
