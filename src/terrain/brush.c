#include "terrain/brush.h"

#include "image/convert.h"
#include "mip/chain.h"
#include "prepare/pixels.h"
#include "terrain/texels.h"

#include <math.h>

bool brush_tip_prepare(Image *image, Error *error) {
    image_set_usage(image, USAGE_DATA);
    image->premultiplied = false;
    if (!image_convert(image, FORMAT_RGBA16, COLOR_SPACE_LINEAR, error)) {
        return false;
    }
    const bool use_alpha = image_is_translucent(image);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const Texel texel = texel_load(FORMAT_RGBA16, image->data[0], i);
        const float brightness = MAX(texel.c[0], MAX(texel.c[1], texel.c[2]));
        channel_store(FORMAT_RGBA16, image->data[0], i, 0, use_alpha ? texel.c[ALPHA] : brightness);
    }
    if (image_channel_is_empty(image, 0)) {
        return FAIL(error, "the brush is all black or all transparent, and would paint nothing");
    }
    return mip_build_chain(image, &(MipOptions){.wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP}, error);
}

bool brush_tip_load(const char *path, Image *tip, Error *error) {
    return pixels_load(path, tip, error) &&
           (brush_tip_prepare(tip, error) || FAIL_IN(error, "%s", path));
}

static float tip_coverage(const Image *tip, double x, double z, double texel) {
    const double side = MAX(tip->width, tip->height);
    const double u = x * side / tip->width + 0.5, v = z * side / tip->height + 0.5;
    if (u < 0 || u > 1 || v < 0 || v > 1) {
        return 0;
    }
    const uint32_t level = (uint32_t)CLAMP(log2(texel * side), 0, tip->levels - 1);
    const Image mip = {level_extent(tip->width, level), level_extent(tip->height, level),
                       .format = tip->format, .data = {tip->data[level]}};
    return texel_sample(&mip, u * mip.width - 0.5, v * mip.height - 0.5).c[0];
}

float brush_coverage(const Brush *brush, double x, double z, double texel) {
    if (brush->tip) {
        const double diameter = 2.0 * brush->radius;
        return brush->strength *
               tip_coverage(brush->tip, x / diameter, z / diameter, texel / diameter);
    }
    // A smooth step from the solid middle down to the rim. Under a texel wide, it would be jagged.
    const double rim = MAX((1 - brush->hardness) * brush->radius, MIN(texel, 0.75 * brush->radius));
    const double inside = CLAMP((brush->radius - sqrt(x * x + z * z)) / rim, 0, 1);
    return brush->strength * (float)(inside * inside * (3 - 2 * inside));
}
