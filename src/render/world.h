// A scene made ready to draw: its meshes, materials and objects on the GPU, sorted into batches.
#pragma once

#include "gpu/program.h"
#include "gpu/texture.h"
#include "scene/scene.h"

// NULL wherever the material has none. The app makes them; the renderer only borrows them.
typedef struct MaterialTextures {
    // `texture`, then the `layers`; on a terrain material, the terrain's layers.
    const Texture *colors[1 + MATERIAL_MAX_LAYERS];
    const Texture *light_map;
    const Texture *normals; // from `normal_map` or `height_map`
    // Linear RGBA with 0 in each channel that the file lacks.
    const Texture *splats[TERRAIN_MAX_SPLATS];
} MaterialTextures;

// Where hidden objects are found. The picture is the same with each.
typedef enum Culling {
    CULLING_AUTO, // on the CPU for a software rasteriser, else on the GPU
    CULLING_GPU,
    CULLING_CPU,
    CULLING_OFF,
} Culling;

extern const char *const CULLING_NAMES[]; // in the enum's order, then NULL

typedef struct WorldDesc {
    const Scene *scene;
    const MaterialTextures *textures; // one for each material; copied
    const Texture *environment;       // a cube map, or NULL
    Programs *programs;
    Culling culling;
} WorldDesc;

typedef struct World World;

// The scene, the textures and the programs must outlive the world, and the scene must not change:
// for another setting, make another world.
World *world_create(const WorldDesc *desc, Error *error);
void world_destroy(World *world);
