// What `mipwalk info` says of a file.
#pragma once

#include "image/image.h"

typedef enum AlphaUse {
    ALPHA_USE_NONE,        // the format has no alpha
    ALPHA_USE_OPAQUE,      // it is 1 throughout
    ALPHA_USE_CUTOUT,      // it is only 0 or 1
    ALPHA_USE_TRANSLUCENT, // it has values between
    ALPHA_USE_UNKNOWN,     // the blocks are too large to decompress
} AlphaUse;

extern const char *const ALPHA_USE_NAMES[]; // in the enum's order

typedef struct Summary {
    Image image;    // as decoded, but with no pixels
    AlphaUse alpha; // in level 0
    uint64_t
        gpu_bytes; // of every face and layer, in the format and with the mips that are uploaded
} Summary;

// Reads every frame of an animation. `embedded` is the file, if a model holds it, or else NULL.
// Errors name the file. There is nothing to free.
bool summary_load(const char *path, GBytes *embedded, Summary *summary, Error *error);
