// Lookups through the material's sampler.
#include "footprint.glsl"

#ifdef OWN_ANISOTROPY
// Anisotropic filtering as the specification describes it: several taps along the footprint's long
// side, in the level that suits the short one. llvmpipe's own ignores the sampler's limit and
// visits every texel under the pixel, which at a horizon or with MSAA takes many seconds a frame.
vec4 sample_gradient(sampler2D image, vec2 uv, vec2 uv_dx, vec2 uv_dy) {
    Footprint found = footprint(uv_dx, uv_dy, vec2(textureSize(image, 0)));
    vec4 sum = vec4(0.0);
    // Given a known most, llvmpipe unrolls the loop and takes every tap; given a test at the top,
    // it takes one too many.
    int i = 0;
    do {
        vec2 along = found.long_side * ((i + 0.5) / found.taps - 0.5);
        sum += textureLod(image, uv + along, found.lod - surface.lod_bias); // the sampler adds it
    } while (++i < found.taps);
    return sum / found.taps;
}

vec4 sample_texture(sampler2D image, vec2 uv) {
    return sample_gradient(image, uv, dFdx(uv), dFdy(uv));
}
#else
#define sample_gradient textureGrad
#define sample_texture texture
#endif
