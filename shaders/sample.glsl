// Lookups in a material's slots.
#include "footprint.glsl"

SlotPlace in_layer(int slot, vec2 uv) {
    SlotPlace place = places[slot];
    place.xy = uv;
    return place;
}

// By the sampler alone. That is right on every driver for a slot with no anisotropy.
vec4 sample_plain(int slot) {
    return texture(images[slot], places[slot]);
}

#ifdef OWN_ANISOTROPY
// Anisotropic filtering as the specification describes it: several taps along the footprint's long
// side, in the level that suits the short one. llvmpipe's own ignores the sampler's limit and
// visits every texel under the pixel, which at a horizon or with MSAA takes many seconds a frame.
vec4 sample_gradient(int slot, vec2 uv, vec2 uv_dx, vec2 uv_dy) {
    Footprint found = footprint(slot, uv_dx, uv_dy);
    float lod = found.lod - first.slots[slot].lod_bias; // the sampler adds it
    vec4 sum = vec4(0.0);
    // Given a known most, llvmpipe unrolls the loop and takes every tap; given a test at the top,
    // it takes one too many.
    int i = 0;
    do {
        vec2 along = found.long_side * ((float(i) + 0.5) / float(found.taps) - 0.5);
        sum += textureLod(images[slot], in_layer(slot, uv + along), lod);
    } while (++i < found.taps);
    return sum / float(found.taps);
}

vec4 sample_slot(int slot) {
    vec2 uv = places[slot].xy;
    return sample_gradient(slot, uv, dFdx(uv), dFdy(uv));
}
#else
vec4 sample_gradient(int slot, vec2 uv, vec2 uv_dx, vec2 uv_dy) {
    return textureGrad(images[slot], in_layer(slot, uv), uv_dx, uv_dy);
}

#define sample_slot sample_plain
#endif
