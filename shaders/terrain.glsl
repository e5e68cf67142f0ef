// Tiled layers, weighed by splat maps. TERRAIN is the number of layers.

layout(binding = UNIT_SPLATS) uniform sampler2D splats[2];

vec3 terrain_color() {
    vec4 weights[2] = {vec4(0.0), vec4(0.0)};
#ifdef SPLATS
    for (int i = 0; i < SPLATS; i++) {
        weights[i] = texture(splats[i], mesh_uv);
    }
#endif
    float total = 0.0;
    for (int i = 0; i < TERRAIN; i++) {
        total += weights[i / 4][i % 4];
    }
    if (total == 0.0) {
        weights[0].r = total = 1.0;
    }
    vec3 color = vec3(0.0);
    for (int i = 0; i < TERRAIN; i++) {
        vec2 uv = map_uv(surface.uv_maps[i], tiled_uv);
        color += weights[i / 4][i % 4] * sample_texture(colors[i], uv).rgb;
    }
    return color / total;
}
