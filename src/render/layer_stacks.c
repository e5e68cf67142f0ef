#include "render/layer_stacks.h"

#include "render/blocks.h"

_Static_assert(TERRAIN_LAYERS == TERRAIN_MAX_LAYERS, "shaders and scenes have as many layers");

static bool fit_one_array(const Texture *a, const Texture *b) {
    return a->width == b->width && a->height == b->height && a->levels == b->levels &&
           a->gl_format == b->gl_format && memcmp(a->swizzle, b->swizzle, sizeof a->swizzle) == 0;
}

// Makes the stack of the layer `first` and the later ones that are like it. Returns a bit for each.
static uint32_t add_stack(LayerStacks *stacks, StackKind kind, const Texture *const *textures,
                          uint32_t first, LayerSheet *sheets) {
    const Texture *slices[TERRAIN_MAX_LAYERS];
    uint32_t count = 0, members = 0;
    for (uint32_t layer = first; layer < TERRAIN_MAX_LAYERS; layer++) {
        const Texture *texture = textures[layer];
        if (!texture || !fit_one_array(texture, textures[first])) {
            continue;
        }
        uint32_t slice = 0;
        while (slice < count && slices[slice] != texture) {
            slice++;
        }
        slices[slice] = texture;
        count = MAX(count, slice + 1);
        members |= 1U << layer;
        sheets[layer].slice = (float)slice;
        memcpy(sheets[layer].mean, texture->mean, sizeof sheets[layer].mean);
    }
    sheets[stacks->counts[kind]].stack_members = members;
    stacks->stacks[kind][stacks->counts[kind]++] =
        texture_create_array(slices, count, "terrain layers");
    return members;
}

LayerStacks layer_stacks_create(const Terrain *terrain, const Material *material,
                                const MaterialTextures *textures) {
    LayerStacks stacks = {0};
    TerrainBlock block = {.first_tile_metres = terrain->layers[0].tile_size,
                          .bump_strength = material->bump_strength};
    for (StackKind kind = 0; kind < STACK_KINDS; kind++) {
        const Texture *const *of_kind = kind == STACK_COLORS ? textures->layers : textures->reliefs;
        LayerSheet *sheets = &block.sheets[(size_t)kind * TERRAIN_LAYERS];
        uint32_t stacked = 0;
        for (uint32_t i = 0; i < terrain->layer_count; i++) {
            sheets[i].tiles_a_metre = 1 / terrain->layers[i].tile_size;
            if (of_kind[i] && !(stacked >> i & 1)) {
                stacked |= add_stack(&stacks, kind, of_kind, i, sheets);
            }
        }
    }
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        const TerrainLayer *layer = &terrain->layers[i];
        stacks.detiled |= (uint32_t)layer_settled(layer, material).detile << i;
        stacks.triplanar |= (uint32_t)layer->triplanar << i;
        stacks.with_heights |= (uint32_t)(layer->height_map != NULL) << i;
    }
    stacks.block = buffer_create(sizeof block, &block, "terrain layers");
    return stacks;
}

void layer_stacks_destroy(LayerStacks *stacks) {
    for (StackKind kind = 0; kind < STACK_KINDS; kind++) {
        for (uint32_t i = 0; i < stacks->counts[kind]; i++) {
            texture_destroy(stacks->stacks[kind][i]);
        }
    }
    buffer_destroy(&stacks->block);
}

void layer_stacks_bind(const LayerStacks *stacks, Sampler sampler) {
    static const uint32_t first_units[] = {
        [STACK_COLORS] = UNIT_COLOR_STACKS, [STACK_RELIEFS] = UNIT_RELIEF_STACKS};
    for (StackKind kind = 0; kind < STACK_KINDS; kind++) {
        for (uint32_t i = 0; i < stacks->counts[kind]; i++) {
            texture_bind(first_units[kind] + i, stacks->stacks[kind][i], sampler);
        }
    }
    buffer_bind_uniforms(stacks->block, BLOCK_TERRAIN);
}
