// A model as meshes and materials. model/read.h makes one.
#pragma once

#include "material/mesh.h"
#include "model/uv_plan.h"

// All that has one material, in the model's own coordinates.
typedef struct ModelPart {
    Mesh mesh;
    Material material; // with its name and its slots
    UvPlan uvs;
    bool has_uvs;
} ModelPart;

typedef struct ModelImage {
    GBytes *embedded; // its file, if the model holds that; else NULL
    bool is_gltf;     // whose colours are sRGB, whatever the image's own file says
    bool is_spare;    // a material names it for what no slot draws, such as a clear coat
} ModelImage;

typedef struct Model {
    const char *format;  // "glTF", "GLB", "OBJ" or "FBX"
    uint32_t mesh_count; // as the file counts those that it shows
    GArray *parts;       // of ModelPart, in the order of the file's materials; at least one
    GHashTable *images;  // see model_images_create
} Model;

Model model_empty(void);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

static inline ModelPart *model_part(const Model *model, uint32_t index) {
    return &g_array_index(model->parts, ModelPart, index);
}

// An empty table from a slot's interned image to the ModelImage, which it owns. An image inside a
// model has a name such as "robot.glb#0".
GHashTable *model_images_create(void);
// The file of an image in that table, if a model holds it; else, or with no table, NULL.
GBytes *model_images_embedded(GHashTable *images, const char *image);
