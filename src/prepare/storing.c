#include "prepare/storing.h"

#include "codec/encode.h"
#include "image/srgb.h"

#include <float.h>

static bool alpha_is_opacity(const Preparation *work) {
    const Recipe *recipe = work->recipe;
    return recipe->alpha == ALPHA_UNSTATED
               ? work->image->usage == USAGE_COLOR || recipe->keep_coverage > 0
               : recipe->alpha == ALPHA_IS_OPACITY;
}

// BC1's holes are black, so it keeps only an alpha that says where nothing shows, or that has
// made such holes already.
static bool stores_alpha(const Preparation *work) {
    const PixelFormat format = work->format->format;
    const bool had_holes = work->result->stored_format == FORMAT_BC1;
    return format_info(format)->channels == 4 &&
           (format != FORMAT_BC1 || alpha_is_opacity(work) || had_holes);
}

static bool drop_unstored_alpha(const Preparation *work, Error *error) {
    Image *image = work->image;
    if (!work->result->has_alpha || stores_alpha(work)) {
        return true;
    }
    const bool is_lost = image_is_translucent(image);
    preparation_note_loss(work, is_lost, "its alpha");
    if (is_lost && work->format->format == FORMAT_BC1) {
        listener_warn(work->listener, "%s: its alpha is data, which BC1 drops; bc7 and bc3 keep it",
                      work->recipe->paths[0]);
    } else if (is_lost && !work->recipe->format) {
        listener_warn(work->listener, "%s: its alpha is dropped, since a %s has none",
                      work->recipe->paths[0], container_name(work->container));
    }
    image_unpremultiply(image);
    image->swizzle[3] = '1';
    return image_to_working_format(image, error);
}

bool storing_begin(const Preparation *work, Error *error) {
    return work->image->usage != USAGE_COLOR || drop_unstored_alpha(work, error);
}

// A premultiplied texel that is brighter than its alpha adds light, as fire does.
static bool has_additive_texels(const Image *image) {
    const float noise = 8.0F / UINT8_MAX; // of rounding and of block compression
    const size_t count = image_texel_count(image, 0);
    for (size_t i = 0; i < count; i++) {
        const Texel texel = texel_load(image->format, image->data[0], i);
        const float alpha = texel.c[ALPHA];
        const float brightest = MAX(texel.c[0], MAX(texel.c[1], texel.c[2]));
        // Where alpha is straight already, or colour has no ceiling, only alpha 0 tells.
        const bool tells = alpha <= 0 || (image->premultiplied && image->format != FORMAT_RGBA32F);
        if (tells &&
            brightest > noise + (image_is_srgb_color(image) ? linear_to_srgb(alpha) : alpha)) {
            return true;
        }
    }
    return false;
}

static bool is_for_exr(const Preparation *work) {
    return preparation_is_for_picture(work) && work->container == CONTAINER_EXR;
}

// Pictures but OpenEXR have only straight alpha, and BC1's cut would leave dimmed texels opaque.
static void straighten_if_needed(const Preparation *work) {
    Image *image = work->image;
    const bool is_picture = preparation_is_for_picture(work);
    if (!stores_alpha(work) || !work->result->has_alpha || is_for_exr(work)) {
        return;
    }
    if (!image->origin.premultiplied ||
        (image->premultiplied && !is_picture && work->format->format != FORMAT_BC1)) {
        return;
    }
    if (has_additive_texels(image)) {
        listener_warn(work->listener,
                      "%s: its additive texels (brighter than their alpha) dim or vanish, since it "
                      "is written with straight alpha",
                      work->recipe->paths[0]);
    }
    image_unpremultiply(image);
}

static ValueRange range_of(PixelFormat format) {
    if (!format_info(format)->is_float) {
        return (ValueRange){0, 1};
    }
    if (format_is_compressed(format)) {
        return (ValueRange){0, LARGEST_HALF};
    }
    const float most = format_component(format) == COMPONENT_HALF ? (float)LARGEST_HALF : FLT_MAX;
    return (ValueRange){-most, most};
}

// Where there is light to keep, ASTC takes its HDR form.
static PixelFormat fit_range(const Preparation *work) {
    const float noise = 0.5F / UINT8_MAX; // lossy floats overshoot, as OpenEXR's DWA does
    const ValueRange values = image_value_range(work->image);
    PixelFormat format = work->format->format;
    if (format_is_astc(format) && format < FORMAT_ASTC_HDR && values.most > 1 + noise) {
        format += ASTC_SIZE_COUNT;
    }
    const ValueRange held = range_of(format);
    if (values.least < held.least - noise || values.most > held.most + noise) {
        listener_warn(work->listener, "%s: values from %.4g to %.4g are clipped to %g to %g",
                      work->recipe->paths[0], values.least, values.most, held.least, held.most);
    }
    return format;
}

// The test whose coverage was kept must come out the same after encoding. So the alphas of the mips
// are moved away from the cutoff by as much as the format may move them back. BC1 keeps one bit, so
// there the test is made, in every level.
static void clear_the_cutoff(const Image *image, PixelFormat format, float cutoff) {
    const float clearance = format == FORMAT_BC1 ? 1 : format_is_astc(format) ? 0.2F : 0.08F;
    for (uint32_t level = format != FORMAT_BC1; level < image->levels; level++) {
        const size_t count = image_texel_count(image, level);
        for (size_t i = 0; i < count; i++) {
            const float alpha = channel_load(image->format, image->data[level], i, ALPHA);
            channel_store(image->format, image->data[level], i, ALPHA,
                          clamp_unit(alpha >= cutoff ? MAX(alpha, cutoff + clearance)
                                                     : MIN(alpha, cutoff - clearance)));
        }
    }
}

bool storing_encode(const Preparation *work, Error *error) {
    Image *image = work->image;
    if (image->usage != USAGE_COLOR && !drop_unstored_alpha(work, error)) {
        return false;
    }
    straighten_if_needed(work);
    const PixelFormat format = fit_range(work);
    if (work->recipe->keep_coverage > 0 && format_is_compressed(format) && stores_alpha(work)) {
        clear_the_cutoff(image, format, work->recipe->keep_coverage);
    }
    const bool is_srgb = image->usage == USAGE_COLOR && !format_info(format)->is_float;
    if (!image_convert(image, encoder_input_for(format),
                       is_srgb ? COLOR_SPACE_SRGB : COLOR_SPACE_LINEAR, error)) {
        return false;
    }
    if (is_for_exr(work) && alpha_is_opacity(work)) {
        image_premultiply(image);
    }
    const Listener *listener = preparation_is_for(work, DESTINATION_FILE) ? work->listener : NULL;
    return image_encode(image, format, work->recipe->effort, listener, error);
}
