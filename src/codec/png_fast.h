// A short cut for the PNGs that most textures are: 8-bit RGB or RGBA, not interlaced.
#pragma once

#include "codec/reader.h"
#include "image/image.h"

// False, with the image untouched, for any other file and for a broken one: libpng then reads it or
// says what is wrong.
bool png_decode_fast(Reader file, Image *image);
