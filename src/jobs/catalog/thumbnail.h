// Small pictures of files, made with no OpenGL and on any thread. Each is sRGB RGBA8 with one
// level, no longer than `side`. Errors name the file.
#pragma once

#include "image/image.h"
#include "prepare/sizing.h"

// Decodes the smallest level that will do. `embedded` is the file, if a model holds it, or NULL.
// `size` gets that of the file's image, unless finding it would have taken decoding more.
bool thumbnail_of_image(const char *path, GBytes *embedded, uint32_t side, Image *thumbnail,
                        Extent *size, Error *error);
