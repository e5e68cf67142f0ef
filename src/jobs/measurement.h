// The figures and the stills that `measure` gives.
#pragma once

#include "image/image.h"

enum { MEASURE_WIDTH = 240, MEASURE_HEIGHT = 160, MEASURE_MOST_SCORES = 9 };

typedef struct Score {
    char name[24];      // "anisotropic 4x"
    const char *filter; // as --filter takes it
    uint32_t anisotropy;
    double blur, shimmer; // root mean squares, in sRGB steps of 255
    Image still;          // one frame of the flight, in RGB8
} Score;

typedef struct Measurement {
    char renderer[256];
    uint32_t width, height; // of the texture
    Score scores[MEASURE_MOST_SCORES];
    uint32_t count, recommended;
    Image reference; // the same frame as the stills
} Measurement;

void measurement_clear(Measurement *measurement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measurement, measurement_clear)
