// JPEG out, through libjpeg.
#pragma once

#include "codec/row_source.h"

#include <stdio.h>

// Takes 8-bit RGB, and a quality from 1 to 100. Errors don't name the file.
bool jpeg_write_rows(const RowSource *source, uint32_t quality, FILE *stream, Error *error);
