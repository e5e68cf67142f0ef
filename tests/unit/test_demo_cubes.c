#include "support/unit.h"

#include "scene/demo.h"

// To the nearest point of a shape that stands still: a ball, or else the box round it.
static float distance_to(const Scene *scene, const Object *still, vec3 point) {
    if (still->mesh == SHAPE_SPHERE) {
        return glm_vec3_distance((float *)still->position, point) - still->scale[0] / 2;
    }
    vec3 low, high, nearest;
    object_bounds(still, scene_mesh(scene, still->mesh), low, high);
    glm_vec3_maxv(point, low, nearest);
    glm_vec3_minv(nearest, high, nearest);
    return glm_vec3_distance(nearest, point);
}

// The least gap between the ball round a moving cube and anything but the water.
static float least_gap(const Scene *scene, double time) {
    const uint32_t count = scene->objects->len;
    g_autofree vec3 *places = g_new(vec3, count);
    for (uint32_t i = 0; i < count; i++) {
        object_position(scene_object(scene, i), time, places[i]);
    }
    float least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        const Object *cube = scene_object(scene, i);
        const float reach = cube->scale[0] * sqrtf(3) / 2;
        for (uint32_t j = 0; cube->orbit_speed != 0 && j < i; j++) {
            const Object *other = scene_object(scene, j);
            const float distance =
                other->orbit_speed != 0
                    ? glm_vec3_distance(places[i], places[j]) - other->scale[0] * sqrtf(3) / 2
                : scene_material(scene, other->material)->is_water
                    ? INFINITY
                    : distance_to(scene, other, places[i]);
            least = fminf(least, distance - reach);
        }
    }
    return least;
}

TEST(no_cube_ever_touches_anything) {
    const uint32_t counts[] = {30, 66, 101, 240, 333, 600, 700};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        Error error = {""};
        g_autoptr(Scene) scene = scene_demo(&(Demo){.count = counts[i]}, NULL, NULL, &error);
        assert_string_equal(error.text, "");
        for (uint32_t step = 0; step < 100; step++) {
            const float gap = least_gap(scene, step * 0.37);
            if (!(gap > 0 && gap < 10)) {
                fail_msg("%u objects have a gap of %g at step %u", counts[i], gap, step);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_cube_ever_touches_anything)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
