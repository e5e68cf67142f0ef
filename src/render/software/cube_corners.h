// The corners and triangles of the built-in cube, in the order of its mesh.
#pragma once

#include "os/simd.h"
#include "scene/object.h"

// Bits 0, 1 and 2 of a corner's number say whether the corner is on the + side of X, Y and Z.
enum { CUBE_CORNERS = 8, CUBE_TRIANGLES = 12 };

static const float CORNER_X[CUBE_CORNERS] = {-0.5F, 0.5F, -0.5F, 0.5F, -0.5F, 0.5F, -0.5F, 0.5F};
static const float CORNER_Y[CUBE_CORNERS] = {-0.5F, -0.5F, 0.5F, 0.5F, -0.5F, -0.5F, 0.5F, 0.5F};
static const float CORNER_Z[CUBE_CORNERS] = {-0.5F, -0.5F, -0.5F, -0.5F, 0.5F, 0.5F, 0.5F, 0.5F};

// Two for each face: +X -X +Y -Y +Z -Z.
static const uint8_t TRIANGLE_CORNERS[CUBE_TRIANGLES][3] = {
    {5, 1, 3}, {5, 3, 7}, {0, 4, 6}, {0, 6, 2}, {6, 7, 3}, {6, 3, 2},
    {0, 1, 5}, {0, 5, 4}, {4, 5, 7}, {4, 7, 6}, {1, 0, 2}, {1, 2, 3},
};
