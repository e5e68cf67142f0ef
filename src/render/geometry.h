// The meshes that a scene draws, in one vertex buffer and one index buffer.
#pragma once

#include "gpu/pipeline.h"
#include "scene/scene.h"

// A mesh in a form that needs no state of its own, so that any of them can share a draw call.
typedef struct MeshForm {
    uint32_t mesh;
    bool inside_out; // wound the other way, for an object that a negative scale mirrors
    // Its back faces as front faces, and then its front faces: glass needs them in that order.
    bool both_sides;
} MeshForm;

typedef struct Geometry {
    Buffer vertices, indices;
    Buffer streams[STREAM_COUNT]; // zeroed for those that no material reads
    VertexArray array;
} Geometry;

// Where a form lies in the buffers.
typedef struct FormDraws {
    DrawCommand of[TOPOLOGY_COUNT];      // of no instances yet
    uint32_t first_vertex, vertex_count; // of its front, for indices of the caller's own
} FormDraws;

// Sets `draws` for each of `forms`, which may repeat. `streams` says which of the optional ones to
// upload.
Geometry geometry_create(const Scene *scene, const MeshForm *forms, uint32_t count,
                         const bool streams[STREAM_COUNT], FormDraws *draws);
void geometry_destroy(Geometry *geometry);

// Sets where the next draws find their Instances.
void geometry_use_instances(const Geometry *geometry, Buffer instances);
