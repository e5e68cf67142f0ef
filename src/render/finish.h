// One material as it lies on a mesh: its textures in slots, and the numbers that shaders read.
#pragma once

#include "render/blocks.h"
#include "render/world.h"

enum { MOST_SLOTS = 1 + MATERIAL_MAX_LAYERS + 2 + TERRAIN_MAX_SPLATS };

// How many of each kind there are. They lie in this order, as in shaders/material.glsl.
typedef struct SlotCounts {
    uint32_t colors; // at least 1, which may have no texture
    uint32_t normals, light_maps, splats;
} SlotCounts;

static inline uint32_t slot_total(SlotCounts counts) {
    return counts.colors + counts.normals + counts.light_maps + counts.splats;
}

typedef struct Finish {
    const Material *material;
    const Terrain *terrain;
    bool for_model; // a model's UVs follow the material's uv_origin, and a shape's don't
    Blend blend;    // never BLEND_AUTO
    SlotCounts slots;
    const Texture *textures[MOST_SLOTS];
} Finish;

Finish finish_of(const WorldDesc *desc, uint32_t material, bool for_model);

static inline size_t material_block_size(SlotCounts counts) {
    return sizeof(MaterialBlock) + slot_total(counts) * sizeof(SlotBlock);
}

// Fills a zeroed block of material_block_size, all but the slots' layers.
void finish_write_block(const Finish *finish, MaterialBlock *block);

// How many mip levels a filter reads: 0 (it keeps to level 0), 1 or 2.
uint32_t filter_levels_blended(Filter filter);
