// The one place that decides what an image's texels mean.
#pragma once

#include "image/image.h"
#include "material/role.h"

enum { USAGE_UNSTATED = -1 };

// What the caller knows and allows to count, the strongest first. What the file says comes last.
typedef struct Evidence {
    Role role;
    int32_t stated_usage;    // the user's word: a Usage, or USAGE_UNSTATED
    bool looks_like_normals; // by its content; only `check` looks
    bool rules_out_color;    // the work does, as a format of one or two channels would
} Evidence;

// Sets the usage and the colour space, and drops an alpha that the role ignores. Changes no texel.
void meaning_settle(Image *image, Evidence evidence);
