// The tangents that normal maps are baked against.
#pragma once

#include "material/mesh.h"

// Gives each triangle's corner that lacks a tangent the one that MikkTSpace defines, for the UVs
// that `slot` is read by. One that lacks a normal first gets its triangle's. Vertices are split
// where their corners disagree.
bool mesh_make_tangents(Mesh *mesh, const Slot *slot, Error *error);
