// A material's numbers. The structs match those in render/blocks.h.
#include "bindings.h"

// render/finish.c gives each image of a material a texture unit. The base colour has unit 0, and its
// LAYERS follow; or a terrain's first layer has it. Each other slot's macro (NORMAL_MAP, LIGHT_MAP:
// see material/slot.c) is the number of that slot's unit. The SPLATS come last.
#ifndef LAST_UNIT
#define LAST_UNIT 1 // for the checks that compile this file with any few macros set to 1
#endif
const int UNITS = LAST_UNIT + 1;

// How one image is read.
struct Unit {
    vec4 uv_matrix; // two columns
    vec4 channels;  // 1 for a slot's single channel, or for each of a splat map's that counts
    vec4 mean;      // of the image's texels
    uvec4 scroll;   // the low words of its speed across and down, then the high ones: see time.glsl
    vec2 scroll_turn; // the UVs in a whole turn of that
    vec2 uv_offset;
    int uv_set;
    float array_layer;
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
    vec4 factors; // metallic, roughness, gloss, occlusion strength
    vec3 emission;
    float reflectivity;
    vec3 specular;
    // These three maps often share one image, and then one unit. Each is 1 for its channel.
    vec4 metallic_channel, roughness_channel, occlusion_channel;
    Unit units[UNITS];
};

// The first material of the draw. Its samplers, channels and ops are those of all the others.
layout(std140, binding = BLOCK_MATERIAL) uniform FirstMaterial {
    Material first;
};
