// What is to be made of an image file, as plain data: sources, steps and a destination.
// prepare/prepare.h carries a recipe out. Each command starts from defaults of its own.
#pragma once

#include "codec/writable_format.h"
#include "image/matte.h"
#include "material/map_role.h"
#include "mip/roughness.h"
#include "prepare/meaning.h"
#include "prepare/sizing.h"

typedef enum Destination {
    DESTINATION_GPU,    // one layer, with every face, as it is uploaded
    DESTINATION_PIXELS, // every surface that the file has, in a working format
    DESTINATION_FILE,   // ready for image_save
} Destination;

typedef enum Preset { PRESET_NONE, PRESET_DESKTOP, PRESET_MOBILE } Preset;
// Unstated, the alpha of colour is opacity, and any other is data.
typedef enum AlphaMeaning { ALPHA_UNSTATED, ALPHA_IS_OPACITY, ALPHA_IS_DATA } AlphaMeaning;

// Each starts with its enum's second value, and ends with NULL.
extern const char *const PRESET_NAMES[], *const ALPHA_MEANING_NAMES[], *const CHANNEL_NAMES[];

// Where `pack` finds one channel.
typedef struct ChannelSource {
    const char *path; // NULL for `value` throughout
    char letter;      // of a swizzle; 0 for the file's grey
    float value;
} ChannelSource;

enum { RECIPE_MOST_INPUTS = 5 };

typedef struct Recipe {
    // Sources
    const char *paths[CUBE_FACES]; // one; or a sky's six faces; or see `makes_roughness`
    ChannelSource channels[4];
    uint32_t layer, face; // an index, or IMAGE_ALL
    uint32_t level;       // the largest that a file gets
    bool is_studio;       // the built-in sky, whose path only names it
    bool is_packed;       // from `channels`; the path only names it

    // Steps
    Role role;
    int32_t usage; // a Usage, or USAGE_UNSTATED
    ProfileUse profile;
    AlphaMeaning alpha;
    MipFilter mip_filter;
    Wrap wrap_u, wrap_v;
    float keep_coverage; // the alpha cutoff; 0 for none
    bool premultiplied;  // whatever the file says
    bool flip_y;
    bool rebuild_mips; // in place of the file's own levels; see recipe_replaces_mips
    bool pad_edges;
    // The normals become the roughness that goes with them. A second path is a roughness map.
    bool makes_roughness;
    RoughnessSource roughness;
    // The normals and a second path's heights become one image (mip/relief.h); or heights alone do.
    bool makes_relief;
    NormalGreen relief_green;
    Effort effort;
    // NULL to keep the input's as far as a file can. The GPU gets what that format makes of it.
    const WritableFormat *format;

    Destination destination;
    bool surveys_floats; // for pixels, which are never cached
    // For the GPU
    uint32_t sharers;   // how many textures share the memory budget with it; 0 for no limit
    bool decompress;    // even blocks that it could sample
    bool is_copied;     // into an array texture, which ETC2 and EAC cannot safely be
    bool plays;         // an animation is opened, for its other frames
    bool surveys_green; // of a normal map
    bool takes_draft;   // a quick, small version will do for now. The key leaves this out.
    // For a file
    Preset preset; // fills in what the steps leave unstated
    const char *output;
    const char *normal_map;        // whose bumps widen the roughness in the mips, or NULL
    SlotChannel roughness_channel; // SLOT_RGBA for the usual one
    MapRole named;                 // what the file's name says; only a preset asks
    Sizing sizing;
    uint32_t most_levels; // 0 for all
    uint32_t quality;     // as SaveOptions has it
    char swizzle[5];      // of image/swizzle.h, or empty
    Matte matte;          // to take out of its edges
    bool mends_floats;    // that are NaN or infinite
    bool flip_green;
    bool makes_cube;
    bool zstd;
} Recipe;

// Every surface as plain pixels.
Recipe recipe_for_pixels(const char *path);
// `mipwalk convert INPUT OUTPUT` with no options.
Recipe recipe_for_file(const char *input, const char *output);

// Makes it the recipe of a terrain layer's relief. One of the two paths may be NULL.
void recipe_make_relief(Recipe *recipe, const char *normal_map, NormalGreen green,
                        const char *height_map);

static inline bool recipe_replaces_mips(const Recipe *recipe) {
    return recipe->rebuild_mips || recipe->keep_coverage > 0 || recipe->normal_map;
}

// The files that a recipe for a file reads. Returns how many.
size_t recipe_inputs(const Recipe *recipe, const char *inputs[RECIPE_MOST_INPUTS]);

// Equal for equal recipes. Free it with g_free.
char *recipe_key(const Recipe *recipe);
// The `mipwalk convert` command of a recipe for a file, quoted for a shell. Free it with g_free.
char *recipe_command(const Recipe *recipe);
