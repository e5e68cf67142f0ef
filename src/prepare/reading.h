// The first step of prepare.c: from a recipe's sources to an image. Errors name the file.
#pragma once

#include "prepare/prepared.h"

// Leaves nothing to free after a failure.
bool reading_read(const Preparation *work, Error *error);
// Decodes one of the recipe's paths. Returns its file, or NULL.
GBytes *reading_decode(const Preparation *work, size_t index, Image *image, Error *error);
