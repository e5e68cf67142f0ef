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

// The reverse. Does nothing to an image that is premultiplied already.
void image_premultiply(Image *image);

// From RGBA32F to RGBA16F.
void image_to_halves(Image *image);

// Keeps only the first `channels` channels of an image that has four.
void image_drop_channels(Image *image, uint32_t channels);

enum { LARGEST_HALF = 65504, LARGEST_HALF_BITS = 0x7BFF };

// The value of an IEEE 754 half-precision number.
float half_to_float(uint16_t half);
// The nearest finite one, with ties to even. NaN becomes 0.
uint16_t float_to_half(float value);
