// From an image file to the pixels that are uploaded. Safe on several threads at once.
#pragma once

#include "material/role.h"
#include "mip/chain.h"

// Everything that a texture's pixels depend on, apart from its file's contents.
typedef struct Recipe {
    const char *paths[CUBE_FACES]; // interned; only an environment has more than the first
    Role role;
    int32_t usage; // a Usage, or negative for what the file says
    uint32_t layer, face;
    MipFilter mip_filter;
    Wrap wrap_u, wrap_v;
    float keep_coverage;
    bool rebuild_mips, pad_edges, premultiplied, decompress;
    uint32_t sharers; // how many textures share the memory budget with it; 0 for no limit
} Recipe;

// Equal for equal recipes. Free it with g_free.
char *recipe_key(const Recipe *recipe);

typedef struct Prepared {
    Image image; // one layer, with every face
    bool driver_mips, translucent;
    bool reduced; // its largest levels were dropped to keep within its share
} Prepared;

// `embedded` is the file's bytes when a model holds them, else NULL. Errors name the file, and
// leave nothing to free.
bool recipe_prepare(const Recipe *recipe, GBytes *embedded, const Listener *listener,
                    Prepared *prepared, Error *error);
