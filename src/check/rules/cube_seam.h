// Faces of a cube map that do not meet as they lie, and would if they lay otherwise.
#pragma once

#include "check/specimen.h"

RuleFunction find_cube_seam;

// The same for one layer of a cube map in a working format.
bool cube_has_seam(const Image *cube, uint32_t layer, Finding *finding);
