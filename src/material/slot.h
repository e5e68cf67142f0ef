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
    // Only `pbr` shading reads the rest.
    SLOT_METALLIC,
    SLOT_ROUGHNESS,
    SLOT_GLOSS,
    SLOT_OCCLUSION,
    SLOT_EMISSIVE,
    SLOT_SPECULAR,
    SLOT_COUNT,
} SlotKind;

static inline bool slot_is_physical(SlotKind kind) {
    return kind >= SLOT_METALLIC;
}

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
} SlotInfo;

const SlotInfo *slot_info(SlotKind kind);

// One channel reads as an opaque grey, so that several slots can share a packed image. In a slot
// for data, SLOT_RGBA means red; but for opacity and gloss, the alpha of a translucent image.
typedef enum SlotChannel { SLOT_RGBA, SLOT_RED, SLOT_GREEN, SLOT_BLUE, SLOT_ALPHA } SlotChannel;
extern const char *const SLOT_CHANNEL_NAMES[]; // in the enum's order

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

// Whether the two read their images at the same UV everywhere.
bool slots_lie_alike(const Slot *a, const Slot *b);
