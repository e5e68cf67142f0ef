// PNG out, through libpng.
#pragma once

#include "image/image.h"

#include <stdio.h>

// Both write the first surface of an R8, RGB8, RGBA8 or RGBA16 image, with all its channels.
bool png_write_stream(const Image *image, FILE *stream, Error *error);
// Replaces the file atomically. Errors name it.
bool png_save(const Image *image, const char *path, Error *error);
