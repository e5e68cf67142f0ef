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

vec3 with_layer(vec3 base, int layer) {
    int unit = min(1 + layer, LAYERS);
    return layer < LAYERS ? combine(base, sample_unit(unit), first.units[unit].op) : base;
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
#define LAY_ON(i) color.rgb = with_layer(color.rgb, i)
    FOR_EIGHT(LAY_ON);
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
