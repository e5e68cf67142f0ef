// Culling for software rasterisers. Objects are visited from near to far; each opaque cube that
// shows is drawn into a one-bit mask once the visit has passed its far side, and whatever then lies
// wholly under the mask is dropped. Every test errs towards drawing, so no pixel changes.
#include "render/culler.h"

#include "gpu/context.h"
#include "render/cube_faces.h"
#include "render/cube_outline.h"
#include "render/depth_order.h"
#include "render/features.h"

enum {
    NONE = 0, // ends a list of survivors, which are numbered from 1
    MOST_INSTANCES = 16384,
    // llvmpipe's other threads rasterise only what was flushed, and would wait for the frame's end.
    FLUSH_AFTER_TRIANGLES = 6000,
};

typedef struct Survivor {
    Instance instance;
    uint32_t faces;
    uint32_t next_in_batch, next_occluder;
} Survivor;

typedef struct BatchList {
    uint32_t first, last;
    bool as_faces, occludes;
} BatchList;

typedef struct CpuCuller {
    Culler culler;
    Batches *batches;
    DepthOrder *order;
    CoverageMask mask;
    Survivor *survivors;
    uint32_t survivor_count;
    BatchList *lists;                     // one a batch, near to far
    uint32_t occluders[DEPTH_SLICES + 1]; // by the first slice that lies wholly behind them
    CubeFaces faces;
    Instance *instances;
    uint32_t unflushed_triangles;
} CpuCuller;

static void start_lists(CpuCuller *self, const View *view) {
    self->survivor_count = 0;
    memset(self->occluders, 0, sizeof self->occluders);
    for (uint32_t i = 0; i < self->batches->list->len; i++) {
        const Batch *batch = batch_at(self->batches, i);
        const Material *material = batch->surface->material;
        // Loose faces carry no colours and no object numbers.
        const bool as_faces = batch->mesh == SHAPE_CUBE && material->cull == CULL_BACK &&
                              !material->vertex_colors && view->look != LOOK_PROBE;
        self->lists[i] = (BatchList){.as_faces = as_faces,
                                     .occludes = as_faces && batch->surface->blend == BLEND_OPAQUE};
    }
}

// A cube that the mirror's plane cuts open hides nothing.
static bool is_whole(const Transform *transform, const View *view) {
    const float *plane = view->planes[PLANE_MIRROR];
    vec4 along = {0, 0, 0, plane[3]};
    for (size_t row = 0; row < 3; row++) {
        for (size_t i = 0; i < 4; i++) {
            along[i] += plane[row] * transform->rows[row][i];
        }
    }
    return along[3] > 0.51F * (fabsf(along[0]) + fabsf(along[1]) + fabsf(along[2]));
}

static void consider(CpuCuller *self, const View *view, const ScreenSpace *screen, uint32_t object,
                     uint32_t slice) {
    const uint32_t number = self->survivor_count + 1;
    Survivor *survivor = &self->survivors[number];
    const Object *moving = scene_object(self->batches->scene, object);
    *survivor = (Survivor){.instance = {object_transform(moving, view->frame->time), object}};
    BatchList *list = &self->lists[self->batches->of_object[object]];
    if (list->as_faces) {
        CubeOutline outline;
        cube_outline(&survivor->instance.transform, view, screen, &outline);
        survivor->faces = cube_visible_faces(&outline, screen, &self->mask);
        if (!survivor->faces) {
            return;
        }
        if (list->occludes && outline.projected && is_whole(&survivor->instance.transform, view)) {
            const uint32_t behind =
                MAX(depth_slice(outline.farthest * 1.0001F, screen->near), slice) + 1;
            survivor->next_occluder = self->occluders[behind];
            self->occluders[behind] = number;
        }
    }
    *(list->last == NONE ? &list->first : &self->survivors[list->last].next_in_batch) = number;
    list->last = self->survivor_count = number;
}

static void cover(CpuCuller *self, const View *view, const ScreenSpace *screen, uint32_t slice) {
    for (uint32_t at = self->occluders[slice]; at != NONE; at = self->survivors[at].next_occluder) {
        CubeOutline outline;
        cube_outline(&self->survivors[at].instance.transform, view, screen, &outline);
        cube_cover(&outline, screen, &self->mask);
    }
}

static void find_survivors(CpuCuller *self, const View *view) {
    const ScreenSpace screen = screen_space(view);
    DepthOrder *order = self->order;
    depth_order_update(order, view, &screen);
    coverage_mask_reset(&self->mask, view->width, view->height);
    start_lists(self, view);
    for (uint32_t slice = 0; order->starts[slice] < order->starts[DEPTH_SLICES]; slice++) {
        cover(self, view, &screen, slice);
        // Two loops, so that the objects are on their way from memory while the first runs.
        uint32_t end = order->starts[slice];
        for (uint32_t i = end; i < order->starts[slice + 1]; i++) {
            const Candidate candidate = order->candidates[i];
            if (!coverage_mask_covers(&self->mask, candidate.box)) {
                const Object *object = scene_object(self->batches->scene, candidate.object);
                __builtin_prefetch(object);
                __builtin_prefetch(&object->orbit_speed);
                __builtin_prefetch(&self->batches->of_object[candidate.object]);
                order->candidates[end++] = candidate;
            }
        }
        for (uint32_t i = order->starts[slice]; i < end; i++) {
            consider(self, view, &screen, order->candidates[i].object, slice);
        }
    }
}

static void count_triangles(CpuCuller *self, uint32_t count) {
    self->unflushed_triangles += count;
    if (self->unflushed_triangles >= FLUSH_AFTER_TRIANGLES) {
        gpu_flush();
        self->unflushed_triangles = 0;
    }
}

// Both draw as many survivors as fit into one call, from `*at`, and move that on.
static bool draw_faces(CpuCuller *self, const View *view, const Batch *batch, uint32_t *at,
                       Error *error) {
    if (!batch_use(self->batches, batch, view, batch_pipeline(batch, view, PASS_SOLID), true,
                   error)) {
        return false;
    }
    const bool with_frames = surface_needs_normals(batch->surface, view);
    while (*at != NONE && !cube_faces_full(&self->faces)) {
        const Survivor *survivor = &self->survivors[*at];
        *at = survivor->next_in_batch;
        __builtin_prefetch(&self->survivors[*at]);
        cube_faces_add(&self->faces, &survivor->instance.transform, survivor->faces, with_frames);
    }
    const uint32_t triangles = 2 * self->faces.count;
    cube_faces_draw(&self->faces, with_frames);
    count_triangles(self, triangles);
    return true;
}

static bool draw_instances(CpuCuller *self, const View *view, const Batch *batch, uint32_t *at,
                           Error *error) {
    uint32_t count = 0;
    for (; *at != NONE && count < MOST_INSTANCES; *at = self->survivors[*at].next_in_batch) {
        self->instances[count++] = self->survivors[*at].instance;
    }
    Geometry *geometry = &self->batches->geometry;
    geometry_stream_instances(geometry, self->instances, count);
    const Pipeline pipeline = batch_pipeline(batch, view, PASS_SOLID);
    const bool drawn = batch_draw(self->batches, batch, view, pipeline, 0, count, error);
    count_triangles(self, count * (geometry->meshes[batch->mesh].index_count / 3));
    return drawn;
}

static bool draw(Culler *culler, const View *view, Error *error) {
    CpuCuller *self = (CpuCuller *)culler;
    find_survivors(self, view);
    self->unflushed_triangles = 0;
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < self->batches->list->len; i++) {
        const Batch *batch = batch_at(self->batches, i);
        for (uint32_t at = self->lists[i].first; drawn && at != NONE;) {
            drawn = (self->lists[i].as_faces ? draw_faces : draw_instances)(self, view, batch, &at,
                                                                            error);
        }
    }
    return drawn;
}

static void destroy(Culler *culler) {
    CpuCuller *self = (CpuCuller *)culler;
    depth_order_destroy(self->order);
    coverage_mask_destroy(&self->mask);
    cube_faces_destroy(&self->faces);
    g_free(self->survivors);
    g_free(self->lists);
    g_free(self->instances);
    g_free(self);
}

Culler *cpu_culler_create(Batches *batches) {
    CpuCuller *self = g_new0(CpuCuller, 1);
    self->culler = (Culler){draw, destroy};
    self->batches = batches;
    self->order = depth_order_create(batches);
    const uint32_t count = self->order->count;
    self->survivors = g_new(Survivor, count + 1);
    self->lists = g_new(BatchList, batches->list->len);
    self->faces = cube_faces_create(scene_mesh(batches->scene, SHAPE_CUBE), count);
    self->instances = g_new(Instance, MIN(count, (uint32_t)MOST_INSTANCES));
    return &self->culler;
}
