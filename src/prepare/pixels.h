// Any image as plain pixels, for the work that is done on the CPU.
#pragma once

#include "image/image.h"

// Decompresses a decoded image, turns it the right way up and brings it into a working format
// (image/convert.h), in place, with every level, face and layer. Signed blocks come out with -1 at
// 0 and +1 at 1. The caller still owns the image after a failure.
bool pixels_from_image(Image *image, Error *error);

// Loads a file and does the same. Errors name the file, and leave nothing to free.
bool pixels_load(const char *path, Image *image, Error *error);
// The same for its first surface alone, as data. The listener hears of what is left out.
bool pixels_load_data(const char *path, const Listener *listener, Image *image, Error *error);

// Some rows of texels or blocks, spread over the first surface, as pixels that are marked linear.
// Clear `sample` even after a failure.
bool pixels_sample_rows(const Image *image, Image *sample);
