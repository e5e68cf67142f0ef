// From assimp's nodes and meshes to our meshes.
#pragma once

#include "model/import.h"

// All the triangles that have one material.
typedef struct ImportedMesh {
    Mesh mesh;
    bool has_uvs, has_colors;
} ImportedMesh;

// Fills one zeroed mesh for each of the model's materials, in the model's own coordinates.
// The caller clears them, also after a failure. Errors don't name the file.
bool import_meshes(const Import *import, ImportedMesh *meshes, Error *error);
