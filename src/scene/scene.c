#include "scene/scene.h"

#include "base/limits.h"

#include <inttypes.h>

const char *const TONE_MAP_NAMES[] = {"neutral", "aces", "none", NULL};

static void clear_mesh(void *mesh) {
    mesh_clear(mesh);
}

Scene *scene_create(void) {
    Scene *scene = g_new(Scene, 1);
    *scene = (Scene){
        .background = {0x20, 0x20, 0x20, 255},
        .camera = {.position = {0, 0, 3}, .fov = 60},
        .auto_frame = true,
        .light = {.direction = {0.4F, 1, 0.6F}, .intensity = UNSET},
        .show_sky = UNSET,
        .tone_map = UNSET,
        .materials = g_array_new(FALSE, FALSE, sizeof(Material)),
        .meshes = g_array_new(FALSE, FALSE, sizeof(Mesh)),
        .objects = g_array_new(FALSE, FALSE, sizeof(Object)),
        .model_images = model_images_create(),
        .models = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
    };
    g_array_set_clear_func(scene->meshes, clear_mesh);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        const Mesh mesh = mesh_of_shape(shape);
        scene_add_mesh(scene, &mesh);
    }
    return scene;
}

Scene *scene_variant(const Scene *scene) {
    Scene *variant = g_memdup2(scene, sizeof *scene);
    variant->materials = g_array_copy(scene->materials);
    g_array_ref(variant->meshes);
    g_array_ref(variant->objects);
    g_hash_table_ref(variant->model_images);
    g_hash_table_ref(variant->models);
    return variant;
}

void scene_destroy(Scene *scene) {
    if (!scene) {
        return;
    }
    g_array_unref(scene->materials);
    g_array_unref(scene->meshes);
    g_array_unref(scene->objects);
    g_hash_table_unref(scene->model_images);
    g_hash_table_unref(scene->models);
    g_free(scene);
}

uint32_t scene_add_material(Scene *scene, const Material *material) {
    return g_array_append_vals(scene->materials, material, 1)->len - 1;
}

uint32_t scene_add_mesh(Scene *scene, const Mesh *mesh) {
    return g_array_append_vals(scene->meshes, mesh, 1)->len - 1;
}

uint32_t scene_add_object(Scene *scene, const Object *object) {
    return g_array_append_vals(scene->objects, object, 1)->len - 1;
}

Material scene_default_material(const Scene *scene) {
    Material material = material_default();
    material.shading = scene->shading;
    return material;
}

static bool any_material(const Scene *scene, bool (*holds)(const Material *material)) {
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        if (holds(scene_material(scene, i))) {
            return true;
        }
    }
    return false;
}

bool scene_has_pbr(const Scene *scene) {
    return any_material(scene, material_is_pbr);
}

bool scene_takes_light(const Scene *scene) {
    return any_material(scene, material_takes_light);
}

static bool is_mirror(const Material *material) {
    return material->mirror;
}

bool scene_has_mirrors(const Scene *scene) {
    return any_material(scene, is_mirror);
}

bool scene_scrolls(const Scene *scene) {
    return any_material(scene, material_scrolls);
}

bool scene_shows_sky(const Scene *scene) {
    return scene->show_sky == UNSET ? scene->environment_count > 0 : scene->show_sky != 0;
}

ToneMap scene_tone_map(const Scene *scene) {
    if (scene->tone_map != UNSET) {
        return (ToneMap)scene->tone_map;
    }
    return scene_has_pbr(scene) ? TONE_MAP_NEUTRAL : TONE_MAP_ACES;
}

bool scene_reserve_objects(Scene *scene, uint64_t count, Error *error) {
    const uint32_t present = scene->objects->len;
    const uint64_t total = present + count;
    if (total > LIMIT_OBJECTS) {
        return FAIL(error, "%" PRIu64 " objects are over the limit of %d", total, LIMIT_OBJECTS);
    }
    // A GArray aborts when it cannot grow, so ask first. It grows to a power of two.
    _Static_assert(LIMIT_OBJECTS * sizeof(Object) <= UINT32_MAX, "a gulong may have 32 bits");
    const size_t bytes = (size_t)1 << g_bit_storage((gulong)(total * sizeof(Object)));
    g_autofree void *trial = g_try_malloc(bytes);
    if (!trial) {
        return FAIL(error, "not enough memory for %" PRIu64 " objects", total);
    }
    g_clear_pointer(&trial, g_free);
    g_array_set_size(scene->objects, (guint)total);
    g_array_set_size(scene->objects, present);
    return true;
}
