// Finds on the CPU which solid objects may show, and of a cube which triangles.
//
// Objects are visited from near to far. Each opaque cube that shows is drawn into a one-bit mask
// once the visit has passed its far side, and whatever then lies wholly under the mask is dropped.
// Every test errs towards drawing, so no pixel changes. Threads take a band of the frame each.
#pragma once

#include "render/software/depth_order.h"

typedef struct Band Band;

typedef struct Occlusion {
    const Batches *batches;
    Band *bands;
    uint32_t band_count;
    // The result, for each candidate of the depth order: a bit for each triangle that may show of a
    // cube that is drawn loose, else 1 if any part may.
    _Atomic uint16_t *shown;
} Occlusion;

// Loose triangles carry no optional stream and no object number.
static inline bool batch_drawn_loose(const Batch *batch, const Viewpoint *viewpoint) {
    const Finish *finish = &batch->surface->finish;
    bool is_plain_cube = batch->form.mesh == SHAPE_CUBE && finish->material->cull == CULL_BACK;
    for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
        is_plain_cube &= !finish->reads_stream[stream];
    }
    return is_plain_cube && viewpoint->effect != EFFECT_PROBE;
}

Occlusion occlusion_create(const Batches *batches, uint32_t object_count);
void occlusion_destroy(Occlusion *occlusion);
void occlusion_update(Occlusion *occlusion, const DepthOrder *order, const Viewpoint *viewpoint,
                      const ScreenSpace *screen);
