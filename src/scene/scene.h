// Everything that a frame shows, as plain data. Scene files, the demo and the image view all
// become one of these.
#pragma once

#include "model/model.h"
#include "os/trail.h"
#include "scene/camera.h"
#include "scene/object.h"
#include "scene/terrain.h"

typedef enum ToneMap { TONE_MAP_NEUTRAL, TONE_MAP_ACES, TONE_MAP_NONE } ToneMap;
extern const char *const TONE_MAP_NAMES[]; // in the enum's order, then NULL

enum { UNSET = -1, MOST_INTENSITY = 1000000, MOST_DEGREES = 1000000 };

// The directional light.
typedef struct Light {
    vec3 direction;  // towards it
    float intensity; // on `pbr` materials, or UNSET
    bool is_aimed;   // by the user, and not by default
} Light;

// A light that is only aimed, or only asked for shadows, gets about pi, at which it shows white as
// white.
static inline float light_intensity(const Light *light, bool casts_shadows) {
    return light->intensity != UNSET ? light->intensity : light->is_aimed || casts_shadows ? 3 : 0;
}

typedef struct Scene {
    const char *caption; // interned; NULL for none
    Color background;
    Camera camera;
    bool auto_frame; // no camera position was given: whoever knows the aspect frames the scene
    Light light;
    bool shadows;    // from that light
    Shading shading; // of the materials that are added from now on, unless they have their own
    // Interned paths: none, one file, or six faces (+X -X +Y -Y +Z -Z).
    const char *environment[CUBE_FACES];
    uint32_t environment_count;
    ProfileUse environment_profile;
    float sky_rotation; // degrees, counter-clockwise seen from above
    int32_t show_sky;   // 0, 1 or UNSET
    int32_t tone_map;   // a ToneMap, or UNSET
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

// material_default, with the scene's shading.
Material scene_default_material(const Scene *scene);

// Whether that holds for any of its materials.
bool scene_has_pbr(const Scene *scene);
bool scene_takes_light(const Scene *scene);
bool scene_has_mirrors(const Scene *scene);
bool scene_scrolls(const Scene *scene);

// What `show_sky` and `tone_map` come to, with their defaults.
bool scene_shows_sky(const Scene *scene);
ToneMap scene_tone_map(const Scene *scene);

// Makes room for `count` more objects, or says why there is none.
bool scene_reserve_objects(Scene *scene, uint64_t count, Error *error);
