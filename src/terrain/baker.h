// All that one bake reads, loaded once. terrain/bake.h makes the images from it.
#pragma once

#include "terrain/bake_layers.h"
#include "terrain/load.h"

#include <stdatomic.h>

// What a baked image holds.
typedef enum BakedMap {
    BAKED_COLOR,
    BAKED_NORMALS,
    BAKED_SHADOW,
    BAKED_OCCLUSION,
    BAKED_LIGHT
} BakedMap;
extern const char *const BAKED_MAP_NAMES[]; // in the enum's order, then NULL

typedef struct BakeDesc {
    const TerrainMaps *maps; // borrowed, and read afresh for each row
    Material material;
    BakePlan plan;
    BakedMap map;
    bool adds_normals; // BAKED_NORMALS will be asked for as well as the colour
    bool shades;       // the colour takes what BAKED_LIGHT holds for its light map
    vec3 sun;          // towards it
    const Listener *listener;
} BakeDesc;

static inline bool bake_has_normals(const BakeDesc *desc) {
    return desc->map == BAKED_NORMALS || desc->adds_normals;
}

typedef struct Baker {
    BakeDesc desc;
    BakeLayer layers[TERRAIN_MAX_LAYERS];
    Float4 *corners; // from ground_corners; NULL if every layer lies plainly
    Float4 tint;     // the material's colour, linear
    // Linear. It multiplies the colour, or is itself the map. Zeroed for none.
    Image light_map;
    atomic_uint_fast64_t rows_done;
} Baker;

// Reports progress to the listener from then on.
Baker *baker_create(const BakeDesc *desc, Error *error);
void baker_destroy(Baker *baker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baker, baker_destroy)
