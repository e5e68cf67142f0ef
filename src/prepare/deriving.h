// The steps of prepare.c that make one kind of image out of another. All take a working format.
#pragma once

#include "prepare/prepared.h"

// Whether deriving_replace will change the image.
bool deriving_replaces(const Preparation *work);
// For the GPU: heights to normals, normals to roughness, and a sky's layout to a cube.
bool deriving_replace(const Preparation *work, Error *error);

// For a file, once the mips are built: widens their roughness by the recipe's normal map, if it has
// one.
bool deriving_widen_roughness(const Preparation *work, Error *error);
