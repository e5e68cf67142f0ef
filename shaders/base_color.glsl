// The colour of a surface before any light: its texture, colour, layers and opacity.
#include "sample.glsl"

// Each face shows one sixth of the image. The lookup stays half a texel of the coarsest level in
// use inside its cell, or the neighbouring picture would bleed in.
vec4 sample_strip(int unit) {
    const vec2 cell = vec2(1.0 / 6.0, 1.0);
    vec2 tiled = places[unit].xy;
    vec2 uv_dx = dFdx(tiled) * cell;
    vec2 uv_dy = dFdy(tiled) * cell;
    float level = first.units[unit].levels_blended > 0 ? ceil(footprint(unit, uv_dx, uv_dy).lod) : 0.0;
    float margin = min(0.5 * exp2(max(level, 0.0)) / (unit_size(unit).x * cell.x), 0.5);
    float u = tiles_across == 1.0 ? tiled.x : fract(tiled.x);
    vec2 uv = vec2(strip_cell + clamp(u, margin, 1.0 - margin), tiled.y) * cell;
    return sample_gradient(unit, uv, uv_dx, uv_dy);
}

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
#elif defined(STRIP)
    color *= sample_strip(0);
#elif defined(TEXTURED)
    color *= sample_unit(0);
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
#ifdef OPACITY_MAP_STRIP
    float opacity = clamp(sample_strip(OPACITY_MAP).r, 0.0, 1.0);
#else
    float opacity = clamp(sample_unit(OPACITY_MAP).r, 0.0, 1.0);
#endif
#ifdef PREMULTIPLIED
    color.rgb *= opacity;
#endif
    color.a *= opacity;
#endif
    return color;
}
