// JPEG out, through libjpeg. A quality goes from 1 to 100. Errors don't name the file.
#pragma once

#include "codec/row_source.h"
#include "image/image.h"

#include <stdio.h>

// Takes 8-bit RGB, and keeps its chroma whole.
bool jpeg_write_rows(const RowSource *source, uint32_t quality, FILE *stream, Error *error);

// The first surface of an R8 (grey) or RGB8 image. Only colour, and only below a quality of 90,
// has its chroma halved.
bool jpeg_write_image(const Image *image, uint32_t quality, FILE *stream, Error *error);
