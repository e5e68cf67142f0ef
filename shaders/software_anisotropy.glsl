// Only for llvmpipe.
//
// Anisotropic filtering by the specification: several taps along the footprint's long
// side, in the level that suits the short one. llvmpipe's own ignores the sampler's limit and
// visits every texel under the pixel, which at a horizon or with MSAA takes many seconds a frame.
vec2 tap_offset(Footprint found, int tap) {
    return found.long_side * ((float(tap) + 0.5) / float(found.taps) - 0.5);
}

vec4 sample_gradient(int unit, vec2 uv, vec2 uv_dx, vec2 uv_dy) {
    Footprint found = footprint(unit, uv_dx, uv_dy);
    float lod = found.lod - first.units[unit].lod_bias; // the sampler adds the bias again
    vec4 sum = vec4(0.0);
    // With a known most, llvmpipe would unroll the loop and take every tap. With the test at the
    // top, one tap too many would run.
    int i = 0;
    do {
        sum += textureLod(images[unit], in_layer(unit, uv + tap_offset(found, i)), lod);
    } while (++i < found.taps);
    return chosen_channels(unit, sum / float(found.taps));
}

vec4 sample_unit(int unit) {
    vec2 uv = places[unit].xy;
    return sample_gradient(unit, uv, dFdx(uv), dFdy(uv));
}

vec4 sample_slice(sampler2DArray stack, vec3 place, vec2 uv_dx, vec2 uv_dy) {
    Footprint found = footprint_in(vec2(textureSize(stack, 0).xy), 0, uv_dx, uv_dy);
    float lod = found.lod - first.units[0].lod_bias;
    vec4 sum = vec4(0.0);
    int i = 0;
    do {
        sum += textureLod(stack, place + vec3(tap_offset(found, i), 0.0), lod);
    } while (++i < found.taps);
    return sum / float(found.taps);
}
