// Filters each level of one surface from the level before it, on all cores.
#pragma once

#include "mip/kernel.h"

typedef struct Cascade {
    const Kernel *kernel;
    Coding coding; // its image has every level allocated
    Wrap wrap_u, wrap_v;
    Taps across[IMAGE_MAX_LEVELS], down[IMAGE_MAX_LEVELS]; // from each level to the next
} Cascade;

// Fills every level after the first. False when out of memory.
bool cascade_run(const Cascade *cascade, uint32_t layer, uint32_t face);
