// TGA out, in the form that the oldest readers expect: uncompressed, and bottom row first.
#pragma once

#include "image/image.h"

#include <stdio.h>

// The first surface of an R8 (grey), RGB8 or RGBA8 image. Errors don't name the file.
bool tga_write(const Image *image, FILE *stream, Error *error);
