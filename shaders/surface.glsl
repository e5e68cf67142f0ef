// A material's numbers, and what the vertex shader hands to the fragment shader.
//
// surface.vert and surface.frag are compiled once for each set of features in use, which
// render/surface.c turns into #defines, so an object pays only for what it has.
#include "view.glsl"

// Matches SurfaceBlock in render/surface.c.
layout(std140, binding = BLOCK_SURFACE) uniform Surface {
    vec4 color;
    vec4 uv_maps[COLOR_UNITS]; // scale in xy, offset in zw
    vec4 light_map_uv_map;
    ivec4 layer_ops[COLOR_UNITS / 4];
    vec2 normal_scale;
    vec2 terrain_size;
    float alpha_cutoff;
    int alpha_compare;
    float reflectivity;
    float lod_bias;
    float anisotropy;
    int levels_blended; // 0 with no mips, 1 for the nearest level, 2 for trilinear
} surface;

vec2 map_uv(vec4 map, vec2 uv) {
    return uv * map.xy + map.zw;
}

// Affine mapping interpolates across the screen, with no regard for depth.
#ifdef AFFINE
#define UV_INTERPOLATION noperspective
#else
#define UV_INTERPOLATION smooth
#endif

// The linker drops those that the fragment shader doesn't read.
UV_INTERPOLATION VARYING vec2 tiled_uv;
UV_INTERPOLATION VARYING vec2 mesh_uv;
flat VARYING float strip_cell;
flat VARYING uint object_index;
VARYING vec3 world_position;
VARYING vec3 world_normal;
VARYING vec4 world_tangent;
VARYING vec4 vertex_color;
