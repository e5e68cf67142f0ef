#include "material/slot.h"

static const SlotInfo SLOTS[] = {
    [SLOT_COLOR] = {.key = "texture",
                    .help = "the image, or none",
                    .role = ROLE_COLOR,
                    .define = "TEXTURED",
                    .lie = SLOT_TILED,
                    .name_words = "albedo basecolor col color diff diffuse"},
    [SLOT_NORMALS] = {.key = "normal_map",
                      .help = "a tangent-space normal map",
                      .role = ROLE_NORMALS,
                      .define = "NORMAL_MAP",
                      .lie = SLOT_TILED,
                      .name_words = "n nor normal normaldx normalgl normals nrm"},
    [SLOT_HEIGHT] = {.key = "height_map",
                     .help = "an image to derive the normal map from; white is high",
                     .role = ROLE_HEIGHT,
                     .define = "NORMAL_MAP",
                     .lie = SLOT_TILED,
                     .name_words = "bump disp displacement height"},
    [SLOT_LIGHT] = {.key = "light_map",
                    .help = "an image that multiplies, stretched once over the object",
                    .role = ROLE_OPAQUE_COLOR,
                    .define = "LIGHT_MAP",
                    .lie = SLOT_STRETCHED,
                    .name_words = "lightmap"},
    [SLOT_OPACITY] = {.key = "opacity_map",
                      .help = "an image that multiplies alpha: its own alpha, or else its grey",
                      .role = ROLE_DATA,
                      .define = "OPACITY_MAP",
                      .lie = SLOT_TILED},
    [SLOT_METALLIC] = {.key = "metallic_map", .role = ROLE_DATA},
    [SLOT_ROUGHNESS] = {.key = "roughness_map", .role = ROLE_DATA},
    [SLOT_OCCLUSION] = {.key = "occlusion_map", .role = ROLE_DATA},
    [SLOT_EMISSIVE] = {.key = "emissive_map", .role = ROLE_OPAQUE_COLOR},
    [SLOT_SPECULAR] = {.key = "specular_map", .role = ROLE_OPAQUE_COLOR},
    [SLOT_GLOSS] = {.key = "gloss_map", .role = ROLE_DATA},
};
_Static_assert(G_N_ELEMENTS(SLOTS) == SLOT_COUNT, "each slot has a row");

const Slot SLOT_EMPTY = {.transform = {{1, 0, 0}, {0, 1, 0}}};

const SlotInfo *slot_info(SlotKind kind) {
    g_assert(kind < SLOT_COUNT);
    return &SLOTS[kind];
}

static SlotKind slot_for_word(const char *word) {
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const char *words = SLOTS[kind].name_words;
        g_auto(GStrv) known = g_strsplit(words ? words : "", " ", -1);
        if (g_strv_contains((const char *const *)known, word)) {
            return kind;
        }
    }
    return SLOT_COUNT;
}

SlotKind slot_for_file_name(const char *path) {
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = g_ascii_strdown(base, -1);
    g_auto(GStrv) words = g_strsplit_set(name, " _-.0123456789", -1);
    SlotKind found = SLOT_COUNT;
    for (guint i = g_strv_length(words); i > 0 && found == SLOT_COUNT; i--) {
        found = slot_for_word(words[i - 1]);
    }
    return found;
}
