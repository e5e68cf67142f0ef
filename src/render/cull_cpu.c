// Drawing for software rasterisers: only what occlusion.c finds, in the way that suits them.
#include "render/culler.h"

#include "gpu/context.h"
#include "render/cube_triangles.h"
#include "render/draw_key.h"
#include "render/features.h"
#include "render/occlusion.h"

enum {
    MOST_INSTANCES = 16384,
    // llvmpipe's other threads rasterise only what was flushed, and would wait for the frame's end.
    FLUSH_AFTER_TRIANGLES = 6000,
    // A key is a batch, then one of 16 x 16 tiles: what lies close is drawn while it is in cache.
    TILES_A_SIDE = 16,
    TILE_BITS = 8,
    PREFETCH_AHEAD = 8,
};

typedef struct CpuCuller {
    Culler culler;
    Batches *batches;
    DepthOrder *order;
    Occlusion occlusion;
    DrawKey *keys, *spare_keys; // their items are candidates of the depth order
    uint32_t key_count;
    CubeTriangles triangles;
    Instance *instances;
    uint32_t unflushed_triangles;
} CpuCuller;

static uint32_t batch_number(DrawKey key) {
    return key.order >> TILE_BITS;
}

static void collect_keys(CpuCuller *self, const View *view) {
    const DepthOrder *order = self->order;
    uint32_t count = 0;
    for (uint32_t i = 0; i < order->starts[DEPTH_SLICES]; i++) {
        self->keys[count].item = i;
        count += self->occlusion.shown[i] != 0;
    }
    const uint32_t per_column = (TILES_A_SIDE << 16) / view->width;
    const uint32_t per_row = (TILES_A_SIDE << 16) / view->height;
    for (uint32_t i = 0; i < count; i++) {
        const Candidate candidate = order->candidates[self->keys[i].item];
        const uint32_t tile = ((uint32_t)candidate.box.top * per_row >> 16) * TILES_A_SIDE +
                              ((uint32_t)candidate.box.left * per_column >> 16);
        self->keys[i].order = self->batches->of_object[candidate.object] << TILE_BITS | tile;
    }
    draw_keys_sort(self->keys, self->spare_keys, count);
    self->key_count = count;
}

static Instance instance_of(const CpuCuller *self, const View *view, uint32_t candidate) {
    const uint32_t object = self->order->candidates[candidate].object;
    return (Instance){
        object_transform(scene_object(self->batches->scene, object), view->frame->time), object};
}

// In two steps, since only the candidate knows where its object is. Unless it is inlined, GCC drops
// the call as one with no effect.
static INLINED void prefetch_after(const CpuCuller *self, uint32_t at) {
    if (at + 2 * PREFETCH_AHEAD < self->key_count) {
        const Candidate *candidates = self->order->candidates;
        const uint32_t object = candidates[self->keys[at + PREFETCH_AHEAD].item].object;
        object_prefetch(scene_object(self->batches->scene, object));
        __builtin_prefetch(&candidates[self->keys[at + 2 * PREFETCH_AHEAD].item]);
    }
}

static void count_triangles(CpuCuller *self, uint32_t count) {
    self->unflushed_triangles += count;
    if (self->unflushed_triangles >= FLUSH_AFTER_TRIANGLES) {
        gpu_flush();
        self->unflushed_triangles = 0;
    }
}

static bool batch_goes_on(const CpuCuller *self, uint32_t first, uint32_t at) {
    return at < self->key_count && batch_number(self->keys[at]) == batch_number(self->keys[first]);
}

// Both draw as much of a batch as fits into one call, from the key `*at`, and move that on.
static bool draw_loose(CpuCuller *self, const View *view, const Batch *batch, uint32_t *at,
                       Error *error) {
    const Pipeline pipeline = batch_pipeline(batch, view, PASS_SOLID);
    if (!batch_use(self->batches, batch, view, pipeline, true, error)) {
        return false;
    }
    const bool with_frames = surface_needs_normals(batch->surface, view);
    for (const uint32_t first = *at;
         batch_goes_on(self, first, *at) && !cube_triangles_full(&self->triangles); ++*at) {
        prefetch_after(self, *at);
        const uint32_t candidate = self->keys[*at].item;
        const Instance instance = instance_of(self, view, candidate);
        cube_triangles_add(&self->triangles, &instance.transform, self->occlusion.shown[candidate],
                           with_frames);
    }
    const uint32_t triangles = self->triangles.count;
    cube_triangles_draw(&self->triangles, with_frames);
    count_triangles(self, triangles);
    return true;
}

static bool draw_instances(CpuCuller *self, const View *view, const Batch *batch, uint32_t *at,
                           Error *error) {
    uint32_t count = 0;
    for (const uint32_t first = *at; batch_goes_on(self, first, *at) && count < MOST_INSTANCES;) {
        self->instances[count++] = instance_of(self, view, self->keys[(*at)++].item);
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
    const ScreenSpace screen = screen_space(view);
    depth_order_update(self->order, view, &screen);
    occlusion_update(&self->occlusion, self->order, view, &screen);
    collect_keys(self, view);
    self->unflushed_triangles = 0;
    bool drawn = true;
    for (uint32_t at = 0; drawn && at < self->key_count;) {
        const Batch *batch = batch_at(self->batches, batch_number(self->keys[at]));
        drawn = batch_drawn_loose(batch, view) ? draw_loose(self, view, batch, &at, error)
                                               : draw_instances(self, view, batch, &at, error);
    }
    return drawn;
}

static void destroy(Culler *culler) {
    CpuCuller *self = (CpuCuller *)culler;
    depth_order_destroy(self->order);
    occlusion_destroy(&self->occlusion);
    cube_triangles_destroy(&self->triangles);
    g_free(self->keys);
    g_free(self->spare_keys);
    g_free(self->instances);
    g_free(self);
}

Culler *cpu_culler_create(Batches *batches) {
    DepthOrder *order = depth_order_create(batches);
    CpuCuller *self = g_new(CpuCuller, 1);
    *self = (CpuCuller){
        .culler = {draw, destroy},
        .batches = batches,
        .order = order,
        .occlusion = occlusion_create(batches, order->count),
        .keys = g_new(DrawKey, order->count),
        .spare_keys = g_new(DrawKey, order->count),
        .triangles = cube_triangles_create(scene_mesh(batches->scene, SHAPE_CUBE), order->count),
        .instances = g_new(Instance, MIN(order->count, (uint32_t)MOST_INSTANCES)),
    };
    return &self->culler;
}
