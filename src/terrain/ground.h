// A terrain's shape: a grid of heights, which meshes are cut from and rays are cast against.
#pragma once

#include "material/mesh.h"
#include "os/simd.h"
#include "scene/terrain.h"

// A finer heightmap is resampled to about this many cells a side.
enum { GROUND_MAX_CELLS = 1024 };

// Each cell is two triangles, split from its corner at (+X, -Z) to the one at (-X, +Z).
typedef struct Ground {
    float size[2];      // metres along X and Z
    uint32_t chunks[2]; // along X and Z
    uint32_t cells[2];  // a multiple of `chunks`
    float *heights;     // metres at each of the cells' corners, in rows from -Z
    float lowest, highest;
} Ground;

// `heightmap` is in a working format, or NULL for flat ground. Its red channel is read as data,
// and its corner texels lie on the terrain's corners.
bool ground_create(const Terrain *terrain, const Image *heightmap, Ground *ground, Error *error);
void ground_clear(Ground *ground);

static inline bool ground_is_flat(const Ground *ground) {
    return ground->lowest == ground->highest;
}

static inline size_t ground_corner_index(const Ground *ground, uint32_t column, uint32_t row) {
    return (size_t)row * (ground->cells[0] + 1) + column;
}

static inline size_t ground_corner_count(const Ground *ground) {
    return ground_corner_index(ground, 0, ground->cells[1] + 1);
}

// In world space, with uv from 0 to 1 over the whole terrain.
Vertex ground_vertex(const Ground *ground, uint32_t column, uint32_t row);
// For each corner, its normal and then its height. Free them with g_free.
Float4 *ground_corners(const Ground *ground);

// The height of the triangles at (x, z), or at the nearest point of the terrain.
float ground_height(const Ground *ground, float x, float z);

// Where a ray first meets the ground, from either side.
bool ground_pick(const Ground *ground, const float origin[3], const float direction[3],
                 float hit[3]);

// One chunk, in world space, with uv from 0 to 1 over the whole terrain. Neighbours' shared
// vertices are equal to the bit, and stay so when moved by ground_chunk_center and back.
bool ground_chunk_mesh(const Ground *ground, uint32_t column, uint32_t row, Mesh *mesh,
                       Error *error);
void ground_chunk_center(const Ground *ground, uint32_t column, uint32_t row, float center[3]);
