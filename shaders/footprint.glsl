// The level of detail, by the formulas of the OpenGL 4.6 specification, section 8.14.1. Drivers
// may approximate them.

struct Footprint {
    float lod;
    float ratio;    // of the long side to the short one
    vec2 long_side; // in UV
    int taps;       // along it; no more than it has texels
};

// Of the pixel in a texture of `size` texels, given how UV changes to the next pixel.
Footprint footprint(vec2 uv_dx, vec2 uv_dy, vec2 size) {
    float x = length(uv_dx * size);
    float y = length(uv_dy * size);
    float longest = max(max(x, y), 1e-9);
    float ratio = longest / max(min(x, y), 1e-9);
    // The slack keeps a square footprint from rounding up to two taps.
    float taps = min(ceil(ratio - 0.01), surface.anisotropy);
    return Footprint(log2(longest / taps) + surface.lod_bias, ratio, x > y ? uv_dx : uv_dy,
                     max(int(min(taps, ceil(longest - 0.01))), 1));
}
