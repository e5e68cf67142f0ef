#include "material/material.h"

#include <string.h>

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
        .physical = {.roughness = 0.5F, .occlusion_strength = 1, .emissive_strength = 1},
        .stencil = {.mask = UINT8_MAX, .compare = COMPARE_ALWAYS},
    };
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        material.slots[kind] = SLOT_EMPTY;
    }
    return material;
}

bool material_is_lit(const Material *material) {
    return material->lit == LIT_AUTO ? material_has_bumps(material) : material->lit == LIT_ON;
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
