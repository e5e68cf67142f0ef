// The step of prepare.c that keeps one bad texel from spoiling all the mips, or a sky's light.
#pragma once

#include "prepare/prepared.h"

// Gives each float that is NaN, infinite or past all reason the value of the texel before it, with
// a warning. Takes the image as it was decoded.
void floats_mend(const Preparation *work);
