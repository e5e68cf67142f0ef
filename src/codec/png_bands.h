// PNG out for images too large to hold: bands are made and compressed on all cores.
#pragma once

#include "codec/row_source.h"

#include <stdio.h>

// Holds under 128 MiB whatever the size. The bytes don't depend on the number of cores. Stops at
// the first failed write. Errors don't name the file.
bool png_write_bands(const RowSource *source, FILE *stream, Error *error);
