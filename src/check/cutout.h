// How a cut-out fares in its mips.
#pragma once

#include "check/specimen.h"

// Whether it is drawn with an alpha test, as far as is known; or else whether it has holes, and is
// mostly solid elsewhere.
bool specimen_is_cutout(const Specimen *specimen);

typedef struct Thinnest {
    uint32_t level; // that has lost the most coverage; 0 if none has lost much
    double full, coverage;
} Thinnest;

// Among the file's `own` levels, or among plain box mips.
Thinnest cutout_thinnest_level(const Specimen *specimen, bool own);
