#include "material/slot.h"

static const SlotInfo SLOTS[] = {
    [SLOT_COLOR] = {.key = "texture",
                    .help = "the image, or none",
                    .role = ROLE_COLOR,
                    .define = "TEXTURED",
                    .lie = SLOT_TILED},
    [SLOT_NORMALS] = {.key = "normal_map",
                      .help = "a tangent-space normal map",
                      .role = ROLE_NORMALS,
                      .define = "NORMAL_MAP",
                      .lie = SLOT_TILED},
    [SLOT_HEIGHT] = {.key = "height_map",
                     .help = "an image to derive the normal map from; white is high",
                     .role = ROLE_HEIGHT,
                     .define = "NORMAL_MAP",
                     .lie = SLOT_TILED},
    [SLOT_LIGHT] = {.key = "light_map",
                    .help = "an image that multiplies, stretched once over the object",
                    .role = ROLE_OPAQUE_COLOR,
                    .define = "LIGHT_MAP",
                    .lie = SLOT_STRETCHED},
    [SLOT_OPACITY] = {.key = "opacity_map",
                      .help = "an image that multiplies alpha: its own alpha, or else its grey",
                      .role = ROLE_DATA,
                      .define = "OPACITY_MAP",
                      .lie = SLOT_TILED},
    [SLOT_METALLIC] = {.key = "metallic_map",
                       .help = "an image that is white for metal",
                       .role = ROLE_DATA,
                       .define = "METALLIC_MAP",
                       .lie = SLOT_TILED},
    [SLOT_ROUGHNESS] = {.key = "roughness_map",
                        .help = "an image that is white for matt",
                        .role = ROLE_DATA,
                        .define = "ROUGHNESS_MAP",
                        .lie = SLOT_TILED},
    [SLOT_GLOSS] = {.key = "gloss_map",
                    .help = "a roughness map inverted: its own alpha, or else its grey",
                    .role = ROLE_DATA,
                    .define = "ROUGHNESS_MAP",
                    .lie = SLOT_TILED},
    [SLOT_OCCLUSION] = {.key = "occlusion_map",
                        .help = "an image that is dark where the sky's light cannot reach",
                        .role = ROLE_DATA,
                        .define = "OCCLUSION_MAP",
                        .lie = SLOT_TILED},
    [SLOT_EMISSIVE] = {.key = "emissive_map",
                       .help = "an image of the light that the surface gives off",
                       .role = ROLE_OPAQUE_COLOR,
                       .define = "EMISSIVE_MAP",
                       .lie = SLOT_TILED},
    [SLOT_SPECULAR] = {.key = "specular_map",
                       .help = "the colour that a non-metal reflects head on, in place of 4%",
                       .role = ROLE_OPAQUE_COLOR,
                       .define = "SPECULAR_MAP",
                       .lie = SLOT_TILED},
};
_Static_assert(G_N_ELEMENTS(SLOTS) == SLOT_COUNT, "each slot has a row");

const char *const SLOT_CHANNEL_NAMES[] = {"all", "red", "green", "blue", "alpha"};

const Slot SLOT_EMPTY = {.transform = {{1, 0, 0}, {0, 1, 0}}};

const SlotInfo *slot_info(SlotKind kind) {
    g_assert(kind < SLOT_COUNT);
    return &SLOTS[kind];
}

bool slots_lie_alike(const Slot *a, const Slot *b) {
    bool alike = a->second_uvs == b->second_uvs;
    for (size_t i = 0; i < 6; i++) {
        alike &= a->transform[i / 3][i % 3] == b->transform[i / 3][i % 3];
    }
    return alike;
}
