// A glTF's materials as the model's parts.
#pragma once

#include "model/gltf/document.h"

// Adds a part for each material, in their order, and then one for glTF's default material.
bool gltf_read_materials(Gltf *gltf);
