// A terrain's layers as array textures: one stack for each size and format among them. A shader can
// then loop over just the layers that a pixel shows, since a slice is only a coordinate, where a
// sampler must be the same for every pixel.
#pragma once

#include "gpu/buffer.h"
#include "render/world_desc.h"

typedef enum StackKind { STACK_COLORS, STACK_RELIEFS, STACK_KINDS } StackKind;

// Zeroed, it has none.
typedef struct LayerStacks {
    Texture *stacks[STACK_KINDS][TERRAIN_MAX_LAYERS];
    uint32_t counts[STACK_KINDS];
    uint32_t detiled, triplanar, with_heights; // a bit for each layer
    Buffer block;                              // a TerrainBlock
} LayerStacks;

// Copies the textures.
LayerStacks layer_stacks_create(const Terrain *terrain, const Material *material,
                                const MaterialTextures *textures);
void layer_stacks_destroy(LayerStacks *stacks);
void layer_stacks_bind(const LayerStacks *stacks, Sampler sampler);

static inline uint32_t layer_stacks_total(const LayerStacks *stacks) {
    return stacks->counts[STACK_COLORS] + stacks->counts[STACK_RELIEFS];
}
