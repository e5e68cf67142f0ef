// Rearranges and inverts channels. A swizzle has a letter for each of R, G, B and A: one of "rgba",
// a capital for the inverse of that channel, or 0 or 1.
#pragma once

#include "image/image.h"

#define SWIZZLE_LETTERS "rgbaRGBA01"

// Lays a swizzle with no capitals over the image's own. Changes no texel, so it takes blocks too.
void image_add_swizzle(Image *image, const char *swizzle);

// Changes the stored numbers of every level, face and layer. Takes a working format.
void image_apply_swizzle(const Image *image, const char *swizzle);
