// A material's numbers. The structs match those in render/blocks.h.
#include "bindings.h"

// The slots, in the order of render/finish.h: colours, normal map, light map, splat maps.
#if defined(TERRAIN)
const int NORMAL_SLOT = TERRAIN;
#elif defined(LAYERS)
const int NORMAL_SLOT = 1 + LAYERS;
#else
const int NORMAL_SLOT = 1;
#endif
#ifdef NORMAL_MAP
const int LIGHT_SLOT = NORMAL_SLOT + 1;
#else
const int LIGHT_SLOT = NORMAL_SLOT;
#endif
#ifdef LIGHT_MAP
const int SPLAT_SLOT = LIGHT_SLOT + 1;
#else
const int SPLAT_SLOT = LIGHT_SLOT;
#endif
#ifdef SPLATS
const int SLOTS = SPLAT_SLOT + SPLATS;
#else
const int SLOTS = SPLAT_SLOT;
#endif

// How one image is read.
struct Slot {
    vec4 uv_matrix; // two columns
    vec4 channels;  // 1 for each that counts
    vec2 uv_offset;
    int uv_set;
    float layer; // of an array texture
    int op;
    int levels_blended; // 0 with no mips, 1 for the nearest level, 2 for trilinear
    float lod_bias;
    float anisotropy;
};

struct Material {
    vec4 color;
    vec2 normal_scale;
    float alpha_cutoff;
    int alpha_compare;
    float reflectivity;
    Slot slots[SLOTS];
};

// The first material of the draw. What its slots say of their samplers and ops holds for all.
layout(std140, binding = BLOCK_MATERIAL) uniform FirstMaterial {
    Material first;
};
