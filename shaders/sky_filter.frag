#version 450 core
// One face of one level of a cube that is made from others. render/sky_light.c has the steps.
#include "bindings.h"

// Matches SkyStepBlock in render/blocks.h.
layout(std140, binding = BLOCK_DISPATCH) uniform SkyStep {
    vec4 face_right, face_down, face_middle;
    vec4 shares[2 + SKY_BLURS]; // in x: of the source's first two levels, and of each blur
    float side;
    float level; // of the source
    float spread; // a Gaussian's, in radians; 0 weighs by the cosine
    float reach;  // 1 less the cosine of the farthest tap's angle
    int taps;
};

layout(binding = 0) uniform samplerCubeArray source;
layout(binding = 1) uniform samplerCubeArray blurs[SKY_BLURS];

layout(location = 0) out vec4 fragment;

vec3 direction_at(vec2 pixel) {
    vec2 place = 2.0 * pixel / side - 1.0;
    return (face_middle + place.x * face_right + place.y * face_down).xyz;
}

vec3 source_at(vec3 direction, float lod) {
    return textureLod(source, vec4(direction, 0.0), lod).rgb;
}

// The mean of taps x taps lookups in the texel's square.
vec3 resample() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < taps * taps; i++) {
        vec2 within = (vec2(i % taps, i / taps) + 0.5) / float(taps);
        sum += max(source_at(direction_at(floor(gl_FragCoord.xy) + within), level), 0.0);
    }
    return sum / float(taps * taps);
}

// A spiral at the golden angle covers a cap evenly. Each tap has one opposite, so that the mean
// stays in the middle.
vec3 blur(vec3 middle) {
    const mat2 golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec3 right = normalize(cross(face_down.xyz, middle));
    vec3 down = cross(middle, right);
    vec2 heading = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i += 2) {
        float drop = reach * float(i + 1) / float(taps);
        vec3 along = middle * (1.0 - drop);
        vec3 aside = (right * heading.x + down * heading.y) * sqrt(drop * (2.0 - drop));
        float weight = spread > 0.0 ? exp(-drop / (spread * spread)) : 1.0 - drop;
        sum += weight * vec4(source_at(along + aside, level) + source_at(along - aside, level), 2.0);
        heading = golden_turn * heading;
    }
    return sum.rgb / sum.a;
}

vec3 mix_blurs(vec3 direction) {
    float sharp = shares[0].x + shares[1].x;
    vec3 sum = sharp * source_at(direction, shares[1].x / max(sharp, 1e-9));
    for (int i = 0; i < SKY_BLURS; i++) {
        sum += shares[2 + i].x * textureLod(blurs[i], vec4(direction, 0.0), 0.0).rgb;
    }
    return sum;
}

void main() {
#if defined(BLUR)
    fragment = vec4(blur(normalize(direction_at(gl_FragCoord.xy))), 1.0);
#elif defined(MIX_BLURS)
    fragment = vec4(mix_blurs(direction_at(gl_FragCoord.xy)), 1.0);
#else
    fragment = vec4(resample(), 1.0);
#endif
}
