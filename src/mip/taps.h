// The weights that take one axis of a level to the next.
#pragma once

#include "image/image.h"
#include "mip/filter.h"

enum {
    TAPS_MAX = 20,   // a sinc filter's 6 texels of the next level, at the steepest ratio: 3 to 1
    TAPS_COLUMNS = 8 // texels that a kernel may filter at once
};

// Texel i of the smaller level is the sum, over `count` taps t, of tap_weight(i, t) times the
// larger level's texel 2i + first + t. That holds for odd sizes too: there the weights drift from
// one texel to the next.
typedef struct Taps {
    int32_t first;
    uint32_t count;   // even
    uint32_t columns; // a multiple of TAPS_COLUMNS; the weights repeat after this many texels
    float *weights;   // [pair of taps][column][2], so that they line up with the texels
} Taps;

// Half the width of both windowed sincs, in texels of the smaller level.
#define SINC_RADIUS 3.0

// The weight, not yet normalised, of a source texel whose centre is `distance` source texels from
// the centre of a target texel that is `scale` of them wide.
double filter_weight(MipFilter filter, double distance, double scale);

// For a larger level of `extent` texels. False when out of memory.
bool taps_init(Taps *taps, MipFilter filter, uint32_t extent);
void taps_clear(Taps *taps);

static inline float *tap_weight(const Taps *taps, uint32_t texel, uint32_t tap) {
    const size_t column = taps->columns == TAPS_COLUMNS ? texel % TAPS_COLUMNS : texel;
    return &taps->weights[((size_t)(tap / 2) * taps->columns + column) * 2 + tap % 2];
}

// The texel that `index`, which may lie outside [0, extent), stands for. The border colour belongs
// to a sampler and not to the image, so WRAP_BORDER clamps.
uint32_t wrap_index(int32_t index, uint32_t extent, Wrap wrap);
