// What is to be made of an image file, as plain data: sources, steps and a destination.
// prepare/prepare.h carries a recipe out. Each command starts from defaults of its own.
#pragma once

#include "codec/writable_format.h"
#include "material/role.h"
#include "mip/roughness.h"
#include "prepare/meaning.h"

typedef enum Destination {
    DESTINATION_GPU,    // one layer, with every face, as it is uploaded
    DESTINATION_PIXELS, // every surface that the file has, in a working format
    DESTINATION_FILE,   // ready for image_save
} Destination;

typedef struct Recipe {
    // Sources
    const char *paths[CUBE_FACES]; // one; or a sky's six faces; or see `makes_roughness`
    bool is_studio;                // the built-in sky, whose path only names it
    uint32_t layer, face;          // an index, or IMAGE_ALL
    uint32_t level;                // the largest that a file gets

    // Steps
    Role role;
    int32_t usage; // a Usage, or USAGE_UNSTATED
    ProfileUse profile;
    bool premultiplied; // whatever the file says
    bool flip_y;
    bool rebuild_mips; // in place of the file's own levels; keep_coverage implies it
    MipFilter mip_filter;
    Wrap wrap_u, wrap_v;
    float keep_coverage; // the alpha cutoff; 0 for none
    bool pad_edges;
    // The normals become the roughness that goes with them. A second path is a roughness map.
    bool makes_roughness;
    RoughnessSource roughness;

    Destination destination;
    // For the GPU
    bool decompress;    // even blocks that it could sample
    bool plays;         // an animation is opened, for its other frames
    bool surveys_green; // of a normal map
    uint32_t sharers;   // how many textures share the memory budget with it; 0 for no limit
    bool takes_draft;   // a quick, small version will do for now. The key leaves this out.
    // For a file
    const char *output;
    const WritableFormat *format; // NULL to keep the input's as far as the file can
    bool zstd;
} Recipe;

// Every surface as plain pixels.
Recipe recipe_for_pixels(const char *path);
// `mipwalk convert INPUT OUTPUT` with no options.
Recipe recipe_for_file(const char *input, const char *output);

static inline bool recipe_replaces_mips(const Recipe *recipe) {
    return recipe->rebuild_mips || recipe->keep_coverage > 0;
}

// Equal for equal recipes. Free it with g_free.
char *recipe_key(const Recipe *recipe);
// The `mipwalk convert` command of a recipe for a file, quoted for a shell. Free it with g_free.
char *recipe_command(const Recipe *recipe);
