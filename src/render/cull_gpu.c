// Motion, frustum culling and occlusion culling in a compute shader, then indirect draws.
//
// Occlusion takes two phases. The first draws what was visible in the last frame. The second tests
// everything against the depth that this left, and draws what has come into view. A wrong guess in
// the first phase costs time, never pixels.
#include "render/culler.h"

#include "shaders/bindings.h"

// With fewer objects than this, drawing the hidden ones is cheaper than finding them.
enum { OCCLUSION_MIN_OBJECTS = 1024 };

// std430, as in shaders/motion.glsl.
typedef struct MovingObject {
    float motion[19];
    float radius;
    uint32_t batch, index;
} MovingObject;

_Static_assert(offsetof(Object, mesh) == offsetof(MovingObject, radius),
               "an Object starts with its motion");

// std140, as in shaders/cull.glsl.
typedef struct CullBlock {
    vec4 planes[VIEW_PLANES];
    struct {
        uint32_t width, height, first_cell, unused;
    } levels[PYRAMID_MAX_LEVELS];
    vec2 frame_size, focal;
    float near, time;
    uint32_t object_count, phase, level;
} CullBlock;

typedef struct GpuCuller {
    Culler culler;
    Batches *batches;
    uint32_t object_count;
    const Program *cull, *reduce[2]; // for plain and multisampled depth
    Buffer block, objects, instances, was_visible, pyramid;
    Buffer commands, empty_commands;
} GpuCuller;

static bool cull_and_draw(GpuCuller *self, const View *view, CullBlock *block, uint32_t phase,
                          Error *error) {
    block->phase = phase;
    buffer_write(self->block, 0, sizeof *block, block);
    buffer_copy(self->empty_commands, self->commands);
    dispatch(self->cull, (self->object_count + CULL_GROUP_SIZE - 1) / CULL_GROUP_SIZE, 1);

    Batches *batches = self->batches;
    geometry_use_instances(&batches->geometry, self->instances);
    for (uint32_t i = 0; i < batches->list->len; i++) {
        const Batch *batch = batch_at(batches, i);
        if (!batch_in_pass(batch, PASS_SOLID)) {
            continue;
        }
        if (!batch_use(batches, batch, view, batch_pipeline(batch, view, PASS_SOLID), false,
                       error)) {
            return false;
        }
        draw_indirect(batches->geometry.array, self->commands, i);
    }
    return true;
}

static bool build_pyramid(GpuCuller *self, const View *view, CullBlock *block, Error *error) {
    const bool multisampled = view->target->samples > 1;
    const Program **reduce = &self->reduce[multisampled];
    const ProgramSource source = {.compute = "depth_pyramid.comp",
                                  .defines = multisampled ? "#define MULTISAMPLED\n" : NULL};
    *reduce = *reduce ? *reduce : programs_get(self->batches->programs, source, error);
    if (!*reduce) {
        return false;
    }
    uint32_t level_count = 0;
    uint32_t cells = 0;
    uint32_t width = view->width;
    uint32_t height = view->height;
    do {
        block->levels[level_count].width = width = (width + 1) / 2;
        block->levels[level_count].height = height = (height + 1) / 2;
        block->levels[level_count++].first_cell = cells;
        cells += width * height;
    } while (width * height > 1);

    buffer_reserve(&self->pyramid, cells * sizeof(float), "depth pyramid");
    buffer_bind_storage(self->pyramid, STORAGE_PYRAMID);
    target_bind_depth_texture(view->target, UNIT_DEPTH);
    for (block->level = 0; block->level < level_count; block->level++) {
        buffer_write(self->block, 0, sizeof *block, block);
        dispatch(*reduce, block->levels[block->level].width / PYRAMID_GROUP_SIDE + 1,
                 block->levels[block->level].height / PYRAMID_GROUP_SIDE + 1);
    }
    return true;
}

static bool draw(Culler *culler, const View *view, Error *error) {
    GpuCuller *self = (GpuCuller *)culler;
    if (self->object_count == 0) {
        return true;
    }
    CullBlock block = {.frame_size = {(float)view->width, (float)view->height},
                       .focal = {view->focal, view->focal},
                       .near = view->near,
                       .time = (float)view->frame->time,
                       .object_count = self->object_count};
    memcpy(block.planes, view->planes, sizeof block.planes);
    buffer_bind_uniforms(self->block, BLOCK_CULL, 0, sizeof block);
    buffer_bind_storage(self->objects, STORAGE_OBJECTS);
    buffer_bind_storage(self->instances, STORAGE_INSTANCES);
    buffer_bind_storage(self->commands, STORAGE_COMMANDS);
    buffer_bind_storage(self->was_visible, STORAGE_WAS_VISIBLE);
    buffer_bind_storage(self->pyramid, STORAGE_PYRAMID);

    // What was visible is remembered for the camera's own view alone.
    if (view->reflected || view->look == LOOK_PROBE || self->object_count < OCCLUSION_MIN_OBJECTS) {
        return cull_and_draw(self, view, &block, PHASE_FRUSTUM_ONLY, error);
    }
    return cull_and_draw(self, view, &block, PHASE_SEEN_BEFORE, error) &&
           build_pyramid(self, view, &block, error) &&
           cull_and_draw(self, view, &block, PHASE_NEWLY_SEEN, error);
}

static void destroy(Culler *culler) {
    GpuCuller *self = (GpuCuller *)culler;
    Buffer *buffers[] = {&self->block,   &self->objects,  &self->instances,     &self->was_visible,
                         &self->pyramid, &self->commands, &self->empty_commands};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++) {
        buffer_destroy(buffers[i]);
    }
    g_free(self);
}

// Each batch gets a stretch of the instance buffer that holds all its objects.
static DrawCommand *create_commands(const Batches *batches) {
    DrawCommand *commands = g_new0(DrawCommand, batches->list->len);
    uint32_t instance_count = 0;
    for (uint32_t i = 0; i < batches->list->len; i++) {
        const Batch *batch = batch_at(batches, i);
        commands[i] = batches->geometry.meshes[batch->mesh];
        commands[i].base_instance = instance_count;
        instance_count += batch_in_pass(batch, PASS_SOLID) ? batch->object_count : 0;
    }
    return commands;
}

// In batch order, so that neighbouring threads count into the same command.
static void upload_objects(GpuCuller *self) {
    const Batches *batches = self->batches;
    g_autofree uint32_t *indices =
        batches_objects_in_pass(batches, PASS_SOLID, &self->object_count);
    g_autofree DrawCommand *commands = create_commands(batches);
    const size_t command_bytes = batches->list->len * sizeof(DrawCommand);
    self->empty_commands = buffer_create(command_bytes, commands, "empty draw commands");
    self->commands = buffer_create(command_bytes, NULL, "draw commands");

    g_autofree MovingObject *objects = g_new(MovingObject, self->object_count);
    for (uint32_t i = 0; i < self->object_count; i++) {
        const Object *object = scene_object(batches->scene, indices[i]);
        const uint32_t batch = batches->of_object[indices[i]];
        MovingObject *moving = &objects[commands[batch].base_instance++];
        // The slack covers the difference between the shaders' rounding and ours.
        const float radius =
            1.001F * object_radius(object, scene_mesh(batches->scene, object->mesh));
        *moving = (MovingObject){.radius = radius, .batch = batch, .index = indices[i]};
        memcpy(moving->motion, object, sizeof moving->motion);
    }
    self->objects = buffer_create(self->object_count * sizeof *objects, objects, "objects");
}

Culler *gpu_culler_create(Batches *batches, Error *error) {
    const Program *cull =
        programs_get(batches->programs, (ProgramSource){.compute = "cull.comp"}, error);
    if (!cull) {
        return NULL;
    }
    GpuCuller *self = g_new(GpuCuller, 1);
    *self = (GpuCuller){.culler = {draw, destroy}, .batches = batches, .cull = cull};
    upload_objects(self);
    self->block = buffer_create(sizeof(CullBlock), NULL, "culling");
    self->instances = buffer_create(self->object_count * sizeof(Instance), NULL, "instances");
    self->was_visible = buffer_create(self->object_count * sizeof(uint32_t), NULL, "was visible");
    self->pyramid = buffer_create(sizeof(float), NULL, "depth pyramid");
    buffer_zero(self->was_visible);
    return &self->culler;
}
