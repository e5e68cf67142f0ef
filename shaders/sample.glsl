// Lookups in a material's images, each by the number of its texture unit.
#include "footprint.glsl"

UnitPlace in_layer(int unit, vec2 uv) {
    UnitPlace place = places[unit];
    place.xy = uv;
    return place;
}

// A slot that takes a single channel sees an opaque grey. ONE_CHANNEL_UNITS has a bit for each.
vec4 chosen_channels(int unit, vec4 texel) {
#ifdef ONE_CHANNEL_UNITS
    if (((ONE_CHANNEL_UNITS >> unit) & 1) != 0) {
        // AMD's Windows driver can pick the wrong component by a variable index.
        return vec4(vec3(dot(texel, first.units[unit].channels)), 1.0);
    }
#endif
    return texel;
}

// By the sampler alone. That is right on every driver for an image with no anisotropy.
vec4 sample_plain(int unit) {
    return chosen_channels(unit, texture(images[unit], places[unit]));
}

#ifdef SOFTWARE_ANISOTROPY
#include "software_anisotropy.glsl"
#else
vec4 sample_gradient(int unit, vec2 uv, vec2 uv_dx, vec2 uv_dy) {
    return chosen_channels(unit, textureGrad(images[unit], in_layer(unit, uv), uv_dx, uv_dy));
}

#define sample_unit sample_plain
#endif
