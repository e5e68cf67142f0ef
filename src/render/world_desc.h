// What a world is made from. The renderer only borrows all of this.
#pragma once

#include "gpu/program.h"
#include "gpu/texture.h"
#include "scene/scene.h"

// NULL wherever the material has none.
typedef struct MaterialTextures {
    const Texture *slots[SLOT_DRAWN_COUNT];
    const Texture *layers[TERRAIN_MAX_LAYERS]; // the material's, or on a terrain the terrain's
    const Texture *splats[TERRAIN_MAX_SPLATS]; // linear RGBA, with 0 in the channels a file lacks
} MaterialTextures;
_Static_assert((int)MATERIAL_MAX_LAYERS <= TERRAIN_MAX_LAYERS, "`layers` holds either kind");

// Where hidden objects are found. The picture is the same with each.
typedef enum Culling {
    CULLING_AUTO, // on the CPU for a software rasteriser, else on the GPU
    CULLING_GPU,
    CULLING_CPU,
    CULLING_OFF,
} Culling;

typedef struct WorldDesc {
    const Scene *scene;
    const MaterialTextures *textures; // one for each material; copied
    const Texture *environment;       // a cube map, or NULL
    Programs *programs;
    Culling culling;
} WorldDesc;
