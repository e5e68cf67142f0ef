// Bytes to image, by content and never by extension. Safe on several threads at once.
#pragma once

#include "image/image.h"

// The image comes in the file's own format, with its own levels, faces and layers, the right way
// up. A file that doesn't state its colour space is taken as colour. Errors don't name the file.
bool image_decode(const uint8_t *bytes, size_t size, Image *image, Error *error);

// Reads and decodes. Errors name the file.
bool image_load(const char *path, Image *image, Error *error);

// Whether a file found in a folder is worth opening: it starts like an image or is named like one.
bool file_looks_like_image(const char *path);
