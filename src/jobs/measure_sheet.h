// The picture that `measure --output` writes: a crop for each setting, a plot and the figures.
#pragma once

#include "gpu/program.h"
#include "jobs/measurement.h"

// Needs a current context.
bool measure_write_sheet(const char *path, const Measurement *measurement, Programs *programs,
                         Error *error);
