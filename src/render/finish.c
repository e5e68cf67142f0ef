#include "render/finish.h"

#include "render/ticks.h"

static Blend resolve_blend(const Material *material, const TextureUnit *base,
                           bool has_opacity_map) {
    const Texture *texture = base->texture;
    if (material->mirror) {
        return BLEND_OPAQUE;
    }
    if (material->blend != BLEND_AUTO) {
        return material->blend;
    }
    const bool see_through_texture = texture && texture->translucent && !material->terrain;
    if (see_through_texture && texture->premultiplied) {
        return BLEND_PREMULTIPLIED;
    }
    const Sampling *sampling = base->sampling;
    const bool has_border = sampling->wrap_u == WRAP_BORDER || sampling->wrap_v == WRAP_BORDER;
    const bool see_through_border = texture && has_border && sampling->border_color.a < 255;
    return see_through_texture || see_through_border || has_opacity_map || material->color.a < 255
               ? BLEND_ALPHA
               : BLEND_OPAQUE;
}

static void add_unit(Finish *finish, TextureUnit unit) {
    g_assert(finish->unit_count < MOST_UNITS);
    finish->units[finish->unit_count++] = unit;
}

// Such slots take a channel each of what their unit gives.
static bool may_be_packed(SlotKind kind) {
    return slot_is_physical(kind) && slot_info(kind)->role == ROLE_DATA;
}

static bool can_share(const TextureUnit *a, const TextureUnit *b) {
    const bool are_packed =
        a->use == UNIT_FOR_SLOT && may_be_packed(a->index) && may_be_packed(b->index);
    return are_packed && a->texture == b->texture && slots_lie_alike(a->slot, b->slot) &&
           samplings_equal(a->sampling, b->sampling);
}

// The roughness map is then one that was made from the bumps, and lies as they do.
static bool is_widened(const Material *material, SlotKind kind) {
    return kind == SLOT_ROUGHNESS && material_widens_roughness(material);
}

static void add_slot(Finish *finish, SlotKind kind, const Texture *texture) {
    const Material *material = finish->material;
    const SlotKind placed = is_widened(material, kind) ? material_bump_slot(material) : kind;
    const TextureUnit unit = {.texture = texture,
                              .sampling = material_sampling(material, placed),
                              .slot = &material->slots[placed],
                              .use = UNIT_FOR_SLOT,
                              .index = kind};
    uint8_t number = 0;
    while (number < finish->unit_count && !can_share(&finish->units[number], &unit)) {
        number++;
    }
    if (number == finish->unit_count) {
        add_unit(finish, unit);
    }
    finish->slot_units[kind] = texture ? number : NO_UNIT;
    finish->reads_stream[STREAM_SECOND_UVS] |= unit.slot->second_uvs;
}

// Adds the textures up to the first that is missing.
static void add_series(Finish *finish, UnitUse use, const Texture *const *textures, uint32_t most,
                       const Sampling *sampling) {
    for (uint32_t i = 0; i < most && textures[i]; i++) {
        add_unit(finish, (TextureUnit){
                             .texture = textures[i], .sampling = sampling, .use = use, .index = i});
    }
}

// Unit 0 is there even with no texture, since the UV view and the probe read its coordinates.
static void add_colors(Finish *finish, const MaterialTextures *given) {
    const Material *material = finish->material;
    const Sampling *sampling = &material->sampling;
    if (!material->terrain) {
        add_slot(finish, SLOT_COLOR, given->slots[SLOT_COLOR]);
        add_series(finish, UNIT_FOR_LAYER, given->layers, MATERIAL_MAX_LAYERS, sampling);
    } else {
        add_unit(finish, (TextureUnit){.texture = given->layers[0],
                                       .sampling = sampling,
                                       .use = UNIT_FOR_TERRAIN_LAYER});
    }
}

Finish finish_of(const WorldDesc *desc, uint32_t material_index, bool for_model) {
    static const MaterialTextures NO_TEXTURES;
    const Material *material = scene_material(desc->scene, material_index);
    const MaterialTextures *given = &desc->textures[material_index];
    Finish finish = {.material = material,
                     .terrain = &desc->scene->terrain,
                     .for_model = for_model,
                     .reads_stream[STREAM_COLORS] = material->vertex_colors};
    memset(finish.slot_units, NO_UNIT, sizeof finish.slot_units);
    add_colors(&finish, material->texturing ? given : &NO_TEXTURES);
    for (SlotKind kind = SLOT_COLOR + 1; kind < SLOT_COUNT; kind++) {
        if (given->slots[kind]) {
            add_slot(&finish, kind, given->slots[kind]);
        }
    }
    if (material->terrain && finish.units[0].texture) {
        add_series(&finish, UNIT_FOR_SPLAT, given->splats, TERRAIN_MAX_SPLATS, &SAMPLING_CLAMPED);
    }
    finish.blend = resolve_blend(material, &finish.units[0], given->slots[SLOT_OPACITY] != NULL);
    return finish;
}

uint32_t finish_count_units(const Finish *finish, UnitUse use) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < finish->unit_count; i++) {
        count += finish->units[i].use == use;
    }
    return count;
}

SlotChannel finish_slot_channel(const Finish *finish, SlotKind kind) {
    const SlotChannel channel =
        is_widened(finish->material, kind) ? SLOT_RED : finish->material->slots[kind].channel;
    if (channel != SLOT_RGBA || slot_info(kind)->role != ROLE_DATA) {
        return channel;
    }
    const bool may_be_alpha = kind == SLOT_OPACITY || kind == SLOT_GLOSS;
    return may_be_alpha && finish_unit_of(finish, kind)->texture->translucent ? SLOT_ALPHA
                                                                              : SLOT_RED;
}

SlotChannel finish_unit_channel(const Finish *finish, uint32_t unit) {
    const TextureUnit *held = &finish->units[unit];
    return held->use == UNIT_FOR_SLOT && !may_be_packed(held->index)
               ? finish_slot_channel(finish, held->index)
               : SLOT_RGBA;
}

// Takes a mesh's UV to an image's, whose v runs down from the top row: scale * uv + offset.
typedef struct Tiles {
    vec2 scale, offset;
} Tiles;

static Tiles material_tiles(const Finish *finish, const float tiling[2]) {
    Tiles tiles = {.scale = {tiling[0], tiling[1]}};
    if (finish->material->uv_origin == UV_ORIGIN_TOP_LEFT) {
        return tiles;
    }
    if (finish->for_model) {
        tiles.scale[1] = -tiling[1];
        tiles.offset[1] = 1;
    } else {
        // A shape stays upright; only the corner that the tiles start from moves.
        tiles.offset[1] = 1 - tiling[1];
    }
    return tiles;
}

static Tiles terrain_tiles(const Finish *finish, float tile_metres) {
    const float *size = finish->terrain->size;
    return (Tiles){.scale = {size[0] / tile_metres, size[1] / tile_metres}};
}

static Tiles slot_tiles(const Finish *finish, SlotKind kind) {
    if (slot_info(kind)->lie == SLOT_STRETCHED) {
        return material_tiles(finish, (vec2){1, 1});
    }
    const Material *material = finish->material;
    return material->terrain ? terrain_tiles(finish, 1) : material_tiles(finish, material->tiling);
}

static Tiles unit_tiles(const Finish *finish, const TextureUnit *unit) {
    switch (unit->use) {
    case UNIT_FOR_SLOT: return slot_tiles(finish, unit->index);
    case UNIT_FOR_LAYER:
        return material_tiles(finish, finish->material->layers[unit->index].tiling);
    case UNIT_FOR_TERRAIN_LAYER: return terrain_tiles(finish, finish->terrain->layers[0].tile_size);
    default: return (Tiles){.scale = {1, 1}};
    }
}

// A slot's own transform comes first, and then the tiles.
static void write_placement(const Finish *finish, const TextureUnit *unit, UnitBlock *block) {
    const Slot *slot = unit->slot ? unit->slot : &SLOT_EMPTY;
    const Tiles tiles = unit_tiles(finish, unit);
    for (size_t axis = 0; axis < 2; axis++) {
        const float *row = slot->transform[axis];
        block->uv_matrix[axis] = tiles.scale[axis] * row[0];
        block->uv_matrix[2 + axis] = tiles.scale[axis] * row[1];
        block->uv_offset[axis] = tiles.scale[axis] * row[2] + tiles.offset[axis];
    }
    block->uv_set = slot->second_uvs;
}

// `uv_offset` and `uv_scroll` go wherever the material's `tiling` does.
static void write_shift(const Finish *finish, const TextureUnit *unit, UnitBlock *block) {
    const Material *material = finish->material;
    if (unit->use != UNIT_FOR_SLOT || slot_info(unit->index)->lie == SLOT_STRETCHED ||
        material->terrain) {
        return;
    }
    const float signs[2] = {1, material->uv_origin == UV_ORIGIN_TOP_LEFT ? 1 : -1};
    const Wrap wraps[2] = {unit->sampling->wrap_u, unit->sampling->wrap_v};
    for (size_t axis = 0; axis < 2; axis++) {
        // An image that repeats can start over soon and unseen, which keeps its UVs precise. One
        // that does not has to stay away, as a detiled one does.
        const bool repeats = wraps[axis] == WRAP_REPEAT || wraps[axis] == WRAP_MIRROR;
        block->scroll_turn[axis] = repeats && !material->detile ? 0x1p4F : 0x1p14F;
        block->uv_offset[axis] += signs[axis] * material->uv_offset[axis];
        speed_to_ticks(signs[axis] * material->uv_scroll[axis] / block->scroll_turn[axis],
                       &block->scroll[axis], &block->scroll[2 + axis]);
    }
}

static void write_unit(const Finish *finish, uint32_t number, UnitBlock *block) {
    const TextureUnit *unit = &finish->units[number];
    write_placement(finish, unit, block);
    write_shift(finish, unit, block);
    if (unit->texture) {
        memcpy(block->mean, unit->texture->mean, sizeof block->mean);
    }
    block->levels_blended = filter_levels_blended(unit->sampling->filter);
    block->lod_bias = unit->sampling->lod_bias;
    block->anisotropy = sampler_anisotropy(unit->sampling);
    if (unit->use == UNIT_FOR_LAYER) {
        block->op = finish->material->layers[unit->index].op;
    } else if (unit->use == UNIT_FOR_SPLAT) {
        const uint32_t layer_count = finish->terrain->layer_count;
        for (uint32_t channel = 0; channel < 4; channel++) {
            block->channels[channel] = 4 * unit->index + channel < layer_count ? 1 : 0;
        }
    } else if (finish_unit_channel(finish, number) != SLOT_RGBA) {
        block->channels[finish_unit_channel(finish, number) - SLOT_RED] = 1;
    }
}

static void write_channel(const Finish *finish, SlotKind kind, vec4 channel) {
    if (finish_unit_of(finish, kind)) {
        channel[finish_slot_channel(finish, kind) - SLOT_RED] = 1;
    }
}

static void write_physical(const Finish *finish, MaterialBlock *block) {
    Physical physical = finish->material->physical;
    if (finish_unit_of(finish, SLOT_ROUGHNESS) && is_widened(finish->material, SLOT_ROUGHNESS)) {
        physical.roughness = 1;
    }
    glm_vec4_copy(
        (vec4){physical.metallic, physical.roughness, physical.gloss, physical.occlusion_strength},
        block->factors);
    glm_vec3_scale(physical.emissive, physical.emissive_strength, block->emission);
    glm_vec3_copy(physical.specular, block->specular);
    write_channel(finish, SLOT_METALLIC, block->metallic_channel);
    write_channel(finish, SLOT_ROUGHNESS, block->roughness_channel);
    write_channel(finish, SLOT_GLOSS, block->roughness_channel);
    write_channel(finish, SLOT_OCCLUSION, block->occlusion_channel);
}

static bool is_green_down(const Finish *finish) {
    const TextureUnit *normals = finish_unit_of(finish, SLOT_NORMALS);
    const NormalGreen green = finish->material->normal_green;
    return normals && (green == NORMAL_GREEN_AUTO ? normals->texture->looks_green_down
                                                  : green == NORMAL_GREEN_DOWN);
}

void finish_write_block(const Finish *finish, MaterialBlock *block) {
    const Material *material = finish->material;
    color_to_linear(material->color, block->color);
    if (material->blend == BLEND_AUTO && finish->blend == BLEND_PREMULTIPLIED) {
        glm_vec3_scale(block->color, block->color[3], block->color);
    }
    block->alpha_cutoff = material->alpha_cutoff;
    block->alpha_compare = material->alpha_compare;
    block->reflectivity = material->reflectivity;
    write_physical(finish, block);
    for (uint32_t i = 0; i < finish->unit_count; i++) {
        write_unit(finish, i, &block->units[i]);
    }

    // Tiles that are flipped against the mesh's tangents have their slopes flipped too.
    const Tiles tiles = slot_tiles(finish, SLOT_NORMALS);
    const bool green_down = is_green_down(finish);
    block->normal_scale[0] = material->bump_strength * copysignf(1, tiles.scale[0]);
    block->normal_scale[1] =
        material->bump_strength * copysignf(1, tiles.scale[1]) * (green_down ? -1.0F : 1.0F);
}
