// The colour of a surface before any light: its texture, colour and layers.
#include "sample.glsl"

#if defined(TERRAIN)
layout(binding = UNIT_COLORS) uniform sampler2D colors[TERRAIN];
#elif defined(LAYERS)
layout(binding = UNIT_COLORS) uniform sampler2D colors[1 + LAYERS];
#else
layout(binding = UNIT_COLORS) uniform sampler2D colors[1];
#endif

// Each face shows one sixth of the image. The lookup stays half a texel of the coarsest level in
// use inside its cell, or the neighbouring picture would bleed in.
vec4 sample_strip(sampler2D strip) {
    const vec2 cell = vec2(1.0 / 6.0, 1.0);
    vec2 size = vec2(textureSize(strip, 0));
    vec2 uv_dx = dFdx(tiled_uv) * cell;
    vec2 uv_dy = dFdy(tiled_uv) * cell;
    float level = surface.levels_blended > 0 ? ceil(footprint(uv_dx, uv_dy, size).lod) : 0.0;
    float margin = min(0.5 * exp2(max(level, 0.0)) / (size.x * cell.x), 0.5);
    float u = surface.uv_maps[0].x == 1.0 ? tiled_uv.x : fract(tiled_uv.x);
    vec2 uv = vec2(strip_cell + clamp(u, margin, 1.0 - margin), tiled_uv.y) * cell;
    return sample_gradient(strip, uv, uv_dx, uv_dy);
}

#ifdef LAYERS
// In the order of LayerOp. A layer's alpha says how much of it applies.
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
    vec4 color = surface.color;
#endif
#if defined(TERRAIN)
    color.rgb *= terrain_color();
#elif defined(STRIP)
    color *= sample_strip(colors[0]);
#elif defined(TEXTURED)
    color *= sample_texture(colors[0], tiled_uv);
#endif
#ifdef HDR_TEXTURE
    color.rgb *= view.exposure;
#endif
#ifdef VERTEX_COLORS
    color *= vertex_color;
#endif
#ifdef LAYERS
    for (int i = 1; i <= LAYERS; i++) {
        vec4 layer = sample_texture(colors[i], map_uv(surface.uv_maps[i], mesh_uv));
        color.rgb = combine(color.rgb, layer, surface.layer_ops[i / 4][i % 4]);
    }
#endif
    return color;
}
