// Gives each group of an OBJ file its material, and so a part of the model.
#pragma once

#include "model/obj/gather.h"

// In the order of the MTL files, then the part with no material, then those that no file defines.
bool obj_add_parts(Gathered *gathered, Error *error);
