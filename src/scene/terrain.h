// A terrain as a scene file describes it. Paths are interned and ready to open.
#pragma once

#include "material/material.h"
#include "model/published.h"

enum { TERRAIN_MAX_LAYERS = 8, TERRAIN_MAX_SPLATS = 2 };

// Where auto-paint puts a layer. Each range is its least and its most.
typedef struct LayerRule {
    bool has_slope, has_altitude;
    float slope[2];    // degrees
    float altitude[2]; // metres
} LayerRule;

static inline bool rule_is_given(const LayerRule *rule) {
    return rule->has_slope || rule->has_altitude;
}

typedef struct TerrainLayer {
    const char *texture;
    const char *normal_map, *height_map; // or NULL
    NormalGreen normal_green;
    bool has_green;  // else the material's counts
    float tile_size; // metres
    bool detile, triplanar;
    LayerRule rule;
} TerrainLayer;

// Its normal map and its height map, which are read as one image: see mip/relief.h.
static inline bool layer_has_relief(const TerrainLayer *layer) {
    return layer->normal_map || layer->height_map;
}

// The layer with `detile` and `normal_green` as they hold under the terrain's material, over which
// any options have been laid.
static inline TerrainLayer layer_settled(const TerrainLayer *layer, const Material *material) {
    TerrainLayer settled = *layer;
    settled.detile = material->detile_given ? material->detile : layer->detile;
    settled.normal_green = layer->has_green ? layer->normal_green : material->normal_green;
    return settled;
}

typedef struct Terrain {
    float size[2]; // metres along X and Z
    uint32_t chunks[2];
    const char *heightmap; // NULL for flat
    float height;          // metres at white
    TerrainLayer layers[TERRAIN_MAX_LAYERS];
    uint32_t layer_count; // 0: the scene has no terrain
    const char *splats[TERRAIN_MAX_SPLATS];
    uint32_t splat_count;
    uint32_t material; // the scene's material for its chunks, which has `terrain` set
} Terrain;
