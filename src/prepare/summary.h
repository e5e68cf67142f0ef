// What `mipwalk info` says of a file.
#pragma once

#include "prepare/recipe.h"

typedef enum AlphaUse {
    ALPHA_USE_NONE,        // the format has no alpha
    ALPHA_USE_OPAQUE,      // it is 1 throughout
    ALPHA_USE_CUTOUT,      // it is only 0 or 1
    ALPHA_USE_TRANSLUCENT, // it has values between
    ALPHA_USE_UNKNOWN,     // the blocks are too large to decompress
} AlphaUse;

extern const char *const ALPHA_USE_NAMES[]; // in the enum's order

typedef struct Summary {
    Image image;        // as decoded, but with no pixels
    AlphaUse alpha;     // in level 0
    uint64_t gpu_bytes; // of every face and layer, with the mips that are uploaded
    // What a preset would make of it, if one was asked about.
    uint64_t preset_bytes;
    PixelFormat preset_format;
} Summary;

// Negative where the preset takes more, as for a file that lacks mips.
static inline int64_t summary_saving(const Summary *summary) {
    return (int64_t)summary->gpu_bytes - (int64_t)summary->preset_bytes;
}

// All but the alpha and the preset's figures.
Summary summary_of(const Image *decoded);
// "srgb" or "linear".
const char *color_space_name(const Image *image);
// Its profile's name, or its colour space, for people. Free it with g_free.
char *summary_colors(const Summary *summary);
// For a working format, of a file that has an alpha channel.
AlphaUse alpha_use_of(const Image *pixels);

// Reads every frame of an animation. `embedded` is the file, if a model holds it, or else NULL.
// Errors name the file. There is nothing to free.
bool summary_load(const char *path, GBytes *embedded, const Listener *listener, Summary *summary,
                  Error *error);

typedef struct FileSummary {
    const char *path;
    Summary summary;
    char *failure; // or NULL
} FileSummary;

// A FileSummary for each of the interned paths, in their order, read on the queue.
GArray *summaries_load(const GPtrArray *paths, Preset preset, const Listener *listener);
