// One layer at a run of spots: seen from above or from three sides, and tiled or detiled.
// shaders/terrain_layer.glsl and shaders/detile.glsl do the same on the GPU, and say why.
#pragma once

#include "terrain/spots.h"
#include "terrain/swatch.h"

typedef struct LayerSamples {
    float channels[4][RUN]; // linear colour; or a relief's X, Y, height and variance
    float lean[3][RUN];     // of a relief's normal, in the world
} LayerSamples;

// The layer's `detile` must be settled.
void layer_look_up(const TerrainLayer *layer, const Swatch *swatch, const Spots *spots,
                   LayerSamples *samples);
