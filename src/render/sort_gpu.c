#include "render/sort_gpu.h"

#include "gpu/context.h"

// A sort takes several dispatches, which a few objects would not repay.
enum { SORT_MIN_OBJECTS = 2048 };

enum { STEP_KEYS, STEP_SORT, STEP_INSTANCES, STEP_COUNT };

typedef struct GpuSorter {
    Culler culler;
    Batches *batches;
    const Batch *batch;
    const Program *programs[STEP_COUNT];
    uint32_t key_count; // a power of two
    Buffer objects, keys, instances, command;
} GpuSorter;

static bool run_step(GpuSorter *self, const Viewpoint *viewpoint, uint32_t step,
                     const SortBlock *block, Error *error) {
    static const char *const names[] = {"sort_keys.comp", "sort.comp", "sort_instances.comp"};
    const Program **program = &self->programs[step];
    if (!*program) {
        *program =
            programs_get(self->batches->programs, (ProgramSource){.compute = names[step]}, error);
    }
    if (!*program ||
        !ring_push_uniforms(viewpoint->ring, block, sizeof *block, BLOCK_DISPATCH, error)) {
        return false;
    }
    dispatch(*program, self->key_count / (step == STEP_SORT ? SORT_TILE : PLACE_GROUP_SIZE), 1);
    return true;
}

// Sorts each tile, and then merges. A merge takes one dispatch for each stride that reaches past a
// tile, and one for all the shorter ones.
static bool sort_keys(GpuSorter *self, const Viewpoint *viewpoint, Error *error) {
    const SortBlock tiles = {.first_run = 2, .last_run = SORT_TILE};
    bool sorted = run_step(self, viewpoint, STEP_SORT, &tiles, error);
    for (uint32_t run = 2 * SORT_TILE; run <= self->key_count; run *= 2) {
        for (uint32_t stride = run / 2; sorted && stride >= SORT_TILE / 2; stride /= 2) {
            const SortBlock merge = {.first_run = run, .last_run = run, .stride = stride};
            sorted = run_step(self, viewpoint, STEP_SORT, &merge, error);
        }
    }
    return sorted;
}

static bool draw(Culler *culler, const Viewpoint *viewpoint, Error *error) {
    GpuSorter *self = (GpuSorter *)culler;
    Batches *batches = self->batches;
    const Batch *batch = self->batch;
    SortBlock block = {.object_count = batch->object_count};
    vec3 reach;
    mesh_box(scene_mesh(batches->scene, batch->form.mesh), block.box_center, reach);

    gpu_group_begin("sort");
    buffer_bind_storage(self->objects, STORAGE_OBJECTS);
    buffer_bind_storage(self->keys, STORAGE_KEYS);
    buffer_bind_storage(self->instances, STORAGE_INSTANCES);
    buffer_bind_storage(self->command, STORAGE_COMMANDS);
    bool sorted = run_step(self, viewpoint, STEP_KEYS, &block, error);
    sorted = sorted && sort_keys(self, viewpoint, error);
    sorted = sorted && run_step(self, viewpoint, STEP_INSTANCES, &block, error);
    gpu_group_end();
    if (!sorted || !batch_use(batches, batch, viewpoint,
                              batch_pipeline(batch, viewpoint, PASS_BLENDED), error)) {
        return false;
    }
    geometry_use_instances(&batches->geometry, self->instances);
    draw_indirect(batches->geometry.array, TOPOLOGY_TRIANGLES,
                  buffer_range(self->command, 0, sizeof(DrawCommand)));
    return true;
}

static void destroy(Culler *culler) {
    GpuSorter *self = (GpuSorter *)culler;
    buffer_destroy(&self->objects);
    buffer_destroy(&self->keys);
    buffer_destroy(&self->instances);
    buffer_destroy(&self->command);
    g_free(self);
}

Culler *gpu_sorter_create(Batches *batches) {
    uint32_t count = 0;
    g_autofree DrawKey *keys = batches_sorted_objects(batches, PASS_BLENDED, &count);
    if (count < SORT_MIN_OBJECTS || keys[0].order != keys[count - 1].order ||
        batch_at(batches, keys[0].order)->sorts_triangles ||
        count * sizeof(MovingObject) > gpu_info()->max_storage_bytes) {
        return NULL;
    }
    const Batch *batch = batch_at(batches, keys[0].order);
    const uint32_t key_count = MAX(1U << g_bit_storage(count - 1), (uint32_t)SORT_TILE);
    GpuSorter *self = g_new(GpuSorter, 1);
    *self = (GpuSorter){
        .culler = {.draw = draw, .destroy = destroy},
        .batches = batches,
        .batch = batch,
        .key_count = key_count,
        .objects = batches_upload_objects(batches, keys, count),
        .keys = buffer_create(key_count * sizeof(DrawKey), NULL, "sort keys"),
        .instances = buffer_create(count * sizeof(Instance), NULL, "sorted instances"),
        .command = buffer_create(sizeof(DrawCommand), &batch->draws.of[TOPOLOGY_TRIANGLES],
                                 "sorted command"),
    };
    return &self->culler;
}
