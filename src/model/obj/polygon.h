// Cuts a polygon into triangles that cover it and no more, whether it is convex or not.
#pragma once

#include "material/mesh.h"

// `triangles` is a fan from the first corner, and is rewritten if that folds over. False if the
// polygon is over LIMIT_CONCAVE_CORNERS, or would take seconds.
bool polygon_mend_fan(const Vertex *vertices, uint32_t *triangles, uint32_t corner_count);
