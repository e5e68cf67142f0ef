// The built-in sky: a grey studio with a few soft lamps.
#pragma once

#include "image/image.h"

// A cube of floats with one level.
bool studio_sky(Image *cube, Error *error);
