// The objects of a pass whose order matters, culled and sorted on the CPU for each viewpoint.
#pragma once

#include "render/triangle_sort.h"

typedef struct DrawList {
    Pass pass;
    bool cull;
    uint32_t *objects; // all of the pass
    uint32_t object_count;
    // Those that the last viewpoint saw, in order.
    DrawKey *keys, *spare_keys; // their items are objects
    uint32_t count;
    TriangleSorter *sorter; // NULL unless it is blended, and some object needs it
} DrawList;

DrawList draw_list_create(const Batches *batches, Pass pass, bool cull);
void draw_list_destroy(DrawList *list);

// Blended objects go far to near, mirrors near to far, stencil writers in the scene's order and
// the others by batch.
void draw_list_collect(DrawList *list, const Batches *batches, const Viewpoint *viewpoint);
// Draws what was collected, neighbours of one surface together.
bool draw_list_draw(const DrawList *list, Batches *batches, const Viewpoint *viewpoint,
                    Error *error);
