// Water: its own colour from above, a mirror towards the horizon, and rippled by its normal map.

#ifdef OWN_REFLECTION
// The scene as flat water would mirror it, drawn by render/water.c.
layout(binding = UNIT_REFLECTION) uniform sampler2D reflection;

vec2 frame_uv(vec3 point) {
    vec4 clip = view.view_projection * vec4(point, 1.0);
    return clip.xy / max(clip.w, view.near) * 0.5 + 0.5;
}

// A ripple bends the ray. The picture does not tell how far that ray goes before it meets
// something, so a share of the way that it has come stands for that.
vec3 mirrored_in_water(vec3 normal) {
    vec3 bent = reflect(reflect(from_eye, normal), normalize(world_normal));
    vec2 here = gl_FragCoord.xy / view.frame_size;
    vec2 shift = frame_uv(world_position + 0.2 * bent) - here;
    return textureLod(reflection, here + clamp(shift, -RIPPLE_REACH, RIPPLE_REACH), 0.0).rgb;
}
#else
vec3 mirrored_in_water(vec3 normal) {
    return environment(reflect(from_eye, normal));
}
#endif

vec3 water(vec3 color, vec3 normal) {
    const float LEAST = 0.02; // what real water reflects head on
    float grazing = grazing_share(dot(normal, -normalize(from_eye)));
    return mix(color, mirrored_in_water(normal), mix(max(reflectivity, LEAST), 1.0, grazing));
}
