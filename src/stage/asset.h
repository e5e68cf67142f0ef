// A texture made from a file, shared by every material and stage that has the same recipe.
#pragma once

#include "gpu/texture.h"
#include "prepare/prepare.h"

typedef struct Asset {
    Recipe recipe;
    uint64_t stamp;    // of its files
    GBytes *embedded;  // its file, when a model holds it; until it is decoded
    Prepared prepared; // its pixels are freed by the upload
    char *failure;     // why it has no textures
    // A cube map that isn't an environment has one texture a face.
    Texture *textures[CUBE_FACES];
    uint32_t texture_count;
} Asset;

Asset *asset_create(const Recipe *recipe, uint64_t stamp, GBytes *embedded);
Asset *asset_ref(Asset *asset);
// The last reference to an uploaded asset must go on the thread that draws.
void asset_unref(Asset *asset);

// The two steps of loading: the first on any thread, the second on the one that draws. Either may
// set `failure`.
void asset_decode(Asset *asset, const Listener *listener);
void asset_upload(Asset *asset, const Listener *listener);

// The one that goes on objects.
static inline const Texture *asset_texture(const Asset *asset) {
    return asset->textures[asset->recipe.face];
}
