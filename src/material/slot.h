// The places where a material takes an image, and the one table of them. A row gives a slot its
// scene key, option, help line, loading, texture unit, #define and place in the material's block.
#pragma once

#include "material/role.h"
#include "material/sampling.h"

typedef enum SlotKind {
    SLOT_COLOR,
    SLOT_NORMALS,
    SLOT_HEIGHT,
    SLOT_LIGHT,
    SLOT_OPACITY,
    SLOT_DRAWN_COUNT,
    // Only models fill the rest. `info` lists them, and no shader reads them.
    SLOT_METALLIC = SLOT_DRAWN_COUNT,
    SLOT_ROUGHNESS,
    SLOT_OCCLUSION,
    SLOT_EMISSIVE,
    SLOT_SPECULAR,
    SLOT_GLOSS,
    SLOT_COUNT,
} SlotKind;

typedef enum SlotLie {
    SLOT_TILED,     // repeats by the material's tiling, and has the material's sampler
    SLOT_STRETCHED, // lies once over the mesh, and has SAMPLING_CLAMPED
} SlotLie;

typedef struct SlotInfo {
    const char *key; // in a scene file; the option has dashes for underscores
    const char *help;
    Role role;
    SlotLie lie;
    // The shaders' macro, whose value is the slot's texture unit. Slots with the same macro are
    // alternatives, and the first that has an image is used.
    const char *define;
    const char *name_words; // that mark a file as made for the slot: lower case, between spaces
} SlotInfo;

const SlotInfo *slot_info(SlotKind kind);

// The slot that a file's name asks for, by the last word that asks for any; else SLOT_COUNT.
SlotKind slot_for_file_name(const char *path);

// One channel reads as an opaque grey, so that several slots can share a packed image. For opacity,
// SLOT_RGBA means the alpha of an image that is translucent, and else its red.
typedef enum SlotChannel { SLOT_RGBA, SLOT_RED, SLOT_GREEN, SLOT_BLUE, SLOT_ALPHA } SlotChannel;

// What one material has in one slot.
typedef struct Slot {
    const char *image; // interned and ready to open; NULL for none
    SlotChannel channel;
    bool second_uvs; // the mesh's second UV set in place of the first
    // Two rows that take (u, v, 1) to a new u and v, before the material's tiling. As in glTF, a
    // normal map's slopes still follow the mesh's tangents.
    float transform[2][3];
    bool has_sampling; // false: the sampler is the one that SlotLie names
    Sampling sampling;
} Slot;

// No image, and a transform that changes nothing.
extern const Slot SLOT_EMPTY;
