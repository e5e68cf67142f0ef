#include "render/cull_gpu.h"

#include "gpu/context.h"

enum {
    // With fewer objects than this, drawing the hidden ones is cheaper than finding them.
    OCCLUSION_MIN_OBJECTS = 1024,
    MOST_WORK_GROUPS = 65535, // that every driver takes
};

// The clusters of one surface.
typedef struct Run {
    const Batch *batch; // any of them
    uint32_t first, count;
} Run;

// As many clusters as one dispatch and one storage block can take.
typedef struct Part {
    uint32_t cluster_count;
    Buffer clusters, commands, objects, instances, was_visible;
    GArray *runs;
} Part;

typedef struct GpuCuller {
    Culler culler;
    Batches *batches;
    uint32_t object_count;
    GArray *parts;
    const Program *cull[2], *reduce[2]; // for plain and multisampled depth
    Buffer pyramid;
} GpuCuller;

static const Program *program_for(const GpuCuller *self, const Viewpoint *viewpoint,
                                  const Program **kept, const char *name, Error *error) {
    const bool multisampled = viewpoint->target->samples > 1;
    if (!kept[multisampled]) {
        const ProgramSource source = {.compute = name,
                                      .defines = multisampled ? "#define MULTISAMPLED\n" : NULL};
        kept[multisampled] = programs_get(self->batches->programs, source, error);
    }
    return kept[multisampled];
}

static bool draw_part(GpuCuller *self, const Viewpoint *viewpoint, const Part *part, Error *error) {
    Batches *batches = self->batches;
    geometry_use_instances(&batches->geometry, part->instances);
    for (uint32_t i = 0; i < part->runs->len; i++) {
        const Run run = g_array_index(part->runs, Run, i);
        const Pipeline pipeline = batch_pipeline(run.batch, viewpoint, PASS_SOLID);
        if (!batch_use(batches, run.batch, viewpoint, pipeline, error)) {
            return false;
        }
        draw_indirect(batches->geometry.array, TOPOLOGY_TRIANGLES,
                      buffer_range(part->commands, run.first * sizeof(DrawCommand),
                                   run.count * sizeof(DrawCommand)));
    }
    return true;
}

static bool cull_and_draw(GpuCuller *self, const Viewpoint *viewpoint, CullBlock *block,
                          uint32_t phase, Error *error) {
    block->phase = phase;
    const Program *cull = program_for(self, viewpoint, self->cull, "cull.comp", error);
    if (!cull ||
        !ring_push_uniforms(viewpoint->ring, block, sizeof *block, BLOCK_DISPATCH, error)) {
        return false;
    }
    gpu_group_begin("cull");
    for (uint32_t i = 0; i < self->parts->len; i++) {
        const Part *part = &g_array_index(self->parts, Part, i);
        buffer_bind_storage(part->clusters, STORAGE_CLUSTERS);
        buffer_bind_storage(part->commands, STORAGE_COMMANDS);
        buffer_bind_storage(part->objects, STORAGE_OBJECTS);
        buffer_bind_storage(part->instances, STORAGE_INSTANCES);
        buffer_bind_storage(part->was_visible, STORAGE_WAS_VISIBLE);
        dispatch(cull, part->cluster_count, 1);
    }
    gpu_group_end();
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < self->parts->len; i++) {
        drawn = draw_part(self, viewpoint, &g_array_index(self->parts, Part, i), error);
    }
    return drawn;
}

// Returns the pyramid's size in bytes. Its last level has one cell.
static size_t plan_pyramid(const Viewpoint *viewpoint, PyramidLevel *level) {
    PyramidLevel next = {.width = viewpoint->width, .height = viewpoint->height};
    do {
        next.width = (next.width + 1) / 2;
        next.height = (next.height + 1) / 2;
        *level++ = next;
        next.first_cell += next.width * next.height;
    } while (next.width * next.height > 1);
    return next.first_cell * sizeof(float);
}

static bool build_pyramid(GpuCuller *self, const Viewpoint *viewpoint, CullBlock *block,
                          Error *error) {
    const Program *reduce = program_for(self, viewpoint, self->reduce, "depth_pyramid.comp", error);
    bool built = reduce != NULL;
    gpu_group_begin("depth pyramid");
    for (uint32_t i = 0; built && i < PYRAMID_MAX_LEVELS && block->levels[i].width > 0; i++) {
        block->level = i;
        built = ring_push_uniforms(viewpoint->ring, block, sizeof *block, BLOCK_DISPATCH, error);
        if (built) {
            dispatch(reduce, block->levels[i].width / PYRAMID_GROUP_SIDE + 1,
                     block->levels[i].height / PYRAMID_GROUP_SIDE + 1);
        }
    }
    gpu_group_end();
    return built;
}

static bool draw(Culler *culler, const Viewpoint *viewpoint, Error *error) {
    GpuCuller *self = (GpuCuller *)culler;
    if (self->object_count == 0) {
        return true;
    }
    CullBlock block = {0};
    const size_t pyramid_bytes = plan_pyramid(viewpoint, block.levels);
    // What was visible is remembered for the camera's own viewpoint alone.
    const bool is_camera = !viewpoint->reflected && viewpoint->effect != EFFECT_PROBE;
    const bool pays = self->object_count >= OCCLUSION_MIN_OBJECTS;
    const bool fits = pyramid_bytes <= gpu_info()->max_storage_bytes;
    const bool occludes = is_camera && pays && fits;
    if (occludes && self->pyramid.size < pyramid_bytes) {
        buffer_destroy(&self->pyramid);
        self->pyramid = buffer_create(pyramid_bytes, NULL, "depth pyramid");
    }
    buffer_bind_storage(self->pyramid, STORAGE_PYRAMID);
    // No feedback loop: only compute shaders read this unit, and they draw nothing.
    target_bind_depth_texture(viewpoint->target, UNIT_DEPTH, (Sampler){0});
    if (!occludes) {
        return cull_and_draw(self, viewpoint, &block, PHASE_FRUSTUM_ONLY, error);
    }
    if (!cull_and_draw(self, viewpoint, &block, PHASE_SEEN_BEFORE, error)) {
        return false;
    }
    return build_pyramid(self, viewpoint, &block, error) &&
           cull_and_draw(self, viewpoint, &block, PHASE_NEWLY_SEEN, error);
}

static void destroy(Culler *culler) {
    GpuCuller *self = (GpuCuller *)culler;
    for (uint32_t i = 0; i < self->parts->len; i++) {
        Part *part = &g_array_index(self->parts, Part, i);
        buffer_destroy(&part->clusters);
        buffer_destroy(&part->commands);
        buffer_destroy(&part->objects);
        buffer_destroy(&part->instances);
        buffer_destroy(&part->was_visible);
        g_array_unref(part->runs);
    }
    g_array_unref(self->parts);
    buffer_destroy(&self->pyramid);
    g_free(self);
}

static void add_to_runs(GArray *runs, const Batch *batch, uint32_t cluster) {
    Run *last = runs->len > 0 ? &g_array_index(runs, Run, runs->len - 1) : NULL;
    if (last && last->batch->surface == batch->surface) {
        last->count++;
    } else {
        g_array_append_vals(runs, &(Run){.batch = batch, .first = cluster, .count = 1}, 1);
    }
}

static void upload_objects(Part *part, const Batches *batches, const DrawKey *keys,
                           uint32_t count) {
    part->objects = batches_upload_objects(batches, keys, count);
    part->instances = buffer_create(count * sizeof(Instance), NULL, "instances");
    g_autofree uint32_t *zeros = g_new0(uint32_t, count);
    part->was_visible = buffer_create(count * sizeof *zeros, zeros, "was visible");
}

// Takes as many of the objects, which are sorted by batch, as fit. Returns how many that is.
static uint32_t add_part(GpuCuller *self, const DrawKey *keys, uint32_t count) {
    const Batches *batches = self->batches;
    const uint32_t most =
        (uint32_t)MIN(count, gpu_info()->max_storage_bytes / sizeof(MovingObject));
    g_autoptr(GArray) clusters = g_array_new(FALSE, FALSE, sizeof(Cluster));
    g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(DrawCommand));
    Part part = {.runs = g_array_new(FALSE, FALSE, sizeof(Run))};
    uint32_t taken = 0;
    while (taken < most && part.cluster_count < MOST_WORK_GROUPS) {
        const Batch *batch = batch_at(batches, keys[taken].order);
        Cluster cluster = {.first = taken};
        mesh_box(scene_mesh(batches->scene, batch->form.mesh), cluster.box_center,
                 cluster.box_reach);
        const uint32_t end = MIN(most, taken + CLUSTER_SIZE);
        while (taken < end && keys[taken].order == keys[cluster.first].order) {
            taken++;
        }
        cluster.count = taken - cluster.first;
        DrawCommand command = batch->draws.of[TOPOLOGY_TRIANGLES];
        command.base_instance = cluster.first;
        g_array_append_val(clusters, cluster);
        g_array_append_val(commands, command);
        add_to_runs(part.runs, batch, part.cluster_count++);
    }
    part.clusters = buffer_create(clusters->len * sizeof(Cluster), clusters->data, "clusters");
    part.commands = buffer_create(commands->len * sizeof(DrawCommand), commands->data, "commands");
    upload_objects(&part, batches, keys, taken);
    g_array_append_val(self->parts, part);
    return taken;
}

Culler *gpu_culler_create(Batches *batches) {
    GpuCuller *self = g_new(GpuCuller, 1);
    *self = (GpuCuller){.culler = {.draw = draw, .destroy = destroy},
                        .batches = batches,
                        .parts = g_array_new(FALSE, FALSE, sizeof(Part)),
                        .pyramid = buffer_create(sizeof(float), NULL, "depth pyramid")};
    g_autofree DrawKey *keys = batches_sorted_objects(batches, PASS_SOLID, &self->object_count);
    for (uint32_t done = 0; done < self->object_count;) {
        done += add_part(self, keys + done, self->object_count - done);
    }
    return &self->culler;
}
