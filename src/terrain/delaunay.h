// A Delaunay triangulation of a rectangle, to which points with whole coordinates are added. Its
// tests are exact for sides up to 16384.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define NO_TRIANGLE UINT32_MAX

typedef struct GridPoint {
    int32_t x, y;
} GridPoint;

typedef struct GridTriangle {
    uint32_t corners[3];    // in the order that makes grid_area positive
    uint32_t neighbours[3]; // over the edge from each corner to the next, or NO_TRIANGLE
    bool is_doomed;         // only while a point is added
} GridTriangle;

typedef struct Delaunay {
    GArray *points, *triangles;
    GArray *changed; // of uint32_t: the triangles that the last call made
    GArray *rim;     // scratch
} Delaunay;

// Two triangles, from (0, 0) to `far`.
Delaunay delaunay_create(GridPoint far);
void delaunay_clear(Delaunay *mesh);

// The point lies in or on an edge of that triangle, and is none of its corners.
void delaunay_add(Delaunay *mesh, uint32_t triangle, GridPoint point);

static inline GridTriangle *delaunay_triangle(const Delaunay *mesh, uint32_t index) {
    return &g_array_index(mesh->triangles, GridTriangle, index);
}

static inline GridPoint delaunay_point(const Delaunay *mesh, uint32_t index) {
    return g_array_index(mesh->points, GridPoint, index);
}

// Twice the triangle's, with a sign.
static inline int64_t grid_area(GridPoint a, GridPoint b, GridPoint c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}
