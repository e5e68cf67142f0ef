// What the vertex shader hands to the fragment shader.
//
// surface.vert and surface.frag are compiled once for each set of features in use, which
// render/features.c turns into #defines, so an object pays only for its own features.
#include "material.glsl"
#include "view.glsl"

// Affine mapping interpolates across the screen, with no regard for depth.
#ifdef AFFINE
#define UV_INTERPOLATION noperspective
#else
#define UV_INTERPOLATION smooth
#endif

#ifdef ARRAY_TEXTURES
#define UnitSampler sampler2DArray
#define UnitPlace vec3 // UV and layer
#else
#define UnitSampler sampler2D
#define UnitPlace vec2
#endif

// The linker drops those that the fragment shader doesn't read.
UV_INTERPOLATION VARYING UnitPlace places[UNITS];
flat VARYING float strip_cell;
flat VARYING uint object_index;
VARYING vec3 world_position;
VARYING vec3 from_eye; // keeps its precision far from the origin, as world_position does not
// With MSAA a pixel's middle may lie outside the triangle, and so under its neighbour. This never does.
centroid VARYING vec3 covered_position;
VARYING vec3 world_normal;
VARYING vec4 world_tangent;
VARYING vec4 vertex_color;

// The object's own material, looked up once a vertex. In a fragment shader, llvmpipe would read zeros
// from a storage buffer in the pixels that are shaded only for their derivatives.
flat VARYING vec4 material_color;
flat VARYING vec2 normal_scale;
flat VARYING float alpha_cutoff;
flat VARYING int alpha_compare;
flat VARYING float reflectivity;
flat VARYING int repeats_across;
#ifdef MANY_MATERIALS
flat VARYING vec4 material_factors;
flat VARYING vec3 material_emission;
flat VARYING vec3 material_specular;
#else
#define material_factors first.factors
#define material_emission first.emission
#define material_specular first.specular
#endif
