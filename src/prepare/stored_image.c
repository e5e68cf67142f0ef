#include "prepare/stored_image.h"

#include "codec/decode.h"
#include "image/convert.h"
#include "image/recolor.h"
#include "image/srgb.h"
#include "mip/chain.h"
#include "mip/texel.h"
#include "prepare/floats.h"
#include "prepare/pixels.h"
#include "prepare/prepare.h"

#include <string.h>

static const ImagePart WHOLE = {.level = IMAGE_ALL, .layer = IMAGE_ALL, .face = IMAGE_ALL};

void stored_image_clear(StoredImage *stored) {
    image_clear(&stored->numbers);
    image_clear(&stored->colors);
}

// The working formats mend such values, since one would spread through every mip.
static void restore_bad_floats(const Image *decoded, const StoredImage *stored) {
    const uint32_t channels = format_info(decoded->format)->channels;
    const bool is_half = format_component(decoded->format) == COMPONENT_HALF;
    for (uint32_t level = 0; level < MIN(decoded->levels, stored->own_levels); level++) {
        const void *from = decoded->data[level];
        float *to = (float *)stored->numbers.data[level];
        for (size_t c = 0; c < 4; c++) {
            const size_t pick = strcspn("rgba", (char[]){decoded->swizzle[c], 0});
            for (size_t i = 0; pick < channels && i < image_texel_count(decoded, level); i++) {
                const size_t at = i * channels + pick;
                const float value = is_half ? half_to_float(((const uint16_t *)from)[at])
                                            : ((const float *)from)[at];
                to[4 * i + c] = isfinite(value) ? to[4 * i + c] : value;
            }
        }
    }
}

static bool build_levels(const Recipe *recipe, StoredImage *stored, Error *error) {
    Image *image = &stored->numbers;
    const bool keeps_own = image_has_own_levels(image) && !recipe_replaces_mips(recipe);
    if (keeps_own || image->volume || recipe->most_levels == 1) {
        return true;
    }
    stored->own_levels = 1;
    const MipOptions options = {
        .filter = recipe->mip_filter == MIP_FILTER_DRIVER ? MIP_FILTER_BOX : recipe->mip_filter,
        .wrap_u = recipe->wrap_u,
        .wrap_v = recipe->wrap_v,
        .keep_coverage = recipe->keep_coverage};
    return mip_build_chain(image, &options, error);
}

// What the recipe's format makes of the image takes the place of the file's own numbers.
static bool encode(const Recipe *recipe, GBytes *embedded, StoredImage *stored, Error *error) {
    Recipe for_gpu = *recipe;
    for_gpu.destination = DESTINATION_GPU;
    Prepared prepared;
    if (!recipe_prepare(&for_gpu, (GBytes *[CUBE_FACES]){embedded}, NULL, &prepared, error)) {
        return false;
    }
    const ColorSpace space = stored->numbers.color_space;
    Image *image = &stored->numbers;
    image_clear(image);
    *image = prepared.image;
    stored->own_levels = image->levels;
    // The GPU gets 16 bits as linear light, which no file would hold.
    return (pixels_from_image(image, error) &&
            (image->format != FORMAT_RGBA16 ||
             image_convert(image, image->format, space, error))) ||
           FAIL_IN(error, "%s", recipe->paths[0]);
}

static bool make_colors(const Recipe *recipe, StoredImage *stored, Error *error) {
    const bool applies = recipe->profile == PROFILE_APPLY &&
                         profile_changes_colors(stored->numbers.profile) &&
                         stored->numbers.usage == USAGE_COLOR;
    if (!applies && !stored->has_bad_floats) {
        return true;
    }
    return image_extract(&stored->numbers, WHOLE, &stored->colors, error) &&
           (!applies || image_apply_profile(&stored->colors, error));
}

static bool unpack(const Recipe *recipe, StoredImage *stored, Error *error) {
    Image *image = &stored->numbers;
    const FormatInfo *format = format_info(image->format);
    stored->own_levels = image->levels;
    stored->is_signed = format->is_signed && !format->is_float;
    stored->has_bad_floats = !recipe->format && floats_survey(image).count > 0;
    g_auto(Image) decoded = {0};
    if (stored->has_bad_floats && !image_extract(image, WHOLE, &decoded, error)) {
        return false;
    }
    const bool has_alpha = image->swizzle[3] != '1';
    meaning_settle(image, (Evidence){.role = ROLE_COLOR, .stated_usage = recipe->usage});
    if (!pixels_from_image(image, error)) {
        return false;
    }
    stored->summary.alpha = has_alpha ? alpha_use_of(image) : ALPHA_USE_NONE;
    if (recipe->format) {
        return true;
    }
    if (!build_levels(recipe, stored, error) || !make_colors(recipe, stored, error)) {
        return false;
    }
    if (stored->has_bad_floats) {
        restore_bad_floats(&decoded, stored);
    }
    return true;
}

bool stored_image_load(const Recipe *recipe, GBytes *embedded, StoredImage *stored, Error *error) {
    const char *path = recipe->paths[0];
    *stored = (StoredImage){0};
    g_autoptr(GBytes) file = image_read(path, embedded, (Allowance){0}, &stored->numbers, error);
    if (!file) {
        return false;
    }
    stored->summary = summary_of(&stored->numbers);
    const bool done = (unpack(recipe, stored, error) || FAIL_IN(error, "%s", path)) &&
                      (!recipe->format || encode(recipe, file, stored, error));
    if (!done) {
        stored_image_clear(stored);
    }
    return done;
}

// Integers are held against each other as numbers, and against floats as linear light.
static float comparable(const Image *image, uint32_t level, size_t index, size_t channel,
                        bool as_light) {
    if (image->format == FORMAT_RGBA32F) {
        return ((const float *)image->data[level])[4 * index + channel];
    }
    const float number = channel_load(image->format, image->data[level], index, channel);
    return as_light && channel != ALPHA && image_is_srgb_color(image) ? srgb_to_linear(number)
                                                                      : number;
}

bool stored_image_difference(const StoredImage *a, const StoredImage *b, StoredImage *difference,
                             Error *error) {
    const Image *first = &a->numbers, *second = &b->numbers;
    if (first->width != second->width || first->height != second->height) {
        return FAIL(error, "A difference needs two of one size, and not %u × %u and %u × %u",
                    first->width, first->height, second->width, second->height);
    }
    if (first->faces != second->faces || first->layers != second->layers ||
        first->volume != second->volume) {
        return FAIL(error, "A difference needs two with the same faces and layers");
    }
    Image *image = &difference->numbers;
    *difference = (StoredImage){.numbers = {.width = first->width,
                                            .height = first->height,
                                            .levels = MIN(first->levels, second->levels),
                                            .faces = first->faces,
                                            .layers = first->layers,
                                            .volume = first->volume,
                                            .format = MAX(first->format, second->format),
                                            .color_space = COLOR_SPACE_LINEAR,
                                            .usage = USAGE_DATA}};
    if (!image_allocate(image, error)) {
        return false;
    }
    difference->own_levels = image->levels;
    const bool as_light = image->format == FORMAT_RGBA32F;
    for (uint32_t level = 0; level < image->levels; level++) {
        const size_t count = image_texel_count(image, level);
        for (size_t i = 0; i < count; i++) {
            for (size_t c = 0; c < 4; c++) {
                const float one = comparable(first, level, i, c, as_light);
                const float other = comparable(second, level, i, c, as_light);
                const bool is_same = one == other || (isnan(one) && isnan(other));
                const float apart = is_same ? 0 : fabsf(one - other);
                channel_store(image->format, image->data[level], i, c,
                              isfinite(apart) ? apart : LARGEST_HALF);
            }
        }
    }
    return true;
}

TexelValue stored_image_value(const StoredImage *stored, ImagePart surface, size_t index) {
    const Image *image = &stored->numbers;
    const void *texels = image_surface(image, surface.level, surface.layer, surface.face);
    TexelValue value = {.is_integer = image->format != FORMAT_RGBA32F && !stored->is_signed};
    for (size_t c = 0; c < 4; c++) {
        const size_t at = 4 * index + c;
        value.channels[c] = image->format == FORMAT_RGBA8    ? (float)((const uint8_t *)texels)[at]
                            : image->format == FORMAT_RGBA16 ? (float)((const uint16_t *)texels)[at]
                                                             : ((const float *)texels)[at];
    }
    for (size_t c = 0; stored->is_signed && c < 4; c++) {
        const bool is_held = c < format_info(stored->summary.image.format)->channels;
        const float share = value.channels[c] / UINT16_MAX;
        // To 4 places, since 16 unsigned bits have no middle for 0 to lie on.
        value.channels[c] = is_held ? roundf((2 * share - 1) * 1e4F) / 1e4F + 0.0F : c == ALPHA;
    }
    return value;
}

ValueText value_text(double value, bool is_integer) {
    ValueText result;
    if (isfinite(value)) {
        g_ascii_formatd(result.text, sizeof result.text, is_integer ? "%.0f" : "%.6g", value);
    } else {
        g_strlcpy(result.text,
                  isnan(value) ? "NaN"
                  : value > 0  ? "inf"
                               : "-inf",
                  sizeof result.text);
    }
    return result;
}

// Section 8.14.2 of the OpenGL 4.5 specification: the border is read as a texel of the texture.
const char *border_change(PixelFormat format, const char *swizzle) {
    if (!format_is_compressed(format)) {
        return NULL; // it is widened to RGBA
    }
    switch (format_info(format)->channels) {
    case 1: return "only the red of a border colour counts, and its alpha is 1";
    case 2: return "a border colour loses its blue, and its alpha is 1";
    default: return swizzle[3] == '1' ? "a border colour's alpha is 1" : NULL;
    }
}
