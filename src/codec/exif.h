// What a camera notes beside its picture. A block may lack the leading "Exif\0\0".
#pragma once

#include "codec/reader.h"
#include "image/image.h"

// Turns the image upright. One with no profile gets Adobe RGB where the block says so: that is how
// cameras mark it, by the DCF standard, in place of embedding a profile.
bool apply_exif(Image *image, Reader exif, Error *error);
