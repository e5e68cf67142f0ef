// Triangles of many cubes, moved into the world on the CPU and drawn as one plain mesh. A software
// rasteriser runs its whole vertex pipeline anew for each instance, which this avoids.
#pragma once

#include "render/cube_corners.h"
#include "render/geometry.h"

typedef struct PlacedVertex {
    float position[3], uv[2], face;
} PlacedVertex;

// Kept apart, since most programs don't read them.
typedef struct PlacedFrame {
    float normal[3], tangent[4];
} PlacedFrame;

typedef struct CubeTriangles {
    const Mesh *cube;
    uint32_t count, capacity;
    PlacedVertex *vertices;
    PlacedFrame *frames;
    Buffer vertex_buffer, frame_buffer;
    VertexArray array;
} CubeTriangles;

CubeTriangles cube_triangles_create(const Mesh *cube, uint32_t cube_count);
void cube_triangles_destroy(CubeTriangles *triangles);

static inline bool cube_triangles_full(const CubeTriangles *triangles) {
    return triangles->count + CUBE_TRIANGLES > triangles->capacity;
}

// Adds the triangles whose bits are set in `which`.
void cube_triangles_add(CubeTriangles *triangles, const Transform *transform, uint32_t which,
                        bool with_frames);
// Draws them with the current pipeline, and starts afresh.
void cube_triangles_draw(CubeTriangles *triangles, bool with_frames);
