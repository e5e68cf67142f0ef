#version 450 core
#define VARYING in
#include "surface.glsl"

#include "base_color.glsl"
#include "lighting.glsl"

#include "inspect.glsl"

layout(location = 0) out vec4 fragment;

// The three bits of a comparison pass less, equal and greater. Equal has some slack, so that a
// cutoff of 0.4 equals an alpha of 102 / 255.
bool passes_alpha_test(float alpha) {
    float above = alpha - alpha_cutoff;
    int relation = abs(above) < 0.0005 ? 2 : (above < 0.0 ? 1 : 4);
    return (alpha_compare & relation) != 0;
}

void main() {
    vec4 base = base_color();
#if defined(INSPECT)
    fragment = inspect(base);
#elif defined(CASTS_SHADOW)
    fragment = vec4(0.0); // only its depth is kept
#else
    fragment = vec4(shade(base), base.a);
#endif
#ifdef MULTIPLICATIVE
    fragment.rgb = mix(vec3(1.0), fragment.rgb, fragment.a);
#endif

    // Discarding comes last, since the derivatives above need every pixel of the 2 x 2 quad.
#if defined(CUTOUT)
    if (!passes_alpha_test(base.a)) {
        discard;
    }
#elif defined(COVERAGE)
    // With one sample there is no coverage to share out.
    if (view.samples == 1 && !passes_alpha_test(base.a)) {
        discard;
    }
#endif
}
