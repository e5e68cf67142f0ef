#include "prepare/floats.h"

#include <math.h>

// The sun has 1.6e9 candelas a square metre. A Radiance file holds infinity as about 1e38.
static const float BRIGHTEST = 1e11F;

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
    enum { EXPONENT = 0x7C00 }; // all of these bits are set in NaN and infinity alone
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
    if (!format->is_float || format_is_compressed(image->format)) {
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
