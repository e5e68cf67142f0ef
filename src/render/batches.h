// A scene's objects, grouped by the state that they share, and the drawing of one such group.
// This back end decides nothing about order or visibility, and binds only what changed.
#pragma once

#include "render/draw_key.h"
#include "render/geometry.h"
#include "render/surface.h"

// In the order of drawing.
typedef enum Pass {
    PASS_MIRRORS,
    PASS_SOLID, // opaque and cut-out, with no stencil: the bulk, which a Culler draws
    PASS_STENCIL_WRITE,
    PASS_STENCIL_TEST,
    PASS_LINES, // and points, of any material. They write depth, unless it blends.
    PASS_BLENDED,
    PASS_COUNT,
} Pass;

// One indirect command can draw all its objects, and one call all the batches of its surface.
typedef struct Batch {
    Surface *surface;
    MeshForm form;
    FormDraws draws;
    bool sorts_triangles; // its own can hide each other, and blend differently in another order
    uint32_t object_count;
} Batch;

typedef struct Batches {
    const Scene *scene;
    Programs *programs;
    Geometry geometry;
    Surfaces surfaces;
    GArray *list;        // of Batch; those of one surface follow each other
    uint32_t *of_object; // each object's batch
    const Surface *bound;
} Batches;

Batches batches_create(const WorldDesc *desc);
void batches_destroy(Batches *batches);

static inline const Batch *batch_at(const Batches *batches, uint32_t index) {
    return &g_array_index(batches->list, Batch, index);
}

static inline const Batch *batch_of_object(const Batches *batches, uint32_t object) {
    return batch_at(batches, batches->of_object[object]);
}

static inline Instance batches_instance(const Batches *batches, uint32_t index, double time) {
    const Object *object = scene_object(batches->scene, index);
    return (Instance){.transform = object_transform(object, time),
                      .object = index,
                      .material = surface_place(&batches->surfaces, batches->scene, object)->index};
}

// An invisible stencil mask is in two passes: the stencil writers', and later the blended one. So
// is a mesh that has lines as well as triangles.
bool batch_in_pass(const Batch *batch, Pass pass);
// Their indices, in the scene's order. Free them with g_free.
uint32_t *batches_objects_in_pass(const Batches *batches, Pass pass, uint32_t *count);
// The same by batch: each key's order is a batch, and its item an object.
DrawKey *batches_sorted_objects(const Batches *batches, Pass pass, uint32_t *count);
// A MovingObject for each key's item.
Buffer batches_upload_objects(const Batches *batches, const DrawKey *keys, uint32_t count);

// The state that a batch is drawn with in a pass, for the caller to adjust and then use.
Pipeline batch_pipeline(const Batch *batch, const Viewpoint *viewpoint, Pass pass);
// Binds the surface and sets the pipeline, ready for one counted draw. A pipeline with no program
// gets the surface's own.
bool batch_use(Batches *batches, const Batch *batch, const Viewpoint *viewpoint, Pipeline pipeline,
               Error *error);

// Draws the objects that are the keys' items, in their order, with one call for each run of them
// that shares a surface. With `pipeline` NULL, each gets that of its batch in the pass.
bool batches_draw(Batches *batches, const Viewpoint *viewpoint, Pass pass, const Pipeline *pipeline,
                  const DrawKey *keys, uint32_t count, Error *error);
// Draws one object by triangles of the caller's choice, whose indices count as its mesh's do.
bool batches_draw_triangles(Batches *batches, const Viewpoint *viewpoint, Pipeline pipeline,
                            const Instance *instance, Buffer indices, uint32_t count, Error *error);
