// Converts colour from an image's profile to sRGB, through lcms2.
#pragma once

#include "image/image.h"

// Takes a working format and a profile with no flaw, works in place on every level, and leaves the
// image with no profile. Floats are linear light already, so only their primaries change. PQ and
// HLG become such floats, with HDR's reference white at 1. Colours outside sRGB are clipped to it.
bool image_apply_profile(Image *image, Error *error);
