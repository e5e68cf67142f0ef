// Block-compressed images to plain pixels, on the CPU.
#pragma once

#include "image/image.h"

// Replaces the blocks of every level, face and layer with a working format (image/convert.h), and
// keeps the swizzle and the flips for the caller to apply. Signed BC4, BC5 and EAC come out with -1
// at 0 and +1 at 1. Leaves the image whole on failure.
bool image_decompress(Image *image, Error *error);
// The working format that it gives.
PixelFormat decompressed_format(PixelFormat format);
