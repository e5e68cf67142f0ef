#include "prepare/histogram.h"

#include <math.h>

enum { STOPS_BELOW_ONE = 10 };

static void measure(const StoredImage *stored, ImagePart surface, size_t count,
                    Histogram *histogram) {
    uint64_t finite[4] = {0};
    for (size_t i = 0; i < count; i++) {
        const TexelValue value = stored_image_value(stored, surface, i);
        bool has_nan = false, has_infinity = false;
        for (size_t c = 0; c < 4; c++) {
            const double number = value.channels[c];
            has_nan |= isnan(number) != 0;
            has_infinity |= isinf(number) != 0;
            if (isfinite(number)) {
                histogram->least[c] = finite[c] ? MIN(histogram->least[c], number) : number;
                histogram->most[c] = finite[c]++ ? MAX(histogram->most[c], number) : number;
                histogram->mean[c] += number;
            }
        }
        histogram->not_numbers += has_nan;
        histogram->infinities += has_infinity;
        histogram->is_integer = value.is_integer;
    }
    for (size_t c = 0; c < 4; c++) {
        histogram->mean[c] /= (double)MAX(finite[c], 1U);
    }
}

static void choose_range(const StoredImage *stored, Histogram *histogram) {
    if (histogram->is_integer) {
        histogram->end = stored->numbers.format == FORMAT_RGBA8 ? UINT8_MAX : UINT16_MAX;
        return;
    }
    histogram->start = stored->is_signed ? -1 : 0;
    histogram->end = 1;
    for (size_t c = 0; c < 4; c++) {
        histogram->start = MIN(histogram->start, histogram->least[c]);
        histogram->end = MAX(histogram->end, histogram->most[c]);
    }
    // One sun would leave all the rest of a sky in the first bin.
    histogram->is_in_stops = histogram->start >= 0 && histogram->end > 2;
    if (histogram->is_in_stops) {
        histogram->start = exp2(-STOPS_BELOW_ONE);
    }
}

void histogram_of(const StoredImage *stored, ImagePart surface, Histogram *histogram) {
    const Image *image = &stored->numbers;
    const size_t count = (size_t)level_extent(image->width, surface.level) *
                         level_extent(image->height, surface.level);
    *histogram = (Histogram){0};
    measure(stored, surface, count, histogram);
    choose_range(stored, histogram);
    const bool in_stops = histogram->is_in_stops;
    const double start = in_stops ? log2(histogram->start) : histogram->start;
    const double end = in_stops ? log2(histogram->end) : histogram->end + histogram->is_integer;
    const double bins_a_unit = HISTOGRAM_BINS / (end - start);
    for (size_t i = 0; i < count; i++) {
        const TexelValue value = stored_image_value(stored, surface, i);
        for (size_t c = 0; c < 4; c++) {
            const float number = value.channels[c];
            if (isfinite(number)) {
                const double bin = ((in_stops ? log2f(number) : number) - start) * bins_a_unit;
                histogram->bins[c][(size_t)CLAMP(bin, 0, HISTOGRAM_BINS - 1)]++;
            }
        }
    }
}
