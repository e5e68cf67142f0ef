// The steps of prepare.c for floats that are no numbers. Both take the image as it was decoded.
#pragma once

#include "prepare/prepared.h"

BadFloats floats_survey(const Image *image);

// Gives each float that is NaN, infinite or past all reason the value of the texel before it, with
// a warning. One such texel would spoil all of a sky's light.
void floats_mend(const Preparation *work);
