// The steps of prepare.c for normal maps that store only X and Y.
#pragma once

#include "prepare/prepared.h"

// The swizzle that brings such a map's X and Y to red and green, with a blue of 0; NULL for a map
// that has all three. Takes any format, and goes by the content, since few files say.
const char *normals_swizzle(const Image *image);
// The same for pixels that were decoded from the format `stored`.
const char *normals_swizzle_from(const Image *image, PixelFormat stored);

// Lays that over an image that the recipe calls normals. Changes no texel.
void normals_settle(Preparation *work);
// Once the mips are built.
void normals_fill_blue(const Preparation *work);
