// Groups image files into materials, by their names alone.
#pragma once

#include "material/map_name.h"

typedef struct TextureSet {
    Material material; // `pbr`, and named after the set
    const char *lead;  // one of its files, which no other set has
    // Its height map, even if a normal map gives the material its bumps; or NULL.
    const char *heights;
} TextureSet;

// A file that is in no set, or in one only in part.
typedef struct Leftover {
    const char *path, *reason; // the reason is interned
    bool is_needless;          // nothing is lost: it is a preview, or another file does its job
} Leftover;

typedef struct TextureSets {
    GArray *sets;      // of TextureSet, in the order of their first files
    GArray *leftovers; // of Leftover
} TextureSets;

// The paths are interned. Only files of one folder go together.
TextureSets texture_sets_find(const char *const *paths, uint32_t path_count);
// How each path's name reads among the others, whether or not a slot is free for it.
// The paths are interned. Free the result with g_free.
MapName *texture_names_find(const char *const *paths, uint32_t path_count);
// The role of one file with no others beside it, whose path need not be interned.
MapRole texture_role_alone(const char *path);
// Safe on a zeroed one.
void texture_sets_clear(TextureSets *found);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TextureSets, texture_sets_clear)

static inline const TextureSet *texture_set_at(const TextureSets *found, uint32_t index) {
    return &g_array_index(found->sets, TextureSet, index);
}

// Whether the slot has an image, which no earlier slot has.
bool texture_set_first_uses(const TextureSet *set, SlotKind kind);
uint32_t texture_set_file_count(const TextureSet *set);
