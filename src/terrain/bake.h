// Flattens a terrain's layers under its splat maps, on the CPU, a band of rows at a time.
#pragma once

#include "codec/row_source.h"
#include "terrain/baker.h"

// One image of the plan: a chunk's, or for (0, 0) the whole terrain's.
typedef struct BakedImage {
    Baker *baker;
    BakedMap map; // the baker's own, or the normals that it adds
    uint32_t column, row;
    // For normals: as the baker's `corners`, of the mesh that will wear them. NULL for a level one.
    const Float4 *mesh_corners;
} BakedImage;

// Its rows as RGB, baked when they are asked for. `image` must outlive the result.
RowSource baked_rows(BakedImage *image);

// It as RGBA8 with a full mip chain.
bool bake_texture(BakedImage *baked, Image *image, Error *error);

// Makes a terrain's material one for a baked image of the whole terrain, which the caller gives it.
// The colour and the light map are left to the caller, who knows whether they were baked in.
void material_use_bake(Material *material);
