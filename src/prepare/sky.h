// The step of prepare.c that keeps one bad texel of a sky from spoiling all of its light.
#pragma once

#include "prepare/prepared.h"

// Gives each float that is NaN, infinite or past all reason the value of the texel before it, with
// a warning. Takes the image as it was decoded.
void sky_mend(const Preparation *work);
