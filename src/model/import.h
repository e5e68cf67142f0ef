// A model as assimp reads it.
#pragma once

#include "material/mesh.h"
#include "os/trail.h"

#include <assimp/scene.h>

typedef struct Import {
    const struct aiScene *model;
    const char *path; // interned
    bool is_obj;      // else glTF
    Trail *trail;     // may be NULL
} Import;

// Errors name the file.
bool import_open(Import *import, const char *path, Trail *trail, const Listener *listener,
                 Error *error);
void import_close(Import *import);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_close)
