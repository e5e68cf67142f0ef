// OpenEXR out.
#pragma once

#include "image/image.h"

#include <stdio.h>

// The first surface of an image of halves or floats, as Y, RGB or RGBA under lossless ZIP. The
// numbers go as they are, and readers take them as premultiplied. The stream must be able to seek.
// Errors don't name the file.
bool exr_write(const Image *image, FILE *stream, Error *error);
