// A model as assimp reads it.
#pragma once

#include "material/mesh.h"

#include <assimp/scene.h>

typedef struct Import {
    const struct aiScene *model;
    const char *path; // interned
    bool is_obj;      // else glTF
} Import;

// Adds each file that was read to `sources`. Errors name the file.
bool import_open(Import *import, const char *path, GPtrArray *sources, const Listener *listener,
                 Error *error);
void import_close(Import *import);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_close)
