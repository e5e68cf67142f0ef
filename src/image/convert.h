// Changes the format of uncompressed images. Each works in place, on every level, face and layer,
// and leaves the image whole on failure.
#pragma once

#include "image/image.h"

// To the working format (RGBA8, RGBA16 or RGBA32F) that loses nothing, with the swizzle applied.
bool image_to_working_format(Image *image, Error *error);

// To a given working format and colour space, with the swizzle applied. Alpha is never encoded.
bool image_convert(Image *image, PixelFormat format, ColorSpace color_space, Error *error);

// Whether any texel of level 0 has an alpha below 1. Takes a working format.
bool image_is_translucent(const Image *image);

// Divides the colour of a premultiplied image by its alpha, in linear light. Takes a working
// format, and does nothing to an image with straight alpha.
void image_unpremultiply(Image *image);

// Keeps only the first `channels` channels of an RGBA8 or RGBA16 image.
void image_drop_channels(Image *image, uint32_t channels);

// The value of an IEEE 754 half-precision number.
float half_to_float(uint16_t half);
