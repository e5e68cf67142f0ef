#include "render/finish.h"

static Blend resolve_blend(const Material *material, const Texture *texture) {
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
    const Sampling *sampling = &material->sampling;
    const bool see_through_border =
        texture && sampling->border_color.a < 255 &&
        (sampling->wrap_u == WRAP_BORDER || sampling->wrap_v == WRAP_BORDER);
    return see_through_texture || see_through_border || material->color.a < 255 ? BLEND_ALPHA
                                                                                : BLEND_OPAQUE;
}

// Copies the textures up to the first that is missing, and counts them.
static uint32_t take_present(const Texture **to, const Texture *const *from, uint32_t most) {
    uint32_t count = 0;
    for (; count < most && from[count]; count++) {
        to[count] = from[count];
    }
    return count;
}

Finish finish_of(const WorldDesc *desc, uint32_t material, bool for_model) {
    const MaterialTextures *given = &desc->textures[material];
    Finish finish = {scene_material(desc->scene, material), &desc->scene->terrain,
                     .for_model = for_model, .slots.colors = 1};
    const Texture **textures = finish.textures;
    SlotCounts *slots = &finish.slots;
    if (finish.material->texturing) {
        textures[0] = given->colors[0];
        slots->colors += take_present(textures + 1, given->colors + 1, MATERIAL_MAX_LAYERS);
    }
    slots->normals = take_present(textures + slot_total(*slots), &given->normals, 1);
    slots->light_maps = take_present(textures + slot_total(*slots), &given->light_map, 1);
    if (finish.material->terrain && textures[0]) {
        slots->splats =
            take_present(textures + slot_total(*slots), given->splats, TERRAIN_MAX_SPLATS);
    }
    finish.blend = resolve_blend(finish.material, textures[0]);
    return finish;
}

uint32_t filter_levels_blended(Filter filter) {
    if (filter == FILTER_NEAREST || filter == FILTER_LINEAR) {
        return 0;
    }
    return filter == FILTER_TRILINEAR ? 2 : 1;
}

// The slot takes a mesh's UV to the image's, whose v runs down from its top row.
static SlotBlock tiled_slot(const Finish *finish, const float tiling[2], UvOrigin origin) {
    const Sampling *sampling = &finish->material->sampling;
    SlotBlock slot = {.uv_matrix = {tiling[0], 0, 0, tiling[1]},
                      .channels = {1, 1, 1, 1},
                      .levels_blended = filter_levels_blended(sampling->filter),
                      .lod_bias = sampling->lod_bias,
                      .anisotropy = sampler_anisotropy(sampling)};
    if (origin == UV_ORIGIN_BOTTOM_LEFT && finish->for_model) {
        slot.uv_matrix[3] = -tiling[1];
        slot.uv_offset[1] = 1;
    } else if (origin == UV_ORIGIN_BOTTOM_LEFT) {
        // A shape stays upright; only the corner that the tiles start from moves.
        slot.uv_offset[1] = 1 - tiling[1];
    }
    return slot;
}

// A slot that lies once over the mesh, and is read through the clamped sampler.
static SlotBlock whole_slot(const Finish *finish, UvOrigin origin) {
    SlotBlock slot = tiled_slot(finish, (vec2){1, 1}, origin);
    slot.levels_blended = filter_levels_blended(FILTER_TRILINEAR);
    slot.lod_bias = 0;
    slot.anisotropy = 1;
    return slot;
}

static SlotBlock terrain_slot(const Finish *finish, float tile_metres) {
    const float *size = finish->terrain->size;
    return tiled_slot(finish, (vec2){size[0] / tile_metres, size[1] / tile_metres},
                      UV_ORIGIN_TOP_LEFT);
}

static SlotBlock color_slot(const Finish *finish, uint32_t index) {
    const Material *material = finish->material;
    if (material->terrain) {
        return terrain_slot(finish, finish->terrain->layers[index].tile_size);
    }
    if (index == 0) {
        return tiled_slot(finish, material->tiling, material->uv_origin);
    }
    SlotBlock slot = tiled_slot(finish, material->layers[index - 1].tiling, material->uv_origin);
    slot.op = material->layers[index - 1].op;
    return slot;
}

static void write_slots(const Finish *finish, SlotBlock *slot) {
    for (uint32_t i = 0; i < finish->slots.colors; i++) {
        *slot++ = color_slot(finish, i);
    }
    if (finish->slots.normals) {
        *slot++ = finish->material->terrain ? terrain_slot(finish, 1) : color_slot(finish, 0);
    }
    if (finish->slots.light_maps) {
        *slot++ = whole_slot(finish, finish->material->uv_origin);
    }
    for (uint32_t i = 0; i < finish->slots.splats; i++, slot++) {
        *slot = whole_slot(finish, UV_ORIGIN_TOP_LEFT);
        for (uint32_t channel = 0; channel < 4; channel++) {
            slot->channels[channel] = 4 * i + channel < finish->slots.colors ? 1 : 0;
        }
    }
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
    write_slots(finish, block->slots);

    // Where the image lies against the mesh's tangents, its slopes turn round with it.
    const float *matrix = block->slots[0].uv_matrix;
    const bool green_down =
        material->slots[SLOT_NORMALS].image && material->normal_green == NORMAL_GREEN_DOWN;
    block->normal_scale[0] = material->bump_strength * copysignf(1, matrix[0]);
    block->normal_scale[1] =
        material->bump_strength * copysignf(1, matrix[3]) * (green_down ? -1.0F : 1.0F);
}
