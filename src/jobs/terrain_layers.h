// The layers that a command line names for a new terrain.
#pragma once

#include "terrain/create.h"

// An image is a layer. A folder gives one for each texture set in it, with the set's normal map and
// height map; the terrain's listener hears of the files that are left out.
bool new_terrain_find_layers(NewTerrain *terrain, const char *const *paths, size_t count,
                             Error *error);
