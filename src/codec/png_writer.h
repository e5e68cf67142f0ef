// PNG out. Bands of rows are made and compressed on all cores.
#pragma once

#include "codec/row_source.h"
#include "image/image.h"

#include <stdio.h>

// Holds under 128 MiB whatever the size. The bytes don't depend on the number of cores. Stops at
// the first failed write. Errors don't name the file.
bool png_write_rows(const RowSource *source, FILE *stream, Error *error);

// The first surface of a grey, RGB or RGBA image of 8 or 16 bits, with its profile. `software`,
// unless it is NULL, goes into a text chunk that directly follows the header.
bool png_write_image(const Image *image, const char *software, const Listener *listener,
                     FILE *stream, Error *error);
