// A model as assimp reads it, and the steps from there to our own meshes and materials.
#pragma once

#include "scene/scene.h"

#include <assimp/scene.h>

typedef struct Import {
    const struct aiScene *model;
    const char *path; // interned
    bool is_obj;      // else glTF
} Import;

// ".glb", ".gltf" or ".obj", by content where that tells. NULL for a file that is no model.
const char *model_extension(const char *path);

// Adds each file that was read to `sources`. Errors name the file.
bool import_open(Import *import, const char *path, GPtrArray *sources, const Listener *listener,
                 Error *error);
void import_close(Import *import);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_close)

// Which of a mesh's coordinates a material's texture uses, and how it moves them.
typedef struct UvSource {
    uint32_t set;
    float rows[2][3];
} UvSource;

// Copies the images that the material has inside the model to `embedded_images`.
Material import_material(const Import *import, uint32_t index, GHashTable *embedded_images,
                         const Listener *listener);
UvSource import_uv_source(const Import *import, uint32_t material);

// All the triangles that have one material.
typedef struct ImportedMesh {
    Mesh mesh;
    bool has_uvs, has_colors;
} ImportedMesh;

// Fills one zeroed mesh for each of the model's materials, in the model's own coordinates.
// The caller clears them, also after a failure. Errors don't name the file.
bool import_meshes(const Import *import, ImportedMesh *meshes, Error *error);
