// What lies infinitely far away in a direction: the sky, or else the background colour.

// An array of one cube, for the reason in gpu/texture.c.
layout(binding = UNIT_ENVIRONMENT) uniform samplerCubeArray sky;

// Krzysztof Narkowicz's rational fit of the ACES filmic curve.
vec3 tone_map(vec3 light) {
    vec3 x = clamp(light, 0.0, 1e4);
    return min(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14), 1.0);
}

vec3 environment(vec3 direction) {
#ifdef SKY
    // Cube maps are left-handed; without the flip every face would be mirrored.
    vec3 light = texture(sky, vec4(direction.xy, -direction.z, 0.0)).rgb;
#ifdef HDR_SKY
    light = tone_map(light * view.exposure);
#endif
    return light;
#else
    return view.background.rgb;
#endif
}
