// PNG out, through libpng.
#pragma once

#include "image/image.h"

#include <stdio.h>

// All write the first surface of an image with 8 or 16-bit integer channels: one is grey, two are
// grey and alpha.
bool png_write_stream(const Image *image, FILE *stream, Error *error);
bool png_write_with_progress(const Image *image, FILE *stream, const Listener *listener,
                             Error *error);
// Replaces the file atomically. Errors name it.
bool png_save(const Image *image, const char *path, Error *error);
