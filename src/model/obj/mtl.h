// An OBJ model's materials, from its MTL files.
#pragma once

#include "model/import.h"

typedef struct MtlMaterial {
    Material material;
    bool has_color;    // a `Kd`
    const char *bump;  // an image that may hold heights or normals, or NULL
    const char *doubt; // about how its opacity was read, or NULL
} MtlMaterial;

// As a `newmtl` with no statements leaves it.
MtlMaterial mtl_default(const char *name);

// Adds the file's materials to an array of MtlMaterial. Errors name the file.
bool mtl_read(Import *import, const char *path, GArray *materials, Error *error);
