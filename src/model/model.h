// A glTF, GLB or OBJ file as meshes and materials. Safe off the main thread.
#pragma once

#include "material/mesh.h"
#include "os/trail.h"

// All the triangles that have one material, in the model's own coordinates.
typedef struct ModelPart {
    Mesh mesh;
    Material material; // with its name and its slots
    bool has_uvs;
} ModelPart;

typedef struct Model {
    GArray *parts; // of ModelPart; at least one
    // Interned slot image ("robot.glb#0") to GBytes, for image files held inside the model.
    GHashTable *embedded_images;
} Model;

// Notes each file that the model names, used or not, in `trail`, which may be NULL. Errors name the
// file. Clear the model either way.
bool model_read(const char *path, Trail *trail, const Listener *listener, Model *model,
                Error *error);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)
