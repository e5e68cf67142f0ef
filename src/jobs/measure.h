// Puts numbers on what each sampler setting does to an image. docs/measure.md has the method.
#pragma once

#include "jobs/measurement.h"

typedef struct MeasurePlan {
    const char *path;
    const char *sheet;      // a PNG to write, or NULL
    const char *mip_filter; // as --mip-filter takes it; NULL for the levels that the file has
    const Listener *listener;
} MeasurePlan;

// Makes an OpenGL context of its own. Clear the measurement whether or not it works.
bool measure_image(const MeasurePlan *plan, Measurement *measurement, Error *error);
