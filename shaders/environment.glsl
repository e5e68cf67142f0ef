// What lies infinitely far away in a direction: the sky, or else the background colour.
#include "tone_map.glsl"

// An array of one cube, for the reason in gpu/texture.c.
layout(binding = UNIT_ENVIRONMENT) uniform samplerCubeArray sky;

// Where a cube of the sky holds a direction of the world.
vec4 in_sky(vec3 direction) {
    vec2 turn = view.sky_turn;
    vec2 level = mat2(turn.x, turn.y, -turn.y, turn.x) * direction.xz;
    // Cube maps are left-handed; without the flip every face would be mirrored.
    return vec4(level.x, direction.y, -level.y, 0.0);
}

vec3 environment(vec3 direction) {
#ifdef SKY
    vec3 light = texture(sky, in_sky(direction)).rgb;
#ifdef HDR_SKY
    light = tone_map(light * view.exposure);
#endif
    return light;
#else
    return view.background.rgb;
#endif
}
