// Lookups in a material's images, each by the number of its texture unit.
#include "detile.glsl"
#include "footprint.glsl"

// A loop over layers, written out. llvmpipe does not unroll one that holds the loop of anisotropy,
// and crashes on a sampler that is chosen at run time if the shader also reads a cube map.
#define FOR_EIGHT(STEP) STEP(0); STEP(1); STEP(2); STEP(3); STEP(4); STEP(5); STEP(6); STEP(7)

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
#define sample_slice textureGrad // of a terrain's stack, which has the sampler of unit 0
#endif

// Each face shows one sixth of the image. The lookup stays half a texel of the coarsest level in
// use inside its cell, or the neighbouring picture would bleed in.
vec4 sample_strip(int unit) {
    const vec2 cell = vec2(1.0 / 6.0, 1.0);
    vec2 tiled = places[unit].xy;
    vec2 uv_dx = dFdx(tiled) * cell;
    vec2 uv_dy = dFdy(tiled) * cell;
    float level = first.units[unit].levels_blended > 0 ? ceil(footprint(unit, uv_dx, uv_dy).lod) : 0.0;
    float margin = min(0.5 * exp2(max(level, 0.0)) / (unit_size(unit).x * cell.x), 0.5);
    float u = repeats_across == 0 ? tiled.x : fract(tiled.x);
    vec2 uv = vec2(strip_cell + clamp(u, margin, 1.0 - margin), tiled.y) * cell;
    return sample_gradient(unit, uv, uv_dx, uv_dy);
}

// A cell's shift makes the UV jump, so the level of detail comes from the UV before it.
vec4 sample_detiled(int unit) {
    vec2 uv = places[unit].xy, uv_dx = dFdx(uv), uv_dy = dFdy(uv);
    Cells cells = cells_at(uv);
    vec4 mean = chosen_channels(unit, first.units[unit].mean);
    vec4 blend = mean, least = vec4(0.0), most = vec4(1.0); // signed and HDR images widen the range
    int corners = those_with_weight(cells.weights);
    do {
        int corner = take_first(corners);
        vec4 texel = sample_gradient(unit, uv + cell_shift(cells, corner), uv_dx, uv_dy);
        blend += (texel - mean) * component(cells.weights, corner);
        least = min(least, texel);
        most = max(most, texel);
    } while (corners != 0);
    return clamp(blend, least, most);
}

// A tiled slot's image. STRIP_UNITS has a bit for each that is a strip of cube faces, and
// DETILED_UNITS likewise.
vec4 sample_map(int unit) {
#ifdef DETILED_UNITS
    if (((DETILED_UNITS >> unit) & 1) != 0) {
        return sample_detiled(unit);
    }
#endif
#ifdef STRIP_UNITS
    if (((STRIP_UNITS >> unit) & 1) != 0) {
        return sample_strip(unit);
    }
#endif
    return sample_unit(unit);
}
