// One layer at a block of spots: seen from above or from three sides, and tiled or detiled.
// shaders/terrain_layer.glsl and shaders/detile.glsl do the same on the GPU, and say why.
#pragma once

#include "terrain/spots.h"
#include "terrain/swatch.h"

// Gives linear colour; or how far the normal leans in the world; or in the first row, the height.
// Outside the `bundles` it gives the mean. The layer's `detile` must be settled.
void layer_look_up(const TerrainLayer *layer, const Swatch *swatch, const Spots *spots,
                   uint32_t bundles, float found[3][SPOTS]);
