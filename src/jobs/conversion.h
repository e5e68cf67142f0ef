// What `mipwalk convert` does: one file in, one file out.
#pragma once

#include "prepare/recipe.h"

typedef struct ConversionTimes {
    double decode_ms, mips_ms, encode_ms;
} ConversionTimes;

// Takes a recipe for a file, and replaces the output atomically. Errors name the file.
bool conversion_run(const Recipe *recipe, const Listener *listener, ConversionTimes *times,
                    Error *error);
