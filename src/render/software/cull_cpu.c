#include "render/software/cull_cpu.h"

#include "render/draw_key.h"
#include "render/features.h"
#include "render/software/cube_triangles.h"
#include "render/software/flush.h"
#include "render/software/occlusion.h"
#include "render/software/triangle_sieve.h"

enum {
    MOST_INSTANCES = 16384,
    MOST_TRIANGLES = 65536,
    FLUSH_AFTER_TRIANGLES = 6000,
    // A key is a batch, then one of 16 x 16 tiles: what lies close is drawn while still in cache.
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
    TriangleSieve sieve;
    SurfacePrograms *loose_programs; // for each surface
    uint32_t unflushed_triangles;
} CpuCuller;

static uint32_t batch_number(DrawKey key) {
    return key.order >> TILE_BITS;
}

static void collect_keys(CpuCuller *self, const Viewpoint *viewpoint) {
    const DepthOrder *order = self->order;
    uint32_t count = 0;
    for (uint32_t i = 0; i < order->starts[DEPTH_SLICES]; i++) {
        self->keys[count].item = i;
        count += self->occlusion.shown[i] != 0;
    }
    const uint32_t per_column = (TILES_A_SIDE << 16) / viewpoint->width;
    const uint32_t per_row = (TILES_A_SIDE << 16) / viewpoint->height;
    for (uint32_t i = 0; i < count; i++) {
        const Candidate candidate = order->candidates[self->keys[i].item];
        const uint32_t tile = ((uint32_t)candidate.box.top * per_row >> 16) * TILES_A_SIDE +
                              ((uint32_t)candidate.box.left * per_column >> 16);
        self->keys[i].order = self->batches->of_object[candidate.object] << TILE_BITS | tile;
    }
    draw_keys_sort(self->keys, self->spare_keys, count);
    self->key_count = count;
}

// In two steps, since only the candidate knows where its object is. Inlined, or GCC
// would drop the call as one with no effect.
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
        start_rasterising();
        self->unflushed_triangles = 0;
    }
}

static const Batch *batch_of_key(const CpuCuller *self, uint32_t at) {
    return batch_at(self->batches, batch_number(self->keys[at]));
}

// Whether the key at `at` can go into the call that starts at `first`.
static bool shares_call(const CpuCuller *self, const Viewpoint *viewpoint, uint32_t first,
                        uint32_t at) {
    if (at == self->key_count) {
        return false;
    }
    const Batch *start = batch_of_key(self, first);
    const Batch *batch = batch_of_key(self, at);
    return batch == start ||
           (batch->surface == start->surface && !batch_is_sieved(self->batches, batch, viewpoint) &&
            batch_drawn_loose(batch, viewpoint) == batch_drawn_loose(start, viewpoint));
}

static bool needs_normals(const Material *material, const Viewpoint *viewpoint) {
    return material_takes_light(material) || material_reflects(material) ||
           viewpoint->effect == VIEW_NORMALS;
}

// Loose triangles come already in place, which takes another vertex shader than an instance does.
static bool use_for_loose(CpuCuller *self, const Batch *batch, const Viewpoint *viewpoint,
                          Error *error) {
    Batches *batches = self->batches;
    const Surface *first = &g_array_index(batches->surfaces.list, Surface, 0);
    Pipeline pipeline = batch_pipeline(batch, viewpoint, PASS_SOLID);
    pipeline.program =
        surface_program(batch->surface, viewpoint, "#define WORLD_SPACE 1\n",
                        &self->loose_programs[batch->surface - first], batches->programs, error);
    return pipeline.program && batch_use(batches, batch, viewpoint, pipeline, error);
}

// Both draw as much of a surface as fits into one call, from the key `*at`, and move that on.
static bool draw_loose(CpuCuller *self, const Viewpoint *viewpoint, uint32_t *at, Error *error) {
    const Batch *batch = batch_of_key(self, *at);
    uint32_t end = *at;
    uint32_t triangles = 0;
    for (; shares_call(self, viewpoint, *at, end) && triangles < MOST_TRIANGLES; end++) {
        triangles += (uint32_t)__builtin_popcount(self->occlusion.shown[self->keys[end].item]);
    }
    const bool with_frames = needs_normals(batch->surface->finish.material, viewpoint);
    if (!viewpoint_make_room(viewpoint, error) || !use_for_loose(self, batch, viewpoint, error) ||
        !cube_triangles_begin(&self->triangles, viewpoint->ring, triangles, with_frames, error)) {
        return false;
    }
    for (; *at < end; ++*at) {
        prefetch_after(self, *at);
        const uint32_t candidate = self->keys[*at].item;
        const Instance instance = batches_instance(
            self->batches, self->order->candidates[candidate].object, viewpoint->frame->time);
        cube_triangles_add(&self->triangles, &instance, self->occlusion.shown[candidate],
                           batch_of_key(self, *at)->form.inside_out);
    }
    cube_triangles_draw(&self->triangles);
    count_triangles(self, triangles);
    return true;
}

static bool draw_instances(CpuCuller *self, const Viewpoint *viewpoint, uint32_t *at,
                           Error *error) {
    DrawKey *objects = self->spare_keys;
    uint32_t count = 0;
    uint32_t triangles = 0;
    for (const uint32_t first = *at;
         shares_call(self, viewpoint, first, *at) && count < MOST_INSTANCES; ++*at) {
        objects[count++].item = self->order->candidates[self->keys[*at].item].object;
        triangles += batch_of_key(self, *at)->draws.of[TOPOLOGY_TRIANGLES].index_count / 3;
    }
    const bool drawn =
        batches_draw(self->batches, viewpoint, PASS_SOLID, NULL, objects, count, error);
    count_triangles(self, triangles);
    return drawn;
}

// The one object at `*at`, which moves on.
static bool draw_sieved(CpuCuller *self, const Viewpoint *viewpoint, uint32_t *at, Error *error) {
    const uint32_t object = self->order->candidates[self->keys[(*at)++].item].object;
    return triangle_sieve_draw(&self->sieve, self->batches, viewpoint, object, error);
}

static bool draw(Culler *culler, const Viewpoint *viewpoint, Error *error) {
    CpuCuller *self = (CpuCuller *)culler;
    const ScreenSpace screen = screen_space(viewpoint);
    depth_order_update(self->order, viewpoint, &screen);
    occlusion_update(&self->occlusion, self->order, viewpoint, &screen);
    collect_keys(self, viewpoint);
    self->unflushed_triangles = 0;
    bool drawn = true;
    for (uint32_t at = 0; drawn && at < self->key_count;) {
        const Batch *batch = batch_of_key(self, at);
        drawn = batch_drawn_loose(batch, viewpoint) ? draw_loose(self, viewpoint, &at, error)
                : batch_is_sieved(self->batches, batch, viewpoint)
                    ? draw_sieved(self, viewpoint, &at, error)
                    : draw_instances(self, viewpoint, &at, error);
    }
    return drawn;
}

static void destroy(Culler *culler) {
    CpuCuller *self = (CpuCuller *)culler;
    depth_order_destroy(self->order);
    occlusion_destroy(&self->occlusion);
    cube_triangles_destroy(&self->triangles);
    triangle_sieve_destroy(&self->sieve);
    g_free(self->loose_programs);
    g_free(self->keys);
    g_free(self->spare_keys);
    g_free(self);
}

Culler *cpu_culler_create(Batches *batches) {
    DepthOrder *order = depth_order_create(batches);
    CpuCuller *self = g_new(CpuCuller, 1);
    *self = (CpuCuller){
        .culler = {.draw = draw, .destroy = destroy},
        .batches = batches,
        .order = order,
        .occlusion = occlusion_create(batches, order->count),
        .keys = g_new(DrawKey, order->count),
        .spare_keys = g_new(DrawKey, order->count),
        .triangles = cube_triangles_create(scene_mesh(batches->scene, SHAPE_CUBE)),
        .loose_programs = g_new0(SurfacePrograms, batches->surfaces.list->len),
    };
    return &self->culler;
}
