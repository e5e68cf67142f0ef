// Starts a terrain from nothing, or from a heightmap.
#pragma once

#include "terrain/load.h"

typedef struct NewTerrain {
    const char *path;      // of the scene file
    const char *heightmap; // NULL for flat ground
    bool auto_paints;      // by guessed rules; else the first layer shows everywhere
    int32_t detile;        // UNSET to have it on a landscape's layers, but for paving
    TerrainLayer layers[TERRAIN_MAX_LAYERS]; // their images alone
    uint32_t layer_count;
    const Listener *listener;
} NewTerrain;

// Fails unless that is a free name for a scene file.
bool terrain_check_name(const char *path, Error *error);

// Writes the scene file, and beside it the splat maps. Fails, and leaves nothing behind, if one of
// those files exists or an image cannot be read. Paths are stored relative to the scene.
bool terrain_create(const NewTerrain *wanted, Error *error);
