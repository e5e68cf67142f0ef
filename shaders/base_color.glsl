// The colour of a surface before any light: its texture, colour, layers and opacity.
#include "sample.glsl"

#ifdef LAYERS
// In the order of LayerOp. A layer's alpha says how much of the op applies.
vec3 combine(vec3 base, vec4 layer, int op) {
    vec3 result = op == 0   ? base * layer.rgb
                  : op == 1 ? base + layer.rgb
                  : op == 2 ? base - layer.rgb
                            : layer.rgb;
    return clamp(mix(base, result, layer.a), 0.0, 1.0);
}
#endif

#ifdef TERRAIN
#include "terrain.glsl"
#endif

vec4 base_color() {
#ifdef WHITE
    vec4 color = vec4(1.0);
#else
    vec4 color = material_color;
#endif
#if defined(TERRAIN)
    color.rgb *= terrain_color();
#elif defined(TEXTURED)
    color *= sample_map(0);
#endif
#ifdef HDR_TEXTURE
    color.rgb *= view.exposure;
#endif
#ifdef VERTEX_COLORS
    color *= vertex_color;
#endif
#ifdef LAYERS
    for (int i = 1; i <= LAYERS; i++) {
        color.rgb = combine(color.rgb, sample_unit(i), first.units[i].op);
    }
#endif
#ifdef OPACITY_MAP
    float opacity = clamp(sample_map(OPACITY_MAP).r, 0.0, 1.0);
#ifdef PREMULTIPLIED
    color.rgb *= opacity;
#endif
    color.a *= opacity;
#endif
    return color;
}
