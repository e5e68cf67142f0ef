#include "material/sampling.h"

#include "image/srgb.h"

#include <string.h>

const Sampling SAMPLING_CLAMPED = {
    .filter = FILTER_TRILINEAR, .anisotropy = 1, .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};

void color_to_linear(Color color, float linear[4]) {
    const float *table = srgb8_to_linear_table();
    linear[0] = table[color.r];
    linear[1] = table[color.g];
    linear[2] = table[color.b];
    linear[3] = (float)color.a / 255;
}

uint32_t filter_levels_blended(Filter filter) {
    if (filter == FILTER_NEAREST || filter == FILTER_LINEAR) {
        return 0;
    }
    return filter == FILTER_TRILINEAR ? 2 : 1;
}

bool samplings_equal(const Sampling *a, const Sampling *b) {
    const bool filter_alike =
        a->filter == b->filter && a->anisotropy == b->anisotropy && a->lod_bias == b->lod_bias;
    const bool wrap_alike = a->wrap_u == b->wrap_u && a->wrap_v == b->wrap_v;
    return filter_alike && wrap_alike &&
           memcmp(&a->border_color, &b->border_color, sizeof(Color)) == 0;
}
