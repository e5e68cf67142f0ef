// Blends a terrain's layers at a block of spots. shaders/terrain.glsl does the same on the GPU.
#pragma once

#include "terrain/bake_layers.h"
#include "terrain/layer_lookup.h"

typedef struct Blending {
    const BakeLayer *layers;
    uint32_t layer_count;
    Spots spots;
    float shares[TERRAIN_MAX_LAYERS][SPOTS]; // they sum to 1 at each spot
} Blending;

// The first step: the layers' heights change the shares from those that were painted.
void blend_by_height(Blending *blending);
// Sets SPOTS colours to the sum of the layers that have a swatch.
void blend_colors(const Blending *blending, Float4 *colors);
// Writes SPOTS texels of RGB: the ground's normal under the bumps, in the tangent space of a mesh
// that has the normals `frames` and whose U runs along +X.
void blend_normals(const Blending *blending, float bump_strength, const Spots *frames,
                   uint8_t *rgb);
