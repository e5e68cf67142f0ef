// Puts numbers on what each sampler setting does to an image. docs/measure.md has the method.
#pragma once

#include "gpu/program.h"
#include "material/material.h"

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

typedef struct MeasurePlan {
    const char *path;
    const char *sheet; // a PNG to write, or NULL
    const Listener *listener;
} MeasurePlan;

// Makes an OpenGL context of its own. Clear the measurement whether or not it works.
bool measure_image(const MeasurePlan *plan, Measurement *measurement, Error *error);

// For jobs/measure.c, in its context: writes the stills, a plot and the figures to `plan->sheet`.
bool measure_write_sheet(const MeasurePlan *plan, const Measurement *measurement,
                         Programs *programs, Error *error);
