// Only for llvmpipe.
//
// Anisotropic filtering by the specification: several taps along the footprint's long
// side, in the level that suits the short one. llvmpipe's own ignores the sampler's limit and
// visits every texel under the pixel, which at a horizon or with MSAA takes many seconds a frame.
vec4 sample_gradient(int unit, vec2 uv, vec2 uv_dx, vec2 uv_dy) {
    Footprint found = footprint(unit, uv_dx, uv_dy);
    float lod = found.lod - first.units[unit].lod_bias; // the sampler adds the bias again
    vec4 sum = vec4(0.0);
    // With a known most, llvmpipe would unroll the loop and take every tap. With the test at the
    // top, one tap too many would run.
    int i = 0;
    do {
        vec2 along = found.long_side * ((float(i) + 0.5) / float(found.taps) - 0.5);
        sum += textureLod(images[unit], in_layer(unit, uv + along), lod);
    } while (++i < found.taps);
    return chosen_channels(unit, sum / float(found.taps));
}

vec4 sample_unit(int unit) {
    vec2 uv = places[unit].xy;
    return sample_gradient(unit, uv, dFdx(uv), dFdy(uv));
}
