// Scales an image to any size, in the way that its mips are built.
#pragma once

#include "image/image.h"
#include "mip/options.h"

// Replaces an image in a working format by one level of that size, made from its level 0, for every
// face and layer. A box averages the area under a texel, or enlarges linearly, and never reaches
// past an edge. Leaves the image whole on failure.
bool image_resize(Image *image, uint32_t width, uint32_t height, const MipOptions *options,
                  Error *error);
