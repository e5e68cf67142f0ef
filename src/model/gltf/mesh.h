// A glTF's meshes as primitives.
#pragma once

#include "model/gltf/draco.h"

typedef struct GltfMesh {
    Primitive *primitives;
    uint32_t primitive_count;
} GltfMesh;

// Reads it if this is its first use; the parts must be there by then. The primitives that Draco
// packed go to `packed`, and are whole only after draco_unpack. NULL on failure.
const GltfMesh *gltf_mesh(Gltf *gltf, GltfItem *mesh, GArray *packed);

// Checks that a primitive's columns agree, once they are all there.
bool primitive_check(const Primitive *primitive, Error *error);
