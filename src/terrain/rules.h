// Auto-paint: where the layers' ranges of slope and altitude put them. Each edge of a range is
// soft, and wanders with noise that is the same every time.
#pragma once

#include "terrain/load.h"
#include "terrain/shares.h"

typedef struct Rules {
    LayerRule of[TERRAIN_MAX_LAYERS];
} Rules;

// Those that the scene gives.
Rules rules_of(const Terrain *terrain);
bool terrain_has_rules(const Terrain *terrain);

// In degrees, over 1/128 of the terrain, so that the steps of an 8-bit heightmap are no cliffs.
float ground_slope(const Ground *ground, float x, float z);

// From 0 to 1, how far a layer belongs at (x, z): by its own rule; or with none, for the first
// layer as far as the others leave room, and for any other everywhere.
float rules_allow(const Rules *rules, const TerrainMaps *maps, uint32_t layer, float x, float z);

// Writes the maps' splat maps. Later layers win, and the first takes what is left. Any other layer
// with no rule, such as a road, keeps the share that it has in `before`, unless that is NULL.
void rules_paint(const Rules *rules, TerrainMaps *maps, const Image *before);
