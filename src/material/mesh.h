// Triangles, counter-clockwise from the front. A model may have lines and points too.
#pragma once

#include "material/material.h"

typedef struct Vertex {
    float position[3];
    // On a shape (0, 0) is the image's top left; a model keeps the UVs of its file.
    float uv[2];
    float face;      // which sixth of a strip image: 0 to 5 on a cube, 0 elsewhere
    float normal[3]; // zero where a model has none: its triangles are then flat
    // Along +u. w times cross(normal, tangent) points to smaller v. Zero where a model has none.
    float tangent[4];
} Vertex;

// What only some meshes have for each vertex, and only some materials read.
typedef enum MeshStream {
    STREAM_COLORS,     // linear RGBA; white where a mesh has none
    STREAM_SECOND_UVS, // the first set where a mesh has no second
    STREAM_COUNT,
} MeshStream;

// How many floats a vertex has in the stream.
static inline uint32_t stream_floats(MeshStream stream) {
    return stream == STREAM_COLORS ? 4 : 2;
}

typedef enum Topology {
    TOPOLOGY_TRIANGLES,
    TOPOLOGY_LINES,
    TOPOLOGY_POINTS,
    TOPOLOGY_COUNT,
} Topology;

// How many indices make one triangle, line or point.
static inline uint32_t topology_corners(Topology topology) {
    return 3 - (uint32_t)topology;
}

typedef struct Mesh {
    Vertex *vertices;             // g_malloc, like `streams` and `indices`
    float *streams[STREAM_COUNT]; // NULL for each that the mesh lacks
    uint32_t *indices;            // those of the triangles, then of the lines, then of the points
    uint32_t vertex_count, index_counts[TOPOLOGY_COUNT];
    bool lacks_normals;    // some or all of its vertices did, when it was read
    bool lacks_tangents;   // the same, until its triangles are given theirs
    bool from_model;       // its v runs down or up the image as the material's uv_origin says
    bool endless;          // runs to the horizon, so framing looks only at its middle
    float low[3], high[3]; // the box round its vertices
} Mesh;

// Where that topology's indices start. With TOPOLOGY_COUNT, how many there are in all.
uint32_t mesh_first_index(const Mesh *mesh, Topology topology);
// Sets `low`, `high`, `lacks_normals` and `lacks_tangents`.
void mesh_measure(Mesh *mesh);
// The middle of that box, and the distance from there to each side.
void mesh_box(const Mesh *mesh, float center[3], float reach[3]);
// Of the triangle whose indices start at `first`. Its length is twice the area.
void mesh_face_normal(const Mesh *mesh, uint32_t first, float normal[3]);
// Whether no triangle can hide another that faces the same way. A large mesh is not tested.
bool mesh_is_small_and_convex(const Mesh *mesh);
// Writes a stream's values for every vertex, or what stands in for a stream that the mesh lacks.
void mesh_copy_stream(const Mesh *mesh, MeshStream stream, float *values);
void mesh_clear(Mesh *mesh);
