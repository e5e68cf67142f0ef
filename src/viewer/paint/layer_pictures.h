// Thumbnails of a terrain's layers, made in the background.
#pragma once

#include "gpu/texture.h"
#include "os/errand.h"
#include "scene/terrain.h"

// Zeroed at first.
typedef struct LayerPictures {
    Texture *textures[TERRAIN_MAX_LAYERS]; // NULL until they come, and for a file that fails
    bool are_current;                      // the owner clears it when the files may have changed
    Errand errand;
    // The errand's own.
    const char *paths[TERRAIN_MAX_LAYERS];
    Image images[TERRAIN_MAX_LAYERS];
} LayerPictures;

// Takes what has come, and asks for what is wanted. Never waits.
void layer_pictures_update(LayerPictures *pictures, const Terrain *terrain);
void layer_pictures_clear(LayerPictures *pictures);
