// The step of prepare.c that keeps one bad texel of a sky from spoiling all of its light.
#pragma once

#include "prepare/prepared.h"

// Gives each value that is NaN, infinite or past all reason that of the texel before it, with a
// warning. Takes a working format.
void sky_mend(const Preparation *work);
