#include "mip/taps.h"

#include <math.h>

static const double KAISER_ALPHA = 4;

static double sinc(double x) {
    return x == 0 ? 1 : sin(G_PI * x) / (G_PI * x);
}

// The modified Bessel function I0, by its power series.
static double bessel_i0(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; term > 1e-10; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

double filter_weight(MipFilter filter, double distance, double scale) {
    if (filter == MIP_FILTER_BOX) {
        return fmax(0, fmin(distance + 0.5, scale / 2) - fmax(distance - 0.5, -scale / 2));
    }
    const double x = distance / scale;
    const double window = x / SINC_RADIUS;
    if (fabs(window) >= 1) {
        return 0;
    }
    return sinc(x) * (filter == MIP_FILTER_LANCZOS
                          ? sinc(window)
                          : bessel_i0(KAISER_ALPHA * sqrt(1 - window * window)));
}

bool taps_init(Taps *taps, MipFilter filter, uint32_t extent) {
    if (extent == 1) {
        filter = MIP_FILTER_BOX;
    }
    const uint32_t target = level_extent(extent, 1);
    const double scale = (double)extent / target;
    const bool drifts = extent % 2 == 1 && extent > 1;
    // How many source texels the filter reaches past the two (or three) under the target texel.
    const uint32_t reach = filter == MIP_FILTER_BOX ? 0 : (uint32_t)ceil(SINC_RADIUS * scale) - 1;
    *taps = (Taps){
        .first = -(int32_t)reach,
        .count = 2 * reach + (drifts ? 4 : 2),
        .columns =
            drifts ? (target + TAPS_COLUMNS - 1) / TAPS_COLUMNS * TAPS_COLUMNS : TAPS_COLUMNS,
    };
    taps->weights = g_try_new0(float, (size_t)taps->count * taps->columns);
    for (uint32_t i = 0; taps->weights && i < MIN(target, taps->columns); i++) {
        double weights[TAPS_MAX];
        double sum = 0;
        for (uint32_t t = 0; t < taps->count; t++) {
            const double distance = (2.0 * i + taps->first + t + 0.5) - (i + 0.5) * scale;
            weights[t] = filter_weight(filter, distance, scale);
            sum += weights[t];
        }
        for (uint32_t t = 0; t < taps->count; t++) {
            *tap_weight(taps, i, t) = (float)(weights[t] / sum);
        }
    }
    return taps->weights;
}

void taps_clear(Taps *taps) {
    g_clear_pointer(&taps->weights, g_free);
}

uint32_t wrap_index(int32_t index, uint32_t extent, Wrap wrap) {
    const int32_t size = (int32_t)extent;
    if (index >= 0 && index < size) {
        return (uint32_t)index;
    }
    const int32_t mirrored = index < 0 ? -1 - index : index;
    switch (wrap) {
    case WRAP_REPEAT: return (uint32_t)((index % size + size) % size);
    case WRAP_MIRROR: {
        const int32_t phase = mirrored % (2 * size);
        return (uint32_t)(phase < size ? phase : 2 * size - 1 - phase);
    }
    case WRAP_MIRROR_ONCE: return (uint32_t)MIN(mirrored, size - 1);
    default: return index < 0 ? 0 : extent - 1;
    }
}
