// All that is known of one image before it is decoded.
#pragma once

#include "check/naming.h"
#include "check/policy.h"

typedef struct Dossier {
    const char *path;     // interned
    GHashTable *embedded; // for an image inside a model, that model's images; else NULL
    NameHint name;
    GArray *uses; // of Purpose: the distinct ones that models and scenes have for it; or NULL
    Policy policy;
} Dossier;
