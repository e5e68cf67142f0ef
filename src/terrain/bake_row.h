// A row of a bake in the making, and the maps that are stretched over the terrain, read along it.
#pragma once

#include "terrain/load.h"

// `width` texels from (x, y) of the whole bake.
typedef struct BakeRow {
    int32_t x, y;
    size_t width;
    // A multiple of LANES, of which the last LANES are only for loops to run over into.
    size_t stride;
    float *shares;  // that many for each of TERRAIN_MAX_LAYERS
    Float4 *colors; // that many
} BakeRow;

static inline float *row_shares(const BakeRow *row, size_t layer) {
    return row->shares + layer * row->stride;
}

// Bilinear and clamped, into a stride of `channels` for each of the map's four. `total` is the
// whole bake's size.
void row_sample_map(const BakeRow *row, const Image *map, const uint32_t total[2], float *channels);
// As they are painted. They sum to 1.
void row_find_shares(const BakeRow *row, const TerrainMaps *maps, const uint32_t total[2]);
bool row_shows_layer(const BakeRow *row, size_t layer);
