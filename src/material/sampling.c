#include "material/sampling.h"

const Sampling SAMPLING_CLAMPED = {
    .filter = FILTER_TRILINEAR, .anisotropy = 1, .wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP};

uint32_t filter_levels_blended(Filter filter) {
    if (filter == FILTER_NEAREST || filter == FILTER_LINEAR) {
        return 0;
    }
    return filter == FILTER_TRILINEAR ? 2 : 1;
}
