// Draws the triangles of a blended object from far to near, as the objects themselves are drawn.
#pragma once

#include "render/batches.h"

typedef struct TriangleSorter TriangleSorter;

// NULL if no batch needs one. It keeps its own copy of their triangles.
TriangleSorter *triangle_sorter_create(const Batches *batches);
void triangle_sorter_destroy(TriangleSorter *sorter);

// As batches_draw for PASS_BLENDED. The nearest objects are sorted, up to a limit for the frame.
bool triangle_sorter_draw(TriangleSorter *sorter, Batches *batches, const Viewpoint *viewpoint,
                          const DrawKey *keys, uint32_t count, Error *error);
