// Starts a terrain from nothing.
#pragma once

#include "terrain/load.h"

// Writes the scene file `path`, for a flat terrain with the given layer images, and beside it the
// splat maps, which show the first layer everywhere. Fails, and leaves nothing behind, if one of
// those files exists or a layer is not a readable image. Paths are stored relative to the scene.
bool terrain_create(const char *path, const char *const *layers, size_t layer_count, Error *error);
