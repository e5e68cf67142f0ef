#include "material/material.h"

Material material_default(void) {
    return (Material){
        .color = {255, 255, 255, 255},
        .texturing = true,
        .sampling = {.anisotropy = 1, .border_color = {0, 0, 0, 255}},
        .tiling = {1, 1},
        .alpha_cutoff = 0.5F,
        .alpha_compare = COMPARE_GEQUAL,
        .pad_edges = true,
        .bump_strength = 1,
        .stencil = {.mask = UINT8_MAX, .compare = COMPARE_ALWAYS},
    };
}

bool material_is_lit(const Material *material) {
    return material->lit == LIT_AUTO
               ? material->slots[SLOT_NORMALS].image || material->slots[SLOT_HEIGHT].image
               : material->lit == LIT_ON;
}
