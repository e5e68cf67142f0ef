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

typedef struct TerrainLayer {
    const char *texture;
    const char *normal_map, *height_map; // or NULL
    NormalGreen normal_green;
    bool has_green;  // else the material's counts
    float tile_size; // metres
    bool detile, triplanar;
    LayerRule rule;
} TerrainLayer;

static inline bool layer_has_rule(const TerrainLayer *layer) {
    return layer->rule.has_slope || layer->rule.has_altitude;
}

// Its normal map and its height map, which are read as one image: see mip/relief.h.
static inline bool layer_has_relief(const TerrainLayer *layer) {
    return layer->normal_map || layer->height_map;
}

// `material` is the terrain's, with any options laid over it.
static inline bool layer_detiles(const TerrainLayer *layer, const Material *material) {
    return material->detile_given ? material->detile : layer->detile;
}

static inline NormalGreen layer_green(const TerrainLayer *layer, const Material *material) {
    return layer->has_green ? layer->normal_green : material->normal_green;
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
