// Every C struct that mirrors a block of the shaders. A vec4 is aligned to 16 bytes here as there.
// blocks.c lists their members, so that `mipwalk doctor` can hold them against the driver's
// offsets.
#pragma once

#include "gpu/layout.h"
#include "scene/object.h"
#include "shaders/bindings.h"

// view.glsl
typedef struct ViewBlock {
    vec4 view_projection[4], to_shadow_map[4];
    vec4 eye, light, background;
    vec4 ray_right, ray_up, ray_forward;
    vec4 planes[VIEW_PLANES];
    vec4 mip_colors[MIP_COLORS];
    uint32_t ticks[2];
    vec2 frame_size, sky_turn;
    float time, light_intensity, focal, near, shadow_texel, exposure;
    uint32_t samples, probe_page, weighed_layer;
} ViewBlock;

// material.glsl
typedef struct UnitBlock {
    vec4 uv_matrix, channels, mean;
    uint32_t scroll[4];
    vec2 scroll_turn, uv_offset;
    uint32_t uv_set;
    float array_layer;
    uint32_t op, levels_blended;
    float lod_bias, anisotropy;
} UnitBlock;

// material.glsl. The array is as long as the program has texture units.
typedef struct MaterialBlock {
    vec4 color;
    vec2 normal_scale;
    float alpha_cutoff;
    uint32_t alpha_compare;
    vec4 factors;
    vec3 emission;
    float reflectivity;
    vec3 specular;
    vec4 metallic_channel, roughness_channel, occlusion_channel;
    UnitBlock units[];
} MaterialBlock;

// terrain_layer.glsl. One layer's image in a stack.
typedef struct LayerSheet {
    _Alignas(16) vec3 mean;
    float slice;
    float tiles_a_metre;
    uint32_t stack_members;
} LayerSheet;

// terrain_layer.glsl
typedef struct TerrainBlock {
    LayerSheet sheets[2 * TERRAIN_LAYERS];
    float first_tile_metres, bump_strength;
} TerrainBlock;

// motion.glsl
typedef struct MovingObject {
    _Alignas(16) vec3 position;
    float radius;
    uint32_t speed_low[4], speed_high[4];
    uint32_t rotation[3], index;
    vec3 scale;
    uint32_t material;
    vec3 orbit_center;
    _Alignas(16) vec3 orbit_axis;
} MovingObject;

// motion.glsl. What a draw reads for each copy of its mesh.
typedef struct Instance {
    Transform transform;
    uint32_t object;   // in the scene
    uint32_t material; // among those of its surface
} Instance;

// cull.comp
typedef struct Cluster {
    vec3 box_center;
    uint32_t first;
    vec3 box_reach;
    uint32_t count;
} Cluster;

typedef struct PyramidLevel {
    _Alignas(16) uint32_t width;
    uint32_t height, first_cell;
} PyramidLevel;

// cull.glsl
typedef struct CullBlock {
    PyramidLevel levels[PYRAMID_MAX_LEVELS];
    uint32_t phase, level;
} CullBlock;

// sort.glsl
typedef struct SortBlock {
    _Alignas(16) vec3 box_center;
    uint32_t object_count;
    uint32_t first_run, last_run, stride;
} SortBlock;

// flat.frag
typedef struct FlatBlock {
    _Alignas(16) vec2 uv_corner;
    vec2 uv_size;
    float level; // negative: the sampler chooses
    float exposure;
    int32_t taps, is_hdr, premultiplied;
} FlatBlock;

// patch.frag
typedef struct PatchBlock {
    vec4 channel, even_square, odd_square;
    vec2 uv_corner, uv_size;
    float square, gain;
    int32_t taps, marks_level, holds_numbers, premultiplied, blends;
} PatchBlock;

// sky_filter.frag
typedef struct SkyStepBlock {
    vec4 face_right, face_down, face_middle;
    vec4 shares[SKY_BLURS];
    float side, level, spread;
    int32_t taps;
} SkyStepBlock;

// Fails, naming the member, if any of them differs from what the driver makes of its block.
bool blocks_check(Programs *programs, Error *error);
