// An FBX file's materials.
#pragma once

#include "model/fbx/assimp.h"
#include "model/import.h"

// Adds a part for each, in their order.
bool fbx_read_materials(Import *import, const AssimpScene *scene, Error *error);
