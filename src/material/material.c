#include "material/material.h"

#include <cglm/cglm.h>
#include <string.h>

#define PLAIN_ROUGHNESS 0.5F

Material material_default(void) {
    Material material = {
        .color = {255, 255, 255, 255},
        .texturing = true,
        .sampling = {.anisotropy = 1, .border_color = {0, 0, 0, 255}},
        .tiling = {1, 1},
        .alpha_cutoff = 0.5F,
        .alpha_compare = COMPARE_GEQUAL,
        .pad_edges = true,
        .bump_strength = 1,
        .physical = {.roughness = PLAIN_ROUGHNESS,
                     .occlusion_strength = 1,
                     .gloss = 1,
                     .emissive_strength = 1,
                     .specular = {PLAIN_SPECULAR, PLAIN_SPECULAR, PLAIN_SPECULAR}},
        .stencil = {.mask = UINT8_MAX, .compare = COMPARE_ALWAYS},
    };
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        material.slots[kind] = SLOT_EMPTY;
    }
    return material;
}

bool material_is_pbr(const Material *material) {
    return material->shading == SHADING_PBR && !material->physical.is_unlit && !material->mirror;
}

bool material_is_lit(const Material *material) {
    const bool asks =
        material->lit == LIT_AUTO ? material_shows_bumps(material) : material->lit == LIT_ON;
    return asks && !material_is_pbr(material);
}

bool material_widens_roughness(const Material *material) {
    const Slot *roughness = &material->slots[material_roughness_slot(material)];
    return material->physical.roughness_mips == ROUGHNESS_MIPS_NORMAL_AWARE &&
           material_has_bumps(material) &&
           (!roughness->image ||
            slots_lie_alike(roughness, &material->slots[material_bump_slot(material)]));
}

// A number multiplies its map, so beside one it starts at 1.
static void reset_number(Material *material, SlotKind kind) {
    Physical *physical = &material->physical;
    const bool has_map =
        material->slots[kind == SLOT_ROUGHNESS ? material_roughness_slot(material) : kind].image;
    switch (kind) {
    case SLOT_METALLIC: physical->metallic = has_map ? 1 : 0; break;
    case SLOT_ROUGHNESS: physical->roughness = has_map ? 1 : PLAIN_ROUGHNESS; break;
    case SLOT_EMISSIVE: glm_vec3_fill(physical->emissive, has_map ? 1 : 0); break;
    case SLOT_SPECULAR: glm_vec3_fill(physical->specular, has_map ? 1 : PLAIN_SPECULAR); break;
    default: break;
    }
}

void material_set_image(Material *material, SlotKind kind, const char *image, SlotChannel channel) {
    Slot *slot = &material->slots[kind];
    const bool is_other = slot->image != image;
    slot->image = image;
    slot->channel = channel;
    const SlotKind numbered = kind == SLOT_GLOSS ? SLOT_ROUGHNESS : kind;
    const bool is_outranked = kind == SLOT_GLOSS && material->slots[SLOT_ROUGHNESS].image;
    if (is_other && !is_outranked && !material->physical.has_number[numbered]) {
        reset_number(material, numbered);
    }
}

static void wrap_endlessly(Sampling *sampling) {
    sampling->wrap_u = sampling->wrap_u == WRAP_MIRROR ? WRAP_MIRROR : WRAP_REPEAT;
    sampling->wrap_v = sampling->wrap_v == WRAP_MIRROR ? WRAP_MIRROR : WRAP_REPEAT;
}

void material_wrap_for_detiling(Material *material) {
    if (!material->detile) {
        return;
    }
    wrap_endlessly(&material->sampling);
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        if (slot_info(kind)->lie == SLOT_TILED) {
            wrap_endlessly(&material->slots[kind].sampling);
        }
    }
}

const char *material_image(const Material *material, SlotKind kind) {
    for (SlotKind earlier = 0; earlier < kind; earlier++) {
        const bool is_rival = strcmp(slot_info(earlier)->define, slot_info(kind)->define) == 0;
        if (is_rival && material->slots[earlier].image) {
            return NULL;
        }
    }
    return material->slots[kind].image;
}

const Sampling *material_sampling(const Material *material, SlotKind kind) {
    const Slot *slot = &material->slots[kind];
    if (slot->has_sampling) {
        return &slot->sampling;
    }
    return slot_info(kind)->lie == SLOT_TILED ? &material->sampling : &SAMPLING_CLAMPED;
}
