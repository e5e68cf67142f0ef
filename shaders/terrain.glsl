// Tiled layers, weighed by splat maps and by their own heights. Only a layer that has weight at a
// pixel is looked up there. terrain/blend.c does the same on the CPU.
//
// TERRAIN is the number of stacks of colours, and RELIEFS that of reliefs. HEIGHT_LAYERS has a bit
// for each layer with a height map.
#include "terrain_layer.glsl"

layout(binding = UNIT_COLOR_STACKS) uniform sampler2DArray color_stacks[TERRAIN];

// A number for each layer.
#define Eight mat2x4
const Eight ZEROS = Eight(0.0);
const Eight ONES = Eight(vec4(1.0), vec4(1.0));

// 1 for each layer of the set.
Eight ones_for(int layers) {
    return Eight(vec4((ivec4(layers) >> ivec4(0, 1, 2, 3)) & 1), vec4((ivec4(layers) >> ivec4(4, 5, 6, 7)) & 1));
}

float weighed_sum(Eight values, Eight weights) {
    return dot(values[0], weights[0]) + dot(values[1], weights[1]);
}

int layers_with_weight(Eight weights) {
    Eight shown = Eight(vec4(greaterThan(weights[0], vec4(0.0))), vec4(greaterThan(weights[1], vec4(0.0))));
    return int(weighed_sum(shown, Eight(1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0)));
}

// They sum to 1.
Eight painted_shares() {
    Eight weights = ZEROS;
#ifdef SPLATS
    const int FIRST_SPLAT = UNITS - SPLATS;
    for (int i = 0; i < SPLATS; i++) {
        weights[i] = sample_plain(FIRST_SPLAT + i) * first.units[FIRST_SPLAT + i].channels;
    }
#endif
    float total = weighed_sum(weights, ONES);
    return total > 0.0 ? weights / total : ones_for(1);
}

#ifdef RELIEFS
layout(binding = UNIT_RELIEF_STACKS) uniform sampler2DArray relief_stacks[RELIEFS];

struct Reliefs {
    Eight heights; // over the middle
    Eight variances, lean_x, lean_y, lean_z;
};

void read_reliefs(sampler2DArray stack, int layers, Spot spot, inout Reliefs reliefs) {
    if (layers != 0) {
        do {
            int layer = take_first(layers);
            vec3 lean;
            vec4 relief = sample_layer(stack, RELIEF_SHEETS, layer, spot, lean);
            Eight place = ones_for(1 << layer);
            reliefs.heights += place * (clamp(relief.z, 0.0, 1.0) - 0.5);
            reliefs.variances += place * relief.w;
            reliefs.lean_x += place * lean.x;
            reliefs.lean_y += place * lean.y;
            reliefs.lean_z += place * lean.z;
        } while (layers != 0);
    }
}

#ifdef HEIGHT_LAYERS
// The higher layer wins, so sand fills the cracks in rock. Layers without heights meet as painted.
Eight shares_by_height(Eight painted, Reliefs reliefs) {
    float presence = min(4.0 * weighed_sum(painted, ones_for(HEIGHT_LAYERS)), 1.0);
    float power = mix(1.0, WEIGHT_POWER, presence);
    float sharpness = inversesqrt(1.0 + VARIANCE_SOFTENING * weighed_sum(reliefs.variances, painted));
    Eight shares;
    for (int i = 0; i < 2; i++) {
        vec4 doublings = power * log2(max(painted[i], 1e-6)) + HEIGHT_DOUBLINGS * reliefs.heights[i];
        // A layer goes smoothly to nothing where its paint ends, however high it is.
        shares[i] = exp2(sharpness * doublings) * min(painted[i] * 64.0, 1.0);
    }
    float least = LEAST_SHARE * presence * weighed_sum(shares, ONES);
    shares = Eight(max(shares[0] - least, 0.0), max(shares[1] - least, 0.0));
    return presence > 0.0 ? shares / weighed_sum(shares, ONES) : painted;
}
#endif

// In the world, how far the layers' bumps lean the normal. terrain_color sets it.
vec3 terrain_lean = vec3(0.0);
#endif

vec3 weighed_colors(sampler2DArray stack, int layers, Spot spot, Eight shares) {
    vec3 color = vec3(0.0), unused;
    if (layers != 0) {
        do {
            int layer = take_first(layers);
            color += max(sample_layer(stack, COLOR_SHEETS, layer, spot, unused).rgb, 0.0) *
                     weighed_sum(shares, ones_for(1 << layer));
        } while (layers != 0);
    }
    return color;
}

vec3 terrain_color() {
    Spot spot = this_spot();
    Eight painted = painted_shares(), shares = painted;
    int shown = layers_with_weight(shares);
#ifdef RELIEFS
    Reliefs reliefs = Reliefs(ZEROS, ZEROS, ZEROS, ZEROS, ZEROS);
#define READ_RELIEFS(i) if (i < RELIEFS) read_reliefs(relief_stacks[min(i, RELIEFS - 1)], shown & terrain.sheets[RELIEF_SHEETS + i].stack_members, spot, reliefs)
    FOR_EIGHT(READ_RELIEFS);
#ifdef HEIGHT_LAYERS
    shares = shares_by_height(painted, reliefs);
    shown = layers_with_weight(shares);
#endif
    terrain_lean = vec3(weighed_sum(reliefs.lean_x, shares), weighed_sum(reliefs.lean_y, shares),
                        weighed_sum(reliefs.lean_z, shares));
#endif
    vec3 color = vec3(0.0);
#define ADD_COLORS(i) if (i < TERRAIN) color += weighed_colors(color_stacks[min(i, TERRAIN - 1)], shown & terrain.sheets[COLOR_SHEETS + i].stack_members, spot, shares)
    FOR_EIGHT(ADD_COLORS);

    float weight = weighed_sum(painted, ones_for((1 << view.weighed_layer) >> 1));
    return view.weighed_layer == 0 ? color : mix(vec3(0.01, 0.02, 0.08), vec3(1.0, 0.8, 0.2), weight * weight);
}

// The ground's normal under its layers' bumps.
vec3 terrain_normal(vec3 normal) {
#ifdef RELIEFS
    vec3 along = terrain_lean - normal * dot(normal, terrain_lean);
    return normalize(normal * sqrt(max(1.0 - dot(along, along), 0.01)) + along * terrain.bump_strength);
#else
    return normal;
#endif
}
