// Carries out a recipe in the background, as `convert` does: into its file, or into memory.
#pragma once

#include "jobs/conversion.h"
#include "os/errand.h"

// Zeroed at first. The results are good while the errand is not running.
typedef struct Writing {
    Errand errand;
    Recipe recipe;
    GBytes *embedded;
    Existing existing;
    bool is_for_memory;

    bool worked;
    Error error;
    char warnings[sizeof(Error)];
    GBytes *file; // in memory
    uint64_t file_bytes, gpu_bytes;
} Writing;

// `embedded` is the input, if a model holds it, or NULL.
void writing_start(Writing *writing, const Recipe *recipe, GBytes *embedded, Existing existing);
void writing_start_in_memory(Writing *writing, const Recipe *recipe, GBytes *embedded);
void writing_clear(Writing *writing);
