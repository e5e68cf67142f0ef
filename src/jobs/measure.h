// Puts numbers on what each sampler setting does to an image, or each kind of roughness mips to a
// material. docs/measure.md has the method.
#pragma once

#include "jobs/measurement.h"

typedef struct MeasurePlan {
    GPtrArray *files; // interned: one image, or the files and folders of one texture set
    bool is_material;
    const char *sheet;      // a PNG to write, or NULL
    const char *mip_filter; // as --mip-filter takes it; NULL for the levels that the file has
    const Listener *listener;
} MeasurePlan;

// Makes an OpenGL context of its own. Clear the measurement whether or not it works.
bool measure(const MeasurePlan *plan, Measurement *measurement, Error *error);
