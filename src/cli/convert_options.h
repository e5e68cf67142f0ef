// The options that `convert` and `pack` share, and their run for one output.
#pragma once

#include "cli/report.h"
#include "jobs/conversion.h"

typedef struct ConvertSettings {
    Recipe recipe;
    int32_t mip_filter, wrap, wrap_u, wrap_v; // as given; parsing takes them into the recipe
    bool stats;
} ConvertSettings;

// `settings` is the first member of the command's own, which `own_options` fill.
Arguments convert_options_parse(const Command *command, const Option *own_options,
                                ConvertSettings *settings, int argc, char **argv);

// A preset goes by `name`.
ExitStatus convert_one(ConvertSettings *settings, const char *name);
cJSON *convert_times_json(const Conversion *conversion);
