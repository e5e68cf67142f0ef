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
} BakeOutput;

// From the path's extension, in any letter case.
bool bake_kind_for_path(const char *path, BakeKind *kind, Error *error);

// Replaces the file atomically. Errors name it.
bool bake_export(Baker *baker, const BakeOutput *output, Error *error);
