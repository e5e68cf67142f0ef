// Triangles, counter-clockwise from the front.
#pragma once

#include "material/material.h"

typedef struct Vertex {
    float position[3];
    // On a shape (0, 0) is the image's top left; on a model it is as the file has it.
    float uv[2];
    float face; // which sixth of a strip image: 0 to 5 on a cube, 0 elsewhere
    float normal[3];
    // Along +u. w times cross(normal, tangent) points to smaller v.
    float tangent[4];
    float color[4]; // linear
} Vertex;

typedef struct Mesh {
    Vertex *vertices; // g_malloc, like `indices`
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    bool from_model;       // its v runs down or up the image as the material's uv_origin says
    bool endless;          // runs to the horizon, so framing looks only at its middle
    float low[3], high[3]; // the box round its vertices
} Mesh;

// Sets `low` and `high`.
void mesh_measure(Mesh *mesh);
// The middle of that box, and how far it reaches to each side.
void mesh_box(const Mesh *mesh, float center[3], float reach[3]);
void mesh_clear(Mesh *mesh);
