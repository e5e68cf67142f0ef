// Everything that a frame shows, as plain data. Scene files, the demo and the image view all
// become one of these.
#pragma once

#include "model/model.h"
#include "os/trail.h"
#include "scene/camera.h"
#include "scene/object.h"
#include "scene/terrain.h"

typedef struct Scene {
    const char *caption; // interned; NULL for none
    Color background;
    Camera camera;
    bool auto_frame; // no camera position was given: whoever knows the aspect frames the scene
    vec3 light;      // towards the light
    // Interned paths: none, one file, or six faces (+X -X +Y -Y +Z -Z).
    const char *environment[CUBE_FACES];
    uint32_t environment_count;
    ProfileUse environment_profile;
    Terrain terrain;

    GArray *materials; // of Material
    GArray *meshes;    // of Mesh; the first SHAPE_COUNT are the shapes, so a Shape is an index
    GArray *objects;   // of Object
    GHashTable *model_images; // those that its models name; see model_images_create
    Trail *trail;             // borrowed while the scene is made, to note its files in; may be NULL
    GHashTable *models; // interned path to a GArray of the parts that scene_add_model found there
} Scene;

// An empty scene with the default camera, light and background.
Scene *scene_create(void);
// A scene with materials of its own that shares everything else, for showing other settings.
// Neither may gain meshes or objects afterwards. They can be destroyed in either order.
Scene *scene_variant(const Scene *scene);
void scene_destroy(Scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_destroy)

// Each returns the new index. The scene takes the mesh's arrays.
uint32_t scene_add_material(Scene *scene, const Material *material);
uint32_t scene_add_mesh(Scene *scene, const Mesh *mesh);
uint32_t scene_add_object(Scene *scene, const Object *object);

static inline Material *scene_material(const Scene *scene, uint32_t index) {
    return &g_array_index(scene->materials, Material, index);
}

static inline const Mesh *scene_mesh(const Scene *scene, uint32_t index) {
    return &g_array_index(scene->meshes, Mesh, index);
}

static inline const Object *scene_object(const Scene *scene, uint32_t index) {
    return &g_array_index(scene->objects, Object, index);
}

// Makes room for `count` more objects, or says why there is none.
bool scene_reserve_objects(Scene *scene, uint64_t count, Error *error);
