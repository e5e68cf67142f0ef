// A texture made from a file, shared by every material and stage that has the same recipe.
#pragma once

#include "render/sky_light.h"
#include "stage/plate.h"
#include "stage/player.h"

typedef struct Asset {
    Recipe recipe;
    uint64_t stamp;               // of its files
    GBytes *embedded[CUBE_FACES]; // each file that a model holds; until it is decoded
    Prepared prepared;            // its pixels are freed by the upload
    uint64_t bytes;               // which those took
    char *failure;                // why it has no textures
    // A cube map that isn't an environment has one texture a face.
    Texture *textures[CUBE_FACES];
    uint32_t texture_count;
    SkyLight *light; // of a sky, once a `pbr` material needs it
    Player *player;  // of an animation, once it is uploaded
    Plate *plate;    // in place of any textures, for a recipe of pixels
} Asset;

Asset *asset_create(const Recipe *recipe, uint64_t stamp, GBytes *const embedded[CUBE_FACES]);
Asset *asset_ref(Asset *asset);
// The last reference to an uploaded asset must go on the thread that draws.
void asset_unref(Asset *asset);

// An empty table from recipe_key to Asset, which owns both.
GHashTable *asset_table_create(void);

// The two steps of loading: the first on any thread, the second on the one that draws. Either may
// set `failure`.
void asset_decode(Asset *asset, const Listener *listener);
void asset_upload(Asset *asset, const Listener *listener);

// On the thread that draws, even while another decodes it.
static inline bool asset_is_ready(const Asset *asset) {
    return asset->texture_count > 0 && !asset->failure;
}

// The one that goes on objects.
static inline const Texture *asset_texture(const Asset *asset) {
    return asset->textures[asset->recipe.face];
}
