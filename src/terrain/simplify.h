// A terrain's chunks with no more triangles than their shape needs.
#pragma once

#include "terrain/ground.h"

typedef struct SimpleGround {
    Mesh *chunks; // in rows from -Z; their vertices are some of those of ground_chunk_mesh
    uint32_t chunk_count;
    Float4 *corners; // as ground_corners gives them, but on these triangles
} SimpleGround;

// No corner of the ground's grid lies more than `most_error` metres over or under the result.
// Neighbours have the same vertices along the edge that they share, so there are no cracks.
SimpleGround ground_simplify(const Ground *ground, float most_error);
void simple_ground_clear(SimpleGround *simple);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SimpleGround, simple_ground_clear)
