// The glTF document of a published terrain.
#pragma once

#include "terrain/ground.h"

// Where something lies in the binary part of the file.
typedef struct GlbSpan {
    uint64_t offset, size;
} GlbSpan;

typedef struct GlbVertex {
    float position[3], normal[3], uv[2];
} GlbVertex;

typedef struct GlbChunk {
    GlbSpan indices; // 32 bits each
    GlbSpan vertices, image;
    GlbSpan tangents, normal_map;
    float low[3], high[3];
} GlbChunk;

typedef struct GlbContents {
    const char *name;
    const Ground *ground;
    const Material *material;
    bool jpeg, has_normal_maps;
    bool shares_indices; // the first chunk's serve them all
    GlbChunk *chunks;    // in rows from -Z
    uint64_t binary_size;
} GlbContents;

// Free it with g_free.
char *glb_json(const GlbContents *contents);
