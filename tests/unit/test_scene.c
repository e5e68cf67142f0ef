#include "support/unit.h"

#include "base/text.h"
#include "material/settings.h"
#include "scene/bounds.h"
#include "scene/image_view.h"
#include "scene/pictures.h"
#include "stage/content.h"

TEST(every_step_of_every_setting_reads_back_as_typed) {
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        Material material = material_default();
        g_autofree char *initial = setting_format(setting, &material);
        Error error;
        assert_true(setting_parse(setting, initial, &material, &error));
        // The panel can come back to the default only if that is a step.
        assert_true(!setting->steps || g_strv_contains(setting->steps, initial));
        for (const char *const *step = setting->steps; step && *step; step++) {
            assert_true(setting_parse(setting, *step, &material, &error));
            g_autofree char *text = setting_format(setting, &material);
            assert_string_equal(text, *step);
        }
    }
}

TEST(each_hot_key_has_a_panel_row_of_its_own) {
    bool taken[128] = {0};
    for (const Setting *setting = SETTINGS; setting->key; setting++) {
        assert_true(setting->steps || !setting->hot_key);
        assert_false(setting->hot_key && taken[(size_t)setting->hot_key]);
        taken[(size_t)setting->hot_key] = true;
    }
}

static void randomize(GRand *random, vec3 vector, double reach) {
    for (size_t axis = 0; axis < 3; axis++) {
        // Zeros often, since they take shorter ways.
        vector[axis] =
            g_rand_boolean(random) ? (float)g_rand_double_range(random, -reach, reach) : 0;
    }
}

static Object random_object(GRand *random) {
    Object object = object_default((uint32_t)g_rand_int_range(random, 0, SHAPE_COUNT), 0);
    randomize(random, object.position, 5);
    randomize(random, object.rotation, 400);
    randomize(random, object.spin, 90);
    if (g_rand_boolean(random)) {
        randomize(random, object.scale, 3);
    }
    if (g_rand_boolean(random)) {
        randomize(random, object.orbit_center, 5);
        randomize(random, object.orbit_axis, 1);
        object.orbit_axis[1] += 2;
        glm_vec3_normalize(object.orbit_axis);
        object.orbit_speed = (float)g_rand_double_range(random, -90, 90);
    }
    return object;
}

// One step at a time, as docs/scenes.md words it.
static void place_point(Object object, float time, vec3 point) {
    glm_vec3_mul(point, object.scale, point);
    mat3 axes = GLM_MAT3_IDENTITY_INIT;
    for (size_t i = 0; i < 3; i++) {
        glm_vec3_rotate(point, glm_rad(object.rotation[i] + object.spin[i] * time), axes[i]);
    }
    vec3 arm;
    glm_vec3_sub(object.position, object.orbit_center, arm);
    glm_vec3_rotate(arm, glm_rad(object.orbit_speed * time), object.orbit_axis);
    glm_vec3_addadd(arm, object.orbit_center, point);
}

TEST(objects_move_as_described_and_stay_within_their_bounds) {
    g_autoptr(Scene) scene = scene_create();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        const Object object = random_object(random);
        const Mesh *mesh = scene_mesh(scene, object.mesh);
        const float time = (float)g_rand_double_range(random, -10, 10);
        float *vertex = mesh->vertices[g_rand_int(random) % mesh->vertex_count].position;
        vec3 expected = {vertex[0], vertex[1], vertex[2]};
        place_point(object, time, expected);
        Transform transform = object_transform(&object, time);
        vec3 box[2];
        object_bounds(&object, mesh, box[0], box[1]);
        for (size_t axis = 0; axis < 3; axis++) {
            const float at = glm_vec3_dot(transform.rows[axis], vertex) + transform.rows[axis][3];
            assert_float_equal(at, expected[axis], 1e-3);
            assert_true(at > box[0][axis] - 1e-3 && at < box[1][axis] + 1e-3);
        }
    }
}

TEST(every_triangle_of_every_shape_winds_round_its_normal) {
    g_autoptr(Scene) scene = scene_create();
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
        const Mesh *mesh = scene_mesh(scene, shape);
        for (const uint32_t *i = mesh->indices;
             i < mesh->indices + mesh->index_counts[TOPOLOGY_TRIANGLES]; i += 3) {
            Vertex *first = &mesh->vertices[i[0]];
            vec3 edges[2];
            vec3 front;
            glm_vec3_sub(mesh->vertices[i[1]].position, first->position, edges[0]);
            glm_vec3_sub(mesh->vertices[i[2]].position, first->position, edges[1]);
            glm_vec3_cross(edges[0], edges[1], front);
            // Those at a sphere's poles have no area.
            assert_true(glm_vec3_dot(front, first->normal) >= 0.98F * glm_vec3_norm(front) - 1e-8F);
        }
    }
}

TEST(the_image_view_keeps_each_images_proportions) {
    const ImageView view = {(const char *[]){"wide.png", "tall.png"}, 2, .shape = SHAPE_QUAD};
    Error error;
    g_autoptr(Scene) scene = scene_of_images(&view, NULL, &error);
    assert_non_null(scene);
    const float aspects[] = {2, 0.25F};
    scene_fit_pictures(scene, aspects);
    for (uint32_t i = 0; i < 2; i++) {
        const Object *object = scene_object(scene, i);
        assert_float_equal(object->scale[0] / object->scale[1], aspects[i], 1e-6);
    }
}

// A search for each bad image makes a folder of them quadratic. Here any search would crash.
TEST(skipping_a_bad_image_searches_no_list) {
    const char *bad = text_intern("nowhere/bad.png"), *good = text_intern("nowhere/good.png");
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (size_t i = 0; i < 5; i++) {
        g_ptr_array_add(files, (char *)(i == 2 ? good : bad));
    }
    Request request = request_default();
    request.subject.files = files;
    Content *content = content_create(&request.subject);
    Error error;
    assert_true(content_read(content, NULL, &error));
    void **images = g_steal_pointer(&content->images->pdata);
    void **listed = g_steal_pointer(&content->listed->pdata);
    assert_true(content_skip_image(content, (Source){.path = bad}, "it is bad"));
    assert_false(content_skip_image(content, (Source){.path = text_intern("other.png")}, ""));
    content->images->pdata = images;
    content->listed->pdata = listed;
    assert_true(content_read(content, NULL, &error));
    assert_int_equal(content->images->len, 1);
    assert_ptr_equal(content->images->pdata[0], good);
    content_unref(content);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_of_every_setting_reads_back_as_typed),
        cmocka_unit_test(each_hot_key_has_a_panel_row_of_its_own),
        cmocka_unit_test(objects_move_as_described_and_stay_within_their_bounds),
        cmocka_unit_test(every_triangle_of_every_shape_winds_round_its_normal),
        cmocka_unit_test(the_image_view_keeps_each_images_proportions),
        cmocka_unit_test(skipping_a_bad_image_searches_no_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
