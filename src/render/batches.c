#include "render/batches.h"

#include "os/parallel.h"
#include "render/features.h"
#include "render/moving_object.h"

enum {
    MOST_AT_ONCE = 1 << 18, // instances, which bounds the size of the ring
    GRAIN = 8192,
};

static bool is_inside_out(const Object *object) {
    return (object->scale[0] < 0) ^ (object->scale[1] < 0) ^ (object->scale[2] < 0);
}

// Surface first, so that batches which share one follow each other.
static uint64_t batch_key(const Batches *batches, const Object *object) {
    const uint64_t surface = surface_place(&batches->surfaces, batches->scene, object)->surface;
    return surface << 33 | (uint64_t)object->mesh << 1 | is_inside_out(object);
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

// g_int64_hash keeps only the low half before GLib 2.76, and the surface is in the high one.
static unsigned int hash_key(const void *key) {
    return (unsigned int)(*(const uint64_t *)key * 0x9e3779b97f4a7c15U >> 32);
}

static GArray *sorted_keys(const Batches *batches) {
    const Scene *scene = batches->scene;
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(hash_key, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const uint64_t key = batch_key(batches, scene_object(scene, i));
        if (!g_hash_table_contains(seen, &key)) {
            g_hash_table_add(seen, g_memdup2(&key, sizeof key));
            g_array_append_val(keys, key);
        }
    }
    g_array_sort(keys, compare_keys);
    return keys;
}

static Batch batch_for(const Batches *batches, const Object *object) {
    const uint32_t number = surface_place(&batches->surfaces, batches->scene, object)->surface;
    Surface *surface = &g_array_index(batches->surfaces.list, Surface, number);
    const bool both_sides = surface_blends(surface) && surface->finish.material->cull == CULL_NONE;
    const Mesh *mesh = scene_mesh(batches->scene, object->mesh);
    const Blend blend = surface->finish.blend;
    const bool minds_order =
        blend == BLEND_ALPHA || blend == BLEND_PREMULTIPLIED || blend == BLEND_SUBTRACTIVE;
    surface->lacks_normals |= mesh->lacks_normals;
    return (Batch){
        .surface = surface,
        .sorts_triangles = minds_order && (mesh->from_model || object->mesh == SHAPE_TORUS) &&
                           !mesh_is_small_and_convex(mesh),
        .form = {
            .mesh = object->mesh, .inside_out = is_inside_out(object), .both_sides = both_sides}};
}

static void create_geometry(Batches *batches) {
    const uint32_t count = batches->list->len;
    g_autofree MeshForm *forms = g_new(MeshForm, count);
    g_autofree FormDraws *draws = g_new(FormDraws, count);
    bool streams[STREAM_COUNT] = {false};
    for (uint32_t i = 0; i < count; i++) {
        const Batch *batch = batch_at(batches, i);
        forms[i] = batch->form;
        for (MeshStream stream = 0; stream < STREAM_COUNT; stream++) {
            streams[stream] |= batch->surface->finish.reads_stream[stream];
        }
    }
    batches->geometry = geometry_create(batches->scene, forms, count, streams, draws);
    for (uint32_t i = 0; i < count; i++) {
        g_array_index(batches->list, Batch, i).draws = draws[i];
    }
}

Batches batches_create(const WorldDesc *desc) {
    const Scene *scene = desc->scene;
    Batches batches = {.scene = scene,
                       .programs = desc->programs,
                       .surfaces = surfaces_create(desc),
                       .list = g_array_new(FALSE, TRUE, sizeof(Batch)),
                       .of_object = g_new(uint32_t, scene->objects->len)};
    g_autoptr(GArray) keys = sorted_keys(&batches);
    g_array_set_size(batches.list, keys->len);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        const uint64_t key = batch_key(&batches, object);
        g_array_binary_search(keys, &key, compare_keys, &batches.of_object[i]);
        Batch *batch = &g_array_index(batches.list, Batch, batches.of_object[i]);
        if (batch->object_count == 0) {
            *batch = batch_for(&batches, object);
        }
        batch->object_count++;
    }
    create_geometry(&batches);
    return batches;
}

void batches_destroy(Batches *batches) {
    geometry_destroy(&batches->geometry);
    surfaces_destroy(&batches->surfaces);
    g_array_unref(batches->list);
    g_free(batches->of_object);
}

bool batch_in_pass(const Batch *batch, Pass pass) {
    const Material *material = batch->surface->finish.material;
    const Stencil stencil = material->stencil;
    const DrawCommand *draws = batch->draws.of;
    if (pass == PASS_LINES) {
        return draws[TOPOLOGY_LINES].index_count > 0 || draws[TOPOLOGY_POINTS].index_count > 0;
    }
    if (draws[TOPOLOGY_TRIANGLES].index_count == 0) {
        return false;
    }
    if (material->mirror && (batch->form.mesh == SHAPE_QUAD || batch->form.mesh == SHAPE_PLANE)) {
        return pass == PASS_MIRRORS;
    }
    if (surface_blends(batch->surface)) {
        const bool is_mask = stencil.enabled && stencil.write && stencil.compare == COMPARE_ALWAYS;
        return pass == PASS_BLENDED || (pass == PASS_STENCIL_WRITE && is_mask);
    }
    if (stencil.enabled) {
        return pass == (stencil.write ? PASS_STENCIL_WRITE : PASS_STENCIL_TEST);
    }
    return pass == PASS_SOLID;
}

uint32_t *batches_objects_in_pass(const Batches *batches, Pass pass, uint32_t *count) {
    *count = 0;
    for (uint32_t i = 0; i < batches->list->len; i++) {
        const Batch *batch = batch_at(batches, i);
        *count += batch_in_pass(batch, pass) ? batch->object_count : 0;
    }
    uint32_t *objects = g_new(uint32_t, *count);
    for (uint32_t i = 0, found = 0; found < *count; i++) {
        if (batch_in_pass(batch_of_object(batches, i), pass)) {
            objects[found++] = i;
        }
    }
    return objects;
}

DrawKey *batches_sorted_objects(const Batches *batches, Pass pass, uint32_t *count) {
    g_autofree uint32_t *objects = batches_objects_in_pass(batches, pass, count);
    g_autofree DrawKey *spare = g_new(DrawKey, *count);
    DrawKey *keys = g_new(DrawKey, *count);
    for (uint32_t i = 0; i < *count; i++) {
        keys[i] = (DrawKey){.order = batches->of_object[objects[i]], .item = objects[i]};
    }
    draw_keys_sort(keys, spare, *count);
    return keys;
}

Buffer batches_upload_objects(const Batches *batches, const DrawKey *keys, uint32_t count) {
    const Scene *scene = batches->scene;
    g_autofree MovingObject *objects = g_new(MovingObject, count);
    for (uint32_t i = 0; i < count; i++) {
        const Object *object = scene_object(scene, keys[i].item);
        objects[i] = moving_object(object, scene_mesh(scene, object->mesh), keys[i].item,
                                   surface_place(&batches->surfaces, scene, object)->index);
    }
    return buffer_create(count * sizeof *objects, objects, "objects");
}

Pipeline batch_pipeline(const Batch *batch, const Viewpoint *viewpoint, Pass pass) {
    const Surface *surface = batch->surface;
    const bool blends = surface_blends(surface);
    const bool in_color = viewpoint->effect == VIEW_COLOR;
    Pipeline pipeline = {
        .blend = in_color ? surface->finish.blend : BLEND_OPAQUE,
        .cull = batch->form.both_sides ? CULL_BACK : surface->finish.material->cull,
        .clockwise = viewpoint->reflected,
        .depth_test = true,
        .depth_compare = COMPARE_GEQUAL,
        // The other views show translucent things as solid, so there they hide what is behind.
        .depth_write = !blends || (!in_color && pass >= PASS_LINES),
        .stencil = surface->finish.material->stencil,
        .no_color = blends && pass == PASS_STENCIL_WRITE,
        .clip_plane = viewpoint->reflected,
    };
    if (pass == PASS_BLENDED && batch_in_pass(batch, PASS_STENCIL_WRITE)) {
        pipeline.stencil.write = false;
    }
    return pipeline;
}

bool batch_use(Batches *batches, const Batch *batch, const Viewpoint *viewpoint, Pipeline pipeline,
               Error *error) {
    Surface *surface = batch->surface;
    if (!pipeline.program) {
        pipeline.program =
            surface_program(surface, viewpoint, NULL, &surface->programs, batches->programs, error);
    }
    if (!pipeline.program) {
        return false;
    }
    if (batches->bound != surface) {
        surface_bind(surface);
        batches->bound = surface;
    }
    pipeline_set(&pipeline);
    viewpoint->stats->draw_calls++;
    return true;
}

typedef struct Placing {
    const Batches *batches;
    const DrawKey *keys;
    double time;
    Instance *instances;
} Placing;

static void place_instances(void *context, size_t begin, size_t end) {
    enum { AHEAD = 8 };
    const Placing *placing = context;
    for (size_t i = begin; i < end; i++) {
        object_prefetch(
            scene_object(placing->batches->scene, placing->keys[MIN(i + AHEAD, end - 1)].item));
        placing->instances[i] =
            batches_instance(placing->batches, placing->keys[i].item, placing->time);
    }
}

// Neighbours of one batch share a command. Their instances are those from `first`.
static bool draw_run(const Batches *batches, const Viewpoint *viewpoint, Topology topology,
                     const DrawKey *keys, uint32_t first, uint32_t end, uint32_t command_count,
                     Error *error) {
    DrawCommand only;
    Buffer range;
    DrawCommand *commands =
        command_count == 1 ? &only
                           : ring_take(viewpoint->ring, command_count * sizeof only, &range, error);
    if (!commands) {
        return false;
    }
    for (uint32_t at = first, i = 0; i < command_count; i++) {
        const Batch *batch = batch_of_object(batches, keys[at].item);
        DrawCommand command = batch->draws.of[topology];
        command.base_instance = at;
        for (; at < end && batch_of_object(batches, keys[at].item) == batch; at++) {
            command.instance_count++;
        }
        commands[i] = command;
    }
    if (command_count == 1) {
        draw_indexed(batches->geometry.array, topology, only);
    } else {
        draw_indirect(batches->geometry.array, topology, range);
    }
    return true;
}

// A line has no face to take a normal from, so it has a program of its own.
static bool use_for_lines(Batches *batches, const Batch *batch, const Viewpoint *viewpoint,
                          Error *error) {
    Pipeline pipeline = batch_pipeline(batch, viewpoint, PASS_LINES);
    pipeline.program = surface_program(batch->surface, viewpoint, "#define LINES 1\n",
                                       &batch->surface->line_programs, batches->programs, error);
    viewpoint->stats->draw_calls++; // for the points
    return pipeline.program && batch_use(batches, batch, viewpoint, pipeline, error);
}

static bool draw_some(Batches *batches, const Viewpoint *viewpoint, Pass pass,
                      const Pipeline *pipeline, const DrawKey *keys, uint32_t count, Error *error) {
    Buffer range;
    Instance *instances = ring_take(viewpoint->ring, count * sizeof(Instance), &range, error);
    if (!instances) {
        return false;
    }
    parallel_for(count, GRAIN, place_instances,
                 &(Placing){.batches = batches,
                            .keys = keys,
                            .time = viewpoint->frame->time,
                            .instances = instances});
    geometry_use_instances(&batches->geometry, range);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const Batch *batch = batch_of_object(batches, keys[first].item);
        uint32_t command_count = 0;
        for (const Batch *last = NULL; end < count; end++) {
            const Batch *next = batch_of_object(batches, keys[end].item);
            if (next->surface != batch->surface) {
                break;
            }
            command_count += next != last;
            last = next;
        }
        const bool has_lines = pass == PASS_LINES;
        const bool is_ready =
            has_lines
                ? use_for_lines(batches, batch, viewpoint, error)
                : batch_use(batches, batch, viewpoint,
                            pipeline ? *pipeline : batch_pipeline(batch, viewpoint, pass), error);
        const Topology topology = has_lines ? TOPOLOGY_LINES : TOPOLOGY_TRIANGLES;
        if (!is_ready ||
            !draw_run(batches, viewpoint, topology, keys, first, end, command_count, error) ||
            (has_lines && !draw_run(batches, viewpoint, TOPOLOGY_POINTS, keys, first, end,
                                    command_count, error))) {
            return false;
        }
    }
    return true;
}

bool batches_draw(Batches *batches, const Viewpoint *viewpoint, Pass pass, const Pipeline *pipeline,
                  const DrawKey *keys, uint32_t count, Error *error) {
    bool drawn = true;
    for (uint32_t first = 0; drawn && first < count; first += MOST_AT_ONCE) {
        drawn = viewpoint_make_room(viewpoint, error) &&
                draw_some(batches, viewpoint, pass, pipeline, keys + first,
                          MIN(count - first, (uint32_t)MOST_AT_ONCE), error);
    }
    return drawn;
}

bool batches_draw_triangles(Batches *batches, const Viewpoint *viewpoint, Pipeline pipeline,
                            const Instance *instance, Buffer indices, uint32_t count,
                            Error *error) {
    const Batch *batch = batch_of_object(batches, instance->object);
    Buffer range;
    Instance *room = ring_take(viewpoint->ring, sizeof *instance, &range, error);
    if (!room || !batch_use(batches, batch, viewpoint, pipeline, error)) {
        return false;
    }
    *room = *instance;
    const Geometry *geometry = &batches->geometry;
    geometry_use_instances(geometry, range);
    vertex_array_attach_indices(geometry->array, indices);
    draw_indexed(geometry->array, TOPOLOGY_TRIANGLES,
                 (DrawCommand){.index_count = 3 * count,
                               .instance_count = 1,
                               .base_vertex = (int32_t)batch->draws.first_vertex});
    vertex_array_attach_indices(geometry->array, geometry->indices);
    return true;
}
