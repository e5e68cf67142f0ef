// From an OBJ file's gathered groups to the meshes of the model's parts.
#pragma once

#include "model/obj/gather.h"

// Each group that has vertices has a part of its own, which takes its indices.
bool obj_make_meshes(Gathered *gathered, Error *error);
