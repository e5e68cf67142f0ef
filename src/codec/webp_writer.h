// A still WebP out, through libwebp. clip/ writes the animated ones.
#pragma once

#include "image/image.h"

#include <stdio.h>

enum { WEBP_QUALITY_LOSSLESS = 0 };

// The first surface of an RGB8 or RGBA8 image, lossless or at a quality from 1 to 100. Alpha is
// always lossless, and colour under an alpha of 0 is kept. Errors don't name the file.
bool webp_write(const Image *image, uint32_t quality, FILE *stream, Error *error);
