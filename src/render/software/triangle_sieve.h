// Drops those triangles of a large model that face away or fall between pixels. A software
// rasteriser shades and sets up each one on a single thread, while this uses all cores.
// Every test errs towards drawing, so no pixel changes.
#pragma once

#include "render/batches.h"

// Room that is kept from frame to frame. Zeroed, it has none yet.
typedef struct TriangleSieve {
    vec2 *pixels; // of each vertex
    uint32_t *indices, *kept_counts;
    size_t vertex_room, index_room;
} TriangleSieve;

void triangle_sieve_destroy(TriangleSieve *sieve);

// Not under MSAA, whose samples lie all over the pixel: too few triangles would be dropped to pay.
bool batch_is_sieved(const Batches *batches, const Batch *batch, const Viewpoint *viewpoint);
// Draws a solid object of such a batch.
bool triangle_sieve_draw(TriangleSieve *sieve, Batches *batches, const Viewpoint *viewpoint,
                         uint32_t object, Error *error);
