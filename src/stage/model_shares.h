// How the textures of a scene's models share the memory budget. Their sizes are not known before
// they are decoded, so each starts with an equal share. What the small ones leave over then goes to
// those that did not fit.
#pragma once

#include "stage/asset.h"

typedef struct ModelShares {
    uint32_t sharers;   // as in a Recipe, for an image that is not in `larger`
    GHashTable *larger; // from an interned image to its own
} ModelShares;

uint32_t model_shares_find(const ModelShares *shares, const char *image);

// Looks at the assets of the `model_images`, once they are decoded. Returns whether one of them has
// been given room for another level, and so has a new recipe.
bool model_shares_widen(ModelShares *shares, GHashTable *assets, GHashTable *model_images);
