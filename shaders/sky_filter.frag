#version 450 core
// One face of one level of a cube that is made from others. render/sky_light.c has the steps.
#include "bindings.h"

// Matches SkyStepBlock in render/blocks.h.
layout(std140, binding = BLOCK_DISPATCH) uniform SkyStep {
    vec4 face_right, face_down, face_middle;
    vec4 shares[SKY_BLURS]; // in x
    float side;
    float level;  // of the source
    float spread; // of the taps: in texels for a square, and a Gaussian's in radians for a blur
    int taps;
};

layout(binding = 0) uniform samplerCubeArray source;
layout(binding = 1) uniform samplerCubeArray blurs[SKY_BLURS];

layout(location = 0) out vec4 fragment;

vec3 direction_at(vec2 pixel) {
    vec2 place = 2.0 * pixel / side - 1.0;
    return (face_middle + place.x * face_right + place.y * face_down).xyz;
}

vec3 source_at(vec3 direction) {
    return textureLod(source, vec4(direction, 0.0), level).rgb;
}

// The mean of a square of taps x taps lookups.
vec3 resample() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < taps * taps; i++) {
        vec2 aside = (vec2(i % taps, i / taps) + 0.5) / float(taps) - 0.5;
        sum += max(source_at(direction_at(gl_FragCoord.xy + spread * aside)), 0.0);
    }
    return sum / float(taps * taps);
}

// Tap `i` of a spiral at the golden angle, which covers a cap round +Z evenly. The cap ends where z
// has dropped by `depth`.
vec3 spiral(int i, float depth, inout vec2 heading) {
    heading = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * heading;
    float drop = depth * (float(i) + 0.5) / float(taps);
    return vec3(heading * sqrt(drop * (2.0 - drop)), 1.0 - drop);
}

vec3 blur(vec3 middle) {
    vec3 right = normalize(cross(face_down.xyz, middle));
    mat3 about_middle = mat3(right, cross(middle, right), middle);
    vec2 heading = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        vec3 tap = spiral(i, 1.0 - cos(2.8 * spread), heading);
        sum += exp((tap.z - 1.0) / (spread * spread)) * vec4(source_at(about_middle * tap), 1.0);
    }
    return sum.rgb / sum.a;
}

// Every texel takes the same taps, over the whole sphere. Whatever they miss, they miss for all, so
// the result has no blotches.
vec3 irradiance(vec3 normal) {
    vec2 heading = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < taps; i++) {
        vec3 tap = spiral(i, 2.0, heading);
        sum += max(dot(normal, tap), 0.0) * vec4(source_at(tap), 1.0);
    }
    return sum.rgb / sum.a;
}

vec3 mix_blurs(vec3 direction) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SKY_BLURS; i++) {
        sum += shares[i].x * textureLod(blurs[i], vec4(direction, 0.0), 0.0).rgb;
    }
    return sum;
}

void main() {
    vec3 direction = normalize(direction_at(gl_FragCoord.xy));
#if defined(BLUR)
    fragment = vec4(blur(direction), 1.0);
#elif defined(IRRADIANCE)
    fragment = vec4(irradiance(direction), 1.0);
#elif defined(MIX_BLURS)
    fragment = vec4(mix_blurs(direction), 1.0);
#else
    fragment = vec4(resample(), 1.0);
#endif
}
