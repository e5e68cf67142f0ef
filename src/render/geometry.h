// All of a scene's meshes in one vertex buffer and one index buffer.
#pragma once

#include "gpu/pipeline.h"
#include "scene/scene.h"

// What a draw reads for each copy of its mesh. Matches Instance in shaders/cull.comp.
typedef struct Instance {
    Transform transform;
    uint32_t object;
} Instance;

typedef struct Geometry {
    Buffer vertices, indices;
    VertexArray array;
    DrawCommand *meshes; // for each, a draw of no instances yet
    Buffer streamed;     // instances that the CPU made
} Geometry;

Geometry geometry_create(const Scene *scene);
void geometry_destroy(Geometry *geometry);

// Both set where the next draws find their instances.
void geometry_use_instances(const Geometry *geometry, Buffer instances);
void geometry_stream_instances(Geometry *geometry, const Instance *instances, size_t count);
