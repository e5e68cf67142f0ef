// Normals, bumps, light and reflections.
#include "environment.glsl"

layout(binding = UNIT_NORMALS) uniform sampler2D normal_map;
layout(binding = UNIT_LIGHT_MAP) uniform sampler2D light_map;

const float AMBIENT = 0.15;

// In tangent space: x to the image's right, y to its top, z out of the surface.
vec3 bump_normal() {
#ifdef NORMAL_MAP_STRIP
    vec3 bump = sample_strip(normal_map).xyz;
#else
    vec3 bump = sample_texture(normal_map, tiled_uv).xyz;
#endif
#ifndef NORMAL_MAP_SIGNED
    bump = bump * 2.0 - 1.0;
#endif
#ifdef NORMAL_MAP_TWO_CHANNELS
    bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
#endif
    return vec3(bump.xy * surface.normal_scale, max(bump.z, 1e-3));
}

// In the world, on the side that is seen.
vec3 surface_normal() {
    vec3 normal = normalize(world_normal);
#ifdef NORMAL_MAP
    vec3 right = normalize(world_tangent.xyz - normal * dot(normal, world_tangent.xyz));
    vec3 up = cross(normal, right) * (world_tangent.w < 0.0 ? -1.0 : 1.0);
    normal = normalize(mat3(right, up, normal) * bump_normal());
#endif
    return gl_FrontFacing ? normal : -normal;
}

vec3 shade(vec3 color) {
#ifdef LIGHT_MAP
    color *= texture(light_map, map_uv(surface.light_map_uv_map, mesh_uv)).rgb;
#endif
#if defined(LIT) || defined(REFLECTIVE) || defined(MIRROR)
    vec3 normal = surface_normal();
    vec3 reflected = reflect(world_position - view.eye.xyz, normal);
#endif
#ifdef LIT
    color *= mix(max(dot(normal, view.light.xyz), 0.0), 1.0, AMBIENT);
#endif
#ifdef REFLECTIVE
    color = mix(color, environment(reflected), surface.reflectivity);
#endif
#ifdef MIRROR
    // A mirror that gets no view of its own, such as one seen in another, shows just the sky.
    color *= environment(reflected);
#endif
    return color;
}
