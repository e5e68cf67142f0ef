#include "render/batches.h"

#include "render/features.h"

static bool is_inside_out(const Object *object) {
    return (object->scale[0] < 0) ^ (object->scale[1] < 0) ^ (object->scale[2] < 0);
}

// Material first, so that batches which share a surface follow each other.
static uint64_t batch_key(const Object *object) {
    return (uint64_t)object->material << 33 | (uint64_t)object->mesh << 1 | is_inside_out(object);
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

// g_int64_hash keeps only the low half before GLib 2.76, and the material is in the high one.
static unsigned int hash_key(const void *key) {
    return (unsigned int)(*(const uint64_t *)key * 0x9e3779b97f4a7c15U >> 32);
}

static GArray *sorted_keys(const Scene *scene) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GHashTable) seen = g_hash_table_new_full(hash_key, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const uint64_t key = batch_key(scene_object(scene, i));
        if (!g_hash_table_contains(seen, &key)) {
            g_hash_table_add(seen, g_memdup2(&key, sizeof key));
            g_array_append_val(keys, key);
        }
    }
    g_array_sort(keys, compare_keys);
    return keys;
}

static void surface_free(void *surface) {
    surface_destroy(surface);
}

Batches batches_create(const WorldDesc *desc) {
    const Scene *scene = desc->scene;
    g_autoptr(GArray) keys = sorted_keys(scene);
    Batches batches = {.scene = scene,
                       .programs = desc->programs,
                       .geometry = geometry_create(scene),
                       .surfaces = g_ptr_array_new_with_free_func(surface_free),
                       .list = g_array_new(FALSE, TRUE, sizeof(Batch)),
                       .of_object = g_new(uint32_t, scene->objects->len)};
    g_array_set_size(batches.list, keys->len);
    g_ptr_array_set_size(batches.surfaces, 2 * (int)scene->materials->len);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        const uint64_t key = batch_key(object);
        g_array_binary_search(keys, &key, compare_keys, &batches.of_object[i]);
        Batch *batch = &g_array_index(batches.list, Batch, batches.of_object[i]);
        if (batch->object_count == 0) {
            const bool for_model = scene_mesh(scene, object->mesh)->from_model;
            void **surface = &batches.surfaces->pdata[2 * object->material + for_model];
            *surface = *surface ? *surface : surface_create(desc, object->material, for_model);
            *batch = (Batch){*surface, object->mesh, .inside_out = is_inside_out(object)};
        }
        batch->object_count++;
    }
    return batches;
}

void batches_destroy(Batches *batches) {
    geometry_destroy(&batches->geometry);
    g_ptr_array_unref(batches->surfaces);
    g_array_unref(batches->list);
    g_free(batches->of_object);
}

bool batch_in_pass(const Batch *batch, Pass pass) {
    const Material *material = batch->surface->material;
    const Stencil stencil = material->stencil;
    if (material->mirror && batch_is_flat(batch)) {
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
        if (batch_in_pass(batch_at(batches, batches->of_object[i]), pass)) {
            objects[found++] = i;
        }
    }
    return objects;
}

Pipeline batch_pipeline(const Batch *batch, const View *view, Pass pass) {
    const Surface *surface = batch->surface;
    const bool blends = surface_blends(surface);
    const bool in_color = view->look == SHADING_COLOR;
    Pipeline pipeline = {
        .blend = in_color ? surface->blend : BLEND_OPAQUE,
        .cull = surface->material->cull,
        .clockwise = view->reflected != batch->inside_out,
        .depth_test = true,
        .depth_compare = COMPARE_GEQUAL,
        // The other views show translucent things as solid, so there they hide what is behind.
        .depth_write = !blends || (!in_color && pass == PASS_BLENDED),
        .stencil = surface->material->stencil,
        .no_color = blends && pass == PASS_STENCIL_WRITE,
        .clip_plane = view->reflected,
    };
    if (pass == PASS_BLENDED && batch_in_pass(batch, PASS_STENCIL_WRITE)) {
        pipeline.stencil.write = false;
    }
    return pipeline;
}

bool batch_use(Batches *batches, const Batch *batch, const View *view, Pipeline pipeline,
               bool world_space, Error *error) {
    pipeline.program = surface_program(batch->surface, batches->programs, view, world_space, error);
    if (!pipeline.program) {
        return false;
    }
    if (batches->bound != batch->surface) {
        surface_bind(batch->surface);
        batches->bound = batch->surface;
    }
    pipeline_set(&pipeline);
    view->stats->draw_calls++;
    return true;
}

bool batch_draw(Batches *batches, const Batch *batch, const View *view, Pipeline pipeline,
                uint32_t first, uint32_t count, Error *error) {
    if (!batch_use(batches, batch, view, pipeline, false, error)) {
        return false;
    }
    DrawCommand command = batches->geometry.meshes[batch->mesh];
    command.base_instance = first;
    command.instance_count = count;
    draw_indexed(batches->geometry.array, command);
    return true;
}
