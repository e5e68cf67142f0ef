// The faces of many cubes, moved into the world on the CPU and drawn as one plain mesh. A software
// rasteriser runs its whole vertex pipeline anew for each instance, which this avoids.
#pragma once

#include "render/geometry.h"

typedef struct FaceVertex {
    float position[3], uv[2], face;
} FaceVertex;

// Kept apart, since most programs don't read them.
typedef struct FaceFrame {
    float normal[3], tangent[4];
} FaceFrame;

typedef struct CubeFaces {
    const Mesh *cube;
    uint32_t count, capacity;
    FaceVertex *vertices;
    FaceFrame *frames;
    Buffer vertex_buffer, frame_buffer, indices;
    VertexArray array;
} CubeFaces;

CubeFaces cube_faces_create(const Mesh *cube, uint32_t cube_count);
void cube_faces_destroy(CubeFaces *faces);

static inline bool cube_faces_full(const CubeFaces *faces) {
    return faces->count + CUBE_FACES > faces->capacity;
}

// Adds the faces whose bits are set in `which`.
void cube_faces_add(CubeFaces *faces, const Transform *transform, uint32_t which, bool with_frames);
// Draws them with the current pipeline, and starts afresh.
void cube_faces_draw(CubeFaces *faces, bool with_frames);
