// Tiled layers, weighed by splat maps. TERRAIN is the number of layers.

vec3 weighed_layer(int layer, vec4 weights) {
    // AMD's Windows driver can pick the wrong component by a variable index.
    float weight = dot(weights, vec4(equal(ivec4(layer % 4), ivec4(0, 1, 2, 3))));
    return layer < TERRAIN ? weight * sample_unit(min(layer, TERRAIN - 1)).rgb : vec3(0.0);
}

vec3 terrain_color() {
    vec4 weights[2] = vec4[](vec4(0.0), vec4(0.0));
    float total = 0.0;
#ifdef SPLATS
    const int FIRST_SPLAT = UNITS - SPLATS;
    for (int i = 0; i < SPLATS; i++) {
        weights[i] = sample_plain(FIRST_SPLAT + i);
        total += dot(weights[i], first.units[FIRST_SPLAT + i].channels);
    }
#endif
    if (total == 0.0) {
        weights[0].r = total = 1.0;
    }
    vec3 color = vec3(0.0);
#define ADD_LAYER(i) color += weighed_layer(i, weights[i / 4])
    FOR_EIGHT(ADD_LAYER);
    return color / total;
}
