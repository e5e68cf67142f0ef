// Finds faults in a texture: image in, findings out.
#pragma once

#include "check/specimen.h"

// Takes an image in a working format (image/convert.h). Returns an array of Finding, with at most
// one for each rule, which frees their strings too; NULL on failure.
GArray *check_image(const Image *image, const CheckedFile *file, const CheckOptions *options,
                    Error *error);
