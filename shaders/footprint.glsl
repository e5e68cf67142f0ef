// The level of detail, by the formulas of the OpenGL 4.6 specification, section 8.14.1. Drivers
// may approximate them.

layout(binding = 0) uniform UnitSampler images[UNITS];

vec2 unit_size(int unit) {
    return vec2(textureSize(images[unit], 0).xy);
}

struct Footprint {
    float lod;
    float ratio;    // of the long side to the short one
    vec2 long_side; // in UV
    int taps;       // along the long side; at most one a texel
};

// Of the pixel in an image of `size` under a unit's sampler, given how UV changes to the next pixel.
Footprint footprint_in(vec2 size, int unit, vec2 uv_dx, vec2 uv_dy) {
    float x = length(uv_dx * size);
    float y = length(uv_dy * size);
    float longest = max(max(x, y), 1e-9);
    float ratio = longest / max(min(x, y), 1e-9);
    // The slack keeps a square footprint from rounding up to two taps.
    float taps = clamp(ceil(ratio - 0.01), 1.0, first.units[unit].anisotropy);
    return Footprint(log2(longest / taps) + first.units[unit].lod_bias, ratio,
                     x > y ? uv_dx : uv_dy, max(int(min(taps, ceil(longest - 0.01))), 1));
}

Footprint footprint(int unit, vec2 uv_dx, vec2 uv_dy) {
    return footprint_in(unit_size(unit), unit, uv_dx, uv_dy);
}
