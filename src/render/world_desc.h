// What a world is made from. The renderer only borrows all of this.
#pragma once

#include "render/sky_light.h"
#include "scene/scene.h"

// NULL wherever the material has none.
typedef struct MaterialTextures {
    const Texture *slots[SLOT_COUNT];
    const Texture *layers[TERRAIN_MAX_LAYERS];  // the material's, or on a terrain the terrain's
    const Texture *reliefs[TERRAIN_MAX_LAYERS]; // of the terrain's layers
    const Texture *splats[TERRAIN_MAX_SPLATS];  // linear RGBA, with 0 in the channels a file lacks
} MaterialTextures;
_Static_assert((int)MATERIAL_MAX_LAYERS <= TERRAIN_MAX_LAYERS, "`layers` holds either kind");

// Where hidden objects are found. The picture is the same with each.
typedef enum Culling {
    CULLING_AUTO, // on the CPU for a software rasteriser, else on the GPU; off with own shaders
    CULLING_GPU,
    CULLING_CPU,
    CULLING_OFF,
} Culling;

// What lies round the scene.
typedef struct Sky {
    const Texture *cube;   // NULL for none
    const SkyLight *light; // needed if any material is `pbr`
    bool is_hidden;        // behind the background colour, though it still lights and is reflected
    ToneMap tone_map;      // of an HDR cube, and of `pbr` materials
} Sky;

typedef struct WorldDesc {
    const Scene *scene;
    const MaterialTextures *textures; // one for each material; copied
    Sky sky;
    Programs *programs;
    Culling culling;
} WorldDesc;
