// Blends a terrain's layers at a run of spots. shaders/terrain.glsl does the same on the GPU.
#pragma once

#include "terrain/bake_layers.h"
#include "terrain/layer_lookup.h"

typedef struct Blending {
    const BakeLayer *layers;
    uint32_t layer_count;
    const Spots *spots;
    float *shares[TERRAIN_MAX_LAYERS]; // RUN for each layer, which sum to 1 at each spot
    LayerSamples reliefs[TERRAIN_MAX_LAYERS];
    uint32_t with_relief; // a bit for each of those that was read
} Blending;

// The first step: reads the reliefs, whose heights change the shares from those that were painted.
void blend_reliefs(Blending *blending);
// Sets RUN colours to the sum of the layers that have a swatch.
void blend_colors(const Blending *blending, Float4 *colors);
// Writes RUN texels of RGB: the ground's normal under the bumps, in the tangent space of a mesh
// that has the normals `frames` and whose U runs along +X.
void blend_normals(const Blending *blending, float bump_strength, const Spots *frames,
                   uint8_t *rgb);
