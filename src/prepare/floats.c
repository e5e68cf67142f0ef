#include "prepare/floats.h"

#include <math.h>

// The sun has 1.6e9 candelas a square metre. A Radiance file holds infinity as about 1e38.
static const float BRIGHTEST = 1e11F;

enum { EXPONENT = 0x7C00 }; // of a half; all of these bits are set in NaN and infinity alone

static bool has_plain_floats(const Image *image) {
    return format_info(image->format)->is_float && !format_is_compressed(image->format);
}

static bool are_finite(Component component, const uint8_t *bytes, size_t count) {
    uint32_t bad = 0;
    for (size_t i = 0; component == COMPONENT_HALF && i < count; i++) {
        bad |= (((const uint16_t *)bytes)[i] & EXPONENT) == EXPONENT;
    }
    for (size_t i = 0; component == COMPONENT_FLOAT && i < count; i++) {
        bad |= fabsf(((const float *)bytes)[i]) < INFINITY ? 0 : 1;
    }
    return !bad;
}

static BadFloats survey_surface(const Image *image, ImagePart part) {
    const FormatInfo *format = format_info(image->format);
    const Component component = format_component(image->format);
    const size_t width = level_extent(image->width, part.level);
    const uint8_t *row = image_surface(image, part.level, part.layer, part.face);
    BadFloats bad = {.part = part};
    for (uint32_t y = 0; y < level_extent(image->height, part.level);
         y++, row += width * format->block_bytes) {
        const bool is_sound = are_finite(component, row, width * format->channels);
        for (size_t x = 0; !is_sound && x < width; x++) {
            if (!are_finite(component, row + x * format->block_bytes, format->channels)) {
                bad.rect = rect_union(bad.rect, (Rect){(int32_t)x, (int32_t)y, 1, 1});
                bad.count++;
            }
        }
    }
    return bad;
}

BadFloats floats_survey(const Image *image) {
    BadFloats bad = {0};
    for (uint32_t level = 0; has_plain_floats(image) && level < image->levels; level++) {
        const uint32_t surfaces = image_layer_count(image, level) * image->faces;
        for (uint32_t i = 0; i < surfaces && bad.count == 0; i++) {
            bad = survey_surface(image, (ImagePart){level, i / image->faces, i % image->faces});
        }
    }
    return bad;
}

static size_t mend_floats(float *values, size_t count, size_t channels) {
    size_t mended = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(values[i]) <= BRIGHTEST)) {
            values[i] = i >= channels ? values[i - channels] : 0;
            mended++;
        }
    }
    return mended;
}

static size_t mend_halves(uint16_t *values, size_t count, size_t channels) {
    size_t mended = 0;
    for (size_t i = 0; i < count; i++) {
        if ((values[i] & EXPONENT) == EXPONENT) {
            values[i] = i >= channels ? values[i - channels] : 0;
            mended++;
        }
    }
    return mended;
}

void floats_mend(const Preparation *work) {
    const Image *image = work->image;
    const FormatInfo *format = format_info(image->format);
    if (!has_plain_floats(image)) {
        return;
    }
    size_t mended = 0;
    for (uint32_t level = 0; level < image->levels; level++) {
        const size_t count = image_texel_count(image, level) * format->channels;
        mended += format_component(image->format) == COMPONENT_HALF
                      ? mend_halves((uint16_t *)image->data[level], count, format->channels)
                      : mend_floats((float *)image->data[level], count, format->channels);
    }
    if (mended > 0) {
        listener_warn(work->listener,
                      "%s: where a value is NaN or infinite (%zu in all), it takes its "
                      "neighbour's",
                      work->recipe->paths[0], mended);
    }
}
