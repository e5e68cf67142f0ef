// Each layer's share of a point, as splat maps hold it. Images come in arrays of
// TERRAIN_MAX_SPLATS.
#pragma once

#include "scene/terrain.h"
#include "terrain/texels.h"

// They sum to 1 over the terrain's layers.
typedef struct Shares {
    float of[TERRAIN_MAX_LAYERS];
} Shares;

// At the middle of a texel of `grid`, which lies over the terrain as the maps do, at any size.
Shares shares_at(const Terrain *terrain, const Image *splats, const Image *grid, uint32_t x,
                 uint32_t y);

// Into a texel of the splat map `index`. Channels that weigh no layer keep their values. Returns
// whether the texel changed.
bool shares_store(const Shares *shares, const Terrain *terrain, uint32_t index, Image *splat,
                  uint32_t x, uint32_t y);

// Metres along X (axis 0) or Z to the middle of a column or row of `extent` over the terrain.
static inline double texel_metres(const Terrain *terrain, size_t axis, uint32_t texel,
                                  uint32_t extent) {
    return ((texel + 0.5) / extent - 0.5) * terrain->size[axis];
}
