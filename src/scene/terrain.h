// A terrain as a scene file describes it. Paths are interned and ready to open.
#pragma once

#include "model/published.h"

#include <stdint.h>

enum { TERRAIN_MAX_LAYERS = 8, TERRAIN_MAX_SPLATS = 2 };

typedef struct TerrainLayer {
    const char *texture;
    float tile_size; // metres
} TerrainLayer;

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
