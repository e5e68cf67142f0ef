// Flattens a terrain's layers under its splat maps, on the CPU. shaders/terrain.glsl is the same
// blend on the GPU.
#pragma once

#include "codec/row_source.h"
#include "terrain/load.h"
#include "terrain/plan.h"
#include "terrain/tile.h"

#include <stdatomic.h>

typedef struct Baker {
    const TerrainMaps *maps; // borrowed, and read afresh for each row
    Material material;
    BakePlan plan;
    Tile tiles[TERRAIN_MAX_LAYERS];
    uint32_t layer_sides[TERRAIN_MAX_LAYERS][2]; // of the layers' files
    float tint[3];                               // the material's colour, linear
    Image light_map; // linear, and about as fine as the bake at most; zeroed for none
    const Listener *listener;
    atomic_uint_fast64_t rows_done;
} Baker;

// Reads the layers and the material's light map, which multiplies them as its colour does. Reports
// progress to the listener from then on.
Baker *baker_create(const TerrainMaps *maps, const Material *material, const BakePlan *plan,
                    const Listener *listener, Error *error);
void baker_destroy(Baker *baker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baker, baker_destroy)

// One image of the plan: a chunk's, or for (0, 0) the whole terrain's.
typedef struct BakedImage {
    Baker *baker;
    uint32_t column, row;
} BakedImage;

// Its rows as sRGB RGB, baked when they are asked for. `image` must outlive the result.
RowSource baked_rows(BakedImage *image);

// The whole terrain as sRGB RGBA8 with a full mip chain, for a plan that isn't per chunk.
bool bake_texture(Baker *baker, Image *image, Error *error);

// Makes a terrain's material one for a baked image of the whole terrain, which the caller gives it.
// The colour and the light map are left to the caller, who knows whether they were baked in.
void material_use_bake(Material *material);
