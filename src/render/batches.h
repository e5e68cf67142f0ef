// A scene's objects, grouped by the state that they share, and the drawing of one such group.
// This is the back end: it draws what it is told to, and binds only what changed.
#pragma once

#include "render/geometry.h"
#include "render/surface.h"

// In the order that a view draws them.
typedef enum Pass {
    PASS_MIRRORS,
    PASS_SOLID, // opaque and cut-out, with no stencil: the bulk, which a Culler draws
    PASS_STENCIL_WRITE,
    PASS_STENCIL_TEST,
    PASS_BLENDED,
    PASS_COUNT,
} Pass;

typedef struct Batch {
    Surface *surface;
    uint32_t mesh;
    bool inside_out; // a negative scale turns the winding round
    uint32_t object_count;
} Batch;

typedef struct Batches {
    const Scene *scene;
    Programs *programs;
    Geometry geometry;
    GPtrArray *surfaces;
    GArray *list;        // of Batch
    uint32_t *of_object; // each object's batch
    const Surface *bound;
} Batches;

Batches batches_create(const WorldDesc *desc);
void batches_destroy(Batches *batches);

static inline const Batch *batch_at(const Batches *batches, uint32_t index) {
    return &g_array_index(batches->list, Batch, index);
}

static inline bool batch_is_flat(const Batch *batch) {
    return batch->mesh == SHAPE_QUAD || batch->mesh == SHAPE_PLANE;
}

// An invisible stencil mask is in two passes: it writes early, and blends in its turn.
bool batch_in_pass(const Batch *batch, Pass pass);
// Their indices, in the scene's order. Free them with g_free.
uint32_t *batches_objects_in_pass(const Batches *batches, Pass pass, uint32_t *count);

// The state that a batch is drawn with in a pass, for the caller to adjust and then use.
Pipeline batch_pipeline(const Batch *batch, const View *view, Pass pass);
// Picks the program, binds the surface and sets the pipeline, ready for one counted draw.
bool batch_use(Batches *batches, const Batch *batch, const View *view, Pipeline pipeline,
               bool world_space, Error *error);

// Uses the batch and draws `count` of the current instances, from `first`.
bool batch_draw(Batches *batches, const Batch *batch, const View *view, Pipeline pipeline,
                uint32_t first, uint32_t count, Error *error);
