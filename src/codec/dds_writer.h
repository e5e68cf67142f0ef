// DirectDraw Surface files out. A failed write shows in the stream's error flag.
#pragma once

#include "image/image.h"

#include <stdio.h>

bool dds_holds(PixelFormat format);
bool dds_write(const Image *image, FILE *stream, Error *error);
