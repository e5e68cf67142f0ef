// Finds faults in one texture: a dossier in, an assessment out. Safe on several threads at once.
#pragma once

#include "check/dossier.h"

typedef struct Assessment {
    GArray *findings; // of Finding, with at most one for each rule
    TextureRole role; // for its first use
    RoleSource role_source;
    Extent size;
    uint64_t file_bytes, gpu_bytes;
    bool is_translucent;
    uint64_t digest; // equal for equal texels in level 0
} Assessment;

// Errors name the file, and leave nothing to free. Else the caller unrefs the findings.
bool check_texture(const Dossier *dossier, const Listener *listener, Assessment *assessment,
                   Error *error);
