// Block-compressed images to plain pixels, by the driver's own decoders.
#pragma once

#include "image/image.h"

// Replaces the blocks of every level, face and layer with a working format (image/convert.h), and
// keeps the swizzle and the flips for the caller to apply. Signed blocks come out with -1 at 0 and
// +1 at 1. Leaves the image whole on failure.
bool gpu_decompress(Image *image, Error *error);
