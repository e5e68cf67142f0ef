// What `mipwalk diff` finds.
#pragma once

#include "difference/deviation.h"

typedef struct LevelDifference {
    uint32_t width, height;
    Deviation deviation;
    double ssim;
} LevelDifference;

typedef struct FileDifference {
    uint32_t channels; // of red, green and blue, both have the first so many
    bool has_alpha;    // one of them, at least
    bool is_hdr, as_normals;
    uint32_t level_count;
    LevelDifference levels[IMAGE_MAX_LEVELS];
} FileDifference;

typedef struct DiffOrder {
    const char *paths[2];
    int32_t usage;       // a Usage, or USAGE_UNSTATED
    const char *picture; // where to write the errors of level 0, or NULL
} DiffOrder;

// A file with one level, beside one with more, gets the mips that `convert` would give it.
bool files_compare(const DiffOrder *order, const Listener *listener, FileDifference *difference,
                   Error *error);
