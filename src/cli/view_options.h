// The options of the view, which are too many to live beside the command.
#pragma once

#include "cli/command.h"
#include "stage/plan.h"

typedef struct ViewSettings {
    ViewPlan plan;
    const char *new_terrain, *exported_shaders, *record;
    const char *heightmap;
    bool auto_paint;
} ViewSettings;

// Parses the command line, with an option for each row of the settings table. Exits after help or
// an error.
Arguments view_options_parse(const Command *command, int argc, char **argv, ViewSettings *settings);
