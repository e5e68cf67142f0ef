// Normals, bumps, light and reflections.
#include "blends.h"
#include "environment.glsl"
#include "matter.glsl"
#include "brdf.glsl"
#include "shadow.glsl"
#ifdef PBR
#include "pbr.glsl"
#endif
#ifdef WATER
#include "water.glsl"
#endif

#ifdef NORMAL_MAP
// In tangent space: x to the image's right, y to its top, z out of the surface.
vec3 bump_normal() {
    vec3 bump = sample_map(NORMAL_MAP).xyz;
#ifndef NORMAL_MAP_SIGNED
    bump = bump * 2.0 - 1.0;
#endif
#ifdef NORMAL_MAP_TWO_CHANNELS
    bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
#endif
    return vec3(bump.xy * normal_scale, max(bump.z, 1e-3));
}
#endif

// For a model that has no normals: that of the triangle, from how the position changes across the
// pixel. A line or a point has none, and is turned to the light so that it keeps its colour.
vec3 face_normal() {
#ifdef LINES
    return view.light.xyz;
#else
    vec3 normal = normalize(cross(normalize(dFdx(from_eye)), normalize(dFdy(from_eye))));
    return faceforward(normal, from_eye, normal);
#endif
}

// In the world, on the side that is seen.
vec3 surface_normal() {
    vec3 normal = normalize(world_normal);
#ifdef TERRAIN
    normal = terrain_normal(normal);
#endif
#if defined(NORMAL_MAP) && !defined(LINES)
    vec3 right = normalize(world_tangent.xyz - normal * dot(normal, world_tangent.xyz));
    vec3 up = cross(normal, right) * (world_tangent.w < 0.0 ? -1.0 : 1.0);
    normal = normalize(mat3(right, up, normal) * bump_normal());
#endif
    // The one use of gl_FrontFacing, which Intel's Windows driver has been seen to invert.
    normal = gl_FrontFacing ? normal : -normal;
#ifdef LACKS_NORMALS
    vec3 of_face = face_normal(); // before the choice, where its derivatives are defined
    normal = world_normal == vec3(0.0) ? of_face : normal;
#endif
    return normal;
}

// 0 in the shadow of another surface, else 1.
float sunlight() {
    vec3 normal = normalize(world_normal);
#ifdef LACKS_NORMALS
    vec3 of_face = face_normal();
    normal = world_normal == vec3(0.0) ? of_face : normal;
#endif
    return light_reaching(normal);
}

#ifdef PBR
// What the eye sees, ready for the screen.
vec3 shade_physically(vec3 color, vec3 normal) {
    Matter matter = read_matter();
    vec3 light = reflected_light(color, matter, normal, -normalize(from_eye), sunlight());
    vec3 shown = tone_map((light + matter.emission) * view.exposure);
#if defined(LINES) && defined(LACKS_NORMALS)
    shown = world_normal == vec3(0.0) ? color + matter.emission : shown; // as glTF asks
#endif
    return shown;
}
#endif

vec3 shade(vec4 base) {
    vec3 color = base.rgb;
#ifdef LIGHT_MAP
    color *= sample_plain(LIGHT_MAP).rgb;
#endif
#if defined(PBR) || defined(LIT) || defined(REFLECTIVE) || defined(MIRROR) || defined(WATER)
    vec3 normal = surface_normal();
    vec3 reflected = reflect(world_position - view.eye.xyz, normal);
#endif
#if defined(PBR) && defined(PREMULTIPLIED)
    color = shade_physically(color / max(base.a, 1e-4), normal) * base.a;
#elif defined(PBR)
    color = shade_physically(color, normal);
#elif defined(LIT)
    float light = max(dot(normal, view.light.xyz), 0.0) * sunlight();
    color *= mix(light, 1.0, AMBIENT);
#endif
#ifdef REFLECTIVE
    color = mix(color, environment(reflected), reflectivity);
#endif
#ifdef MIRROR
    // A mirror that gets no view of its own, such as one seen in another, shows just the sky.
    color *= environment(reflected);
#endif
#ifdef WATER
    color = water(color, normal);
#endif
    return color;
}
