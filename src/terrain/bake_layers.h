// A terrain's layers, read and filtered for one bake.
#pragma once

#include "terrain/plan.h"
#include "terrain/swatch.h"

// What the bake needs of them.
typedef struct LayerNeeds {
    bool colors, normals;
} LayerNeeds;

typedef struct BakeLayer {
    TerrainLayer layer; // with `detile` and `normal_green` settled
    uint32_t sides[2];  // of its colour's file; or in a bake of normals alone, of its relief
    // The colour is in one of these two, if it is needed: the tile if it lies plainly.
    Tile tile;
    Swatch color;
    Swatch heights, normals; // where it has them, and the normals are needed
} BakeLayer;

// Fills a zeroed layer for each of the terrain's, on all cores. Clear them even after a failure.
bool bake_layers_load(const Terrain *terrain, const Material *material, const BakePlan *plan,
                      LayerNeeds needs, const Listener *listener, BakeLayer *layers, Error *error);
void bake_layer_clear(BakeLayer *layer);
