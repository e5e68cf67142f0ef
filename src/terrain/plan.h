// How a bake's texels lie over a terrain, and how much of each layer's detail they keep.
#pragma once

#include "base/error.h"
#include "scene/terrain.h"

enum { PLAN_DEFAULT_SIZE = 2048, PLAN_DEFAULT_CHUNK_SIZE = 1024 };
enum { PLAN_MIN_CHUNK_SIZE = 8, PLAN_MAX_CHUNK_SIZE = 16384 };

typedef struct BakePlan {
    bool per_chunk;    // an image for each chunk, else one for the whole terrain
    uint32_t size;     // the longer side of an image
    uint32_t image[2]; // its width and height, with its gutters
    uint32_t gutter;   // texels of its neighbours on each side of a chunk's image
    uint32_t total[2]; // texels across and down the whole terrain
} BakePlan;

// Texels are as near square as whole numbers allow.
BakePlan bake_plan(const Terrain *terrain, uint32_t size, bool per_chunk);
// The same for a size that a user gave, which may be past a limit; or for 0, the default.
bool plan_for_size(const Terrain *terrain, uint32_t size, bool per_chunk, BakePlan *plan,
                   Error *error);

// Baked texels across (axis 0) or down (axis 1) one tile of a layer.
double plan_texels_per_tile(const BakePlan *plan, const Terrain *terrain, uint32_t layer,
                            uint32_t axis);

// Whether a layer with an image of `sides` gets a baked texel for each of its own.
bool plan_keeps_detail(const BakePlan *plan, const Terrain *terrain, uint32_t layer,
                       const uint32_t sides[2]);

// The least size at which it does, or UINT32_MAX if that is past the limit.
uint32_t plan_size_for_detail(const Terrain *terrain, bool per_chunk, uint32_t layer,
                              const uint32_t sides[2]);
