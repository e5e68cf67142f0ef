// What `mipwalk convert` and `pack` do for one output.
#pragma once

#include "os/atomic_file.h"
#include "prepare/recipe.h"

typedef struct Conversion {
    double decode_ms, mips_ms, encode_ms;
    uint64_t gpu_bytes_before, gpu_bytes_after;
} Conversion;

// Takes a recipe for a file, and writes the output atomically. `embedded` is the input, if a model
// holds it, or NULL. Errors name the file.
bool conversion_run(const Recipe *recipe, GBytes *embedded, Existing existing,
                    const Listener *listener, Conversion *conversion, Error *error);
