// What a glTF's node does to its mesh: its instances, its morph weights and its skin.
#pragma once

#include "model/gltf/nodes.h"
#include "model/primitive.h"

// Fills in all but the placement's primitives.
bool gltf_place(Gltf *gltf, const NodeTree *tree, const Json *node, const Json *mesh,
                Placement *placement);
