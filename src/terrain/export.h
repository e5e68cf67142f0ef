// A bake, into a file.
#pragma once

#include "terrain/bake.h"

typedef enum BakeKind { BAKE_PNG, BAKE_DDS, BAKE_KTX2, BAKE_GLB } BakeKind;

typedef struct BakeOutput {
    const char *path;
    BakeKind kind;
    PixelFormat format;    // DDS and KTX 2
    bool zstd;             // KTX 2
    uint32_t jpeg_quality; // GLB; 0 for PNG
    float most_error;      // GLB: of its simplified mesh, in metres; 0 for the whole grid
} BakeOutput;

// From the path's extension, in any letter case.
bool bake_kind_for_path(const char *path, BakeKind *kind, Error *error);

// Whether the colour comes with normal maps: in a lit GLB, for the layers' bumps or the relief that
// simplifying takes from the mesh.
bool bake_adds_normals(const BakeOutput *output, const Material *material);

// Replaces the file atomically. Errors name it. Sets `triangles` for a GLB.
bool bake_export(Baker *baker, const BakeOutput *output, uint64_t *triangles, Error *error);
