// The demo: a stage, which is an ordinary scene file, and the cubes that circle over it.
#include "base/data_dir.h"
#include "scene/field.h"
#include "scene/generate.h"
#include "scene/load.h"

enum {
    DEFAULT_COUNT = 200,
    STAGE_MOST = 600,      // more objects than this leave the stage for a field
    TRANSLUCENT_MOST = 24, // each may cost a draw call
    TRANSLUCENT_EVERY = 9,
};

// The stage's materials that are meant for cubes, told by how their names start.
static GArray *materials_named(const Scene *scene, const char *prefix) {
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < scene->materials->len; i++) {
        const char *name = scene_material(scene, i)->name;
        if (name && g_str_has_prefix(name, prefix)) {
            g_array_append_val(indices, i);
        }
    }
    return indices;
}

// Three tilted rings round the middle of the stage, the outer ones slower and with larger cubes.
static void place_in_ring(Object *object, uint32_t index, uint32_t count, GRand *random) {
    static const struct {
        float radius, height, size, speed;
        vec3 axis;
    } rings[] = {
        {2.6F, 3.0F, 0.2F, 24, {0.38F, 1, 0.22F}},
        {4.4F, 3.4F, 0.32F, -13, {-0.2F, 1, 0.2F}},
        {6.6F, 4.2F, 0.46F, 7, {0.1F, 1, 0.14F}},
    };
    const size_t ring = index % G_N_ELEMENTS(rings);
    glm_vec3_normalize_to((float *)rings[ring].axis, object->orbit_axis);
    object->orbit_center[1] = rings[ring].height;
    object->orbit_speed = rings[ring].speed;

    vec3 arm;
    glm_vec3_crossn(object->orbit_axis, GLM_ZUP, arm);
    glm_vec3_rotate(arm, 2 * GLM_PIf * (float)index / (float)count, object->orbit_axis);
    const float radius = rings[ring].radius * (float)g_rand_double_range(random, 0.9, 1.1);
    glm_vec3_copy(object->orbit_center, object->position);
    glm_vec3_muladds(arm, radius, object->position);
    glm_vec3_muladds(object->orbit_axis, (float)g_rand_double_range(random, -0.3, 0.3),
                     object->position);
    glm_vec3_fill(object->scale, rings[ring].size * (float)g_rand_double_range(random, 0.7, 1.3));
    field_tumble(object, random);
}

static bool add_cubes(Scene *scene, uint32_t count, bool field, Error *error) {
    g_autoptr(GArray) opaque = materials_named(scene, "cube ");
    g_autoptr(GArray) translucent = materials_named(scene, "glass ");
    if (!opaque->len || !translucent->len) {
        return FAIL(error, "the demo's stage has lost its materials; install mipwalk again");
    }
    if (!scene_reserve_objects(scene, count, error)) {
        return false;
    }
    const uint32_t step = MAX(count / TRANSLUCENT_MOST, TRANSLUCENT_EVERY) + 1;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t i = 0; i < count; i++) {
        GArray *choice = i % step == step - 1 ? translucent : opaque;
        const int32_t pick = g_rand_int_range(random, 0, (int32_t)choice->len);
        Object object = object_default(SHAPE_CUBE, g_array_index(choice, uint32_t, pick));
        (field ? field_place : place_in_ring)(&object, i, count, random);
        scene_add_object(scene, &object);
    }
    return true;
}

Scene *scene_demo(uint32_t count, const Listener *listener, Error *error) {
    g_autofree char *path = data_path("demo/stage.json");
    g_autoptr(Scene) scene = scene_load(path, listener, error);
    if (!scene) {
        return NULL;
    }
    count = count ? count : DEFAULT_COUNT;
    const bool field = count > STAGE_MOST || count < 2 * scene->objects->len;
    if (field) {
        g_array_set_size(scene->objects, 0);
        scene->camera = (Camera){.position = {0.5F, 0.35F, 1}, .fov = 60};
        scene->auto_frame = true;
    }
    if (!add_cubes(scene, count - scene->objects->len, field, error)) {
        return NULL;
    }
    return g_steal_pointer(&scene);
}
