// Edge padding: colour for texels of alpha 0, which filtering blends into their visible neighbours.
#pragma once

#include "image/image.h"
#include "mip/filter.h"

// Pads every face and layer of one level, in a working format. A texel beside visible ones takes
// their alpha-weighted colour, and any other takes the colour of the next level, which must exist
// and be padded already.
void pad_level(const Image *image, uint32_t level, Wrap wrap_u, Wrap wrap_v);
