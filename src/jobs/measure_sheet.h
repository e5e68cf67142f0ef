// The picture that `measure --output` writes: a crop for each setting, a plot and the figures.
#pragma once

#include "gpu/program.h"
#include "jobs/measurement.h"

// `image` is the measured file's path, for the title. Needs a current context.
bool measure_write_sheet(const char *path, const Measurement *measurement, Programs *programs,
                         Error *error);
