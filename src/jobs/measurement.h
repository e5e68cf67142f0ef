// The figures and the stills that `measure` gives.
#pragma once

#include "image/image.h"

enum { MEASURE_WIDTH = 240, MEASURE_HEIGHT = 160, MEASURE_MOST_SCORES = 9 };

typedef struct Score {
    char name[24];      // "anisotropic 4x"
    const char *filter; // as --filter takes it
    uint32_t anisotropy;
    const char *roughness_mips; // likewise; NULL for an image
    double blur, shimmer;       // root mean squares, in sRGB steps of 255
    Image still;                // one frame of the flight, in RGB8
} Score;

typedef struct Measurement {
    const char *name; // interned: the image's path, or the texture set's name
    char renderer[256];
    uint32_t width, height; // of the texture, or of the normal map
    Score scores[MEASURE_MOST_SCORES];
    uint32_t count, recommended;
    Image reference; // the same frame as the stills
} Measurement;

void measurement_clear(Measurement *measurement);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measurement, measurement_clear)
