// Publishes a terrain as one binary glTF 2.0 file: a mesh and an image for each chunk, and a normal
// map too if the baker adds normals.
#pragma once

#include "terrain/bake.h"

#include <stdio.h>

typedef struct GlbOptions {
    const char *name;      // that its meshes, materials and images start with; UTF-8
    uint32_t jpeg_quality; // 0 for PNG
    float most_error;      // of the simplified mesh, in metres; 0 for the whole grid
} GlbOptions;

// The baker's plan is per chunk. Images go to `stream` as they are baked, so it must be one that
// can seek. Errors don't name the file.
bool glb_write(Baker *baker, const GlbOptions *options, FILE *stream, uint64_t *triangles,
               Error *error);
