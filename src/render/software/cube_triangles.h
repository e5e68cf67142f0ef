// Triangles of many cubes, moved into the world on the CPU and drawn as one plain mesh. A software
// rasteriser runs its whole vertex pipeline anew for each instance, which this avoids.
#pragma once

#include "gpu/ring.h"
#include "render/blocks.h"
#include "render/software/cube_corners.h"

typedef struct PlacedVertex {
    float position[3], uv[2], face;
    uint32_t material;
} PlacedVertex;

// Kept apart, since most programs don't read them.
typedef struct PlacedFrame {
    float normal[3], tangent[4];
} PlacedFrame;

typedef struct CubeTriangles {
    const Mesh *cube;
    VertexArray array;
    uint32_t count;
    // In the ring. `frames` is NULL if they are not wanted.
    PlacedVertex *vertices;
    PlacedFrame *frames;
} CubeTriangles;

CubeTriangles cube_triangles_create(const Mesh *cube);
void cube_triangles_destroy(CubeTriangles *triangles);

// Starts afresh, with room for `count` triangles.
bool cube_triangles_begin(CubeTriangles *triangles, Ring *ring, uint32_t count, bool with_frames,
                          Error *error);
// Adds the triangles whose bits are set in `which`.
void cube_triangles_add(CubeTriangles *triangles, const Instance *instance, uint32_t which,
                        bool inside_out);
// Draws them with the current pipeline.
void cube_triangles_draw(const CubeTriangles *triangles);
