// The steps of prepare.c that decide an image's faces, layers and size.
#pragma once

#include "prepare/prepared.h"

// Keeps only the surfaces of the source that are needed.
bool surfaces_choose(Preparation *work, Error *error);

// Both take a working format.
bool surfaces_make_cube(const Preparation *work, Error *error);
bool surfaces_resize(const Preparation *work, Error *error);
