#include "support/unit.h"

#include "terrain/load.h"

#include <math.h>

// 13 x 7 random heights over 30.3 x 10.7 metres, in chunks that don't divide them.
static Ground rough_ground(void) {
    const Terrain terrain = {.size = {30.3F, 10.7F}, .chunks = {5, 2}, .height = 4};
    g_auto(Image) map = {.width = 13, .height = 7, .format = FORMAT_RGBA8};
    Error error;
    assert_true(image_allocate(&map, &error));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < image_surface_size(&map, 0); i++) {
        map.data[0][i] = (uint8_t)g_rand_int(random);
    }
    Ground ground;
    assert_true(ground_create(&terrain, &map, &ground, &error));
    return ground;
}

TEST(neighbouring_chunks_meet_to_the_bit) {
    g_autoptr(TerrainMaps) maps = g_new0(TerrainMaps, 1);
    maps->ground = rough_ground();
    g_autoptr(Scene) scene = scene_create();
    Error error;
    assert_true(terrain_add_chunks(scene, maps, &error));
    assert_int_equal(scene->objects->len, 10);
    g_autoptr(GHashTable) distinct = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *chunk = scene_object(scene, i);
        const Mesh *mesh = scene_mesh(scene, chunk->mesh);
        for (const Vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++) {
            const float x = v->position[0] + chunk->position[0];
            const float z = v->position[2] + chunk->position[2];
            g_hash_table_add(distinct,
                             g_strdup_printf("%a %a %a %a %a %a", x + 0.0F, v->position[1],
                                             z + 0.0F, v->normal[0], v->uv[0], v->uv[1]));
        }
    }
    assert_int_equal(g_hash_table_size(distinct), (15 + 1) * (6 + 1));
}

TEST(a_ramp_has_the_normal_and_tangent_of_its_slope) {
    const Terrain terrain = {.size = {4, 8}, .chunks = {1, 1}, .height = 3};
    uint8_t texels[] = {0, 0, 0, 0, 255, 0, 0, 0};
    const Image map = {.width = 2, .height = 1, .format = FORMAT_RGBA8, .data = {texels}};
    Ground ground;
    Mesh mesh;
    Error error;
    assert_true(ground_create(&terrain, &map, &ground, &error));
    assert_true(ground_chunk_mesh(&ground, 0, 0, &mesh, &error));
    assert_float_equal(mesh.vertices[0].normal[0], -0.6, 1e-6);
    assert_float_equal(mesh.vertices[0].normal[1], 0.8, 1e-6);
    assert_float_equal(mesh.vertices[0].tangent[0], 0.8, 1e-6);
    assert_float_equal(mesh.vertices[0].tangent[1], 0.6, 1e-6);
    assert_float_equal(ground_height(&ground, 1, -3), 2.25, 1e-6);
    mesh_clear(&mesh);
    ground_clear(&ground);
}

static float nearest_triangle(const Ground *ground, vec3 origin, vec3 direction) {
    float nearest = INFINITY;
    for (uint32_t chunk = 0; chunk < 10; chunk++) {
        Mesh mesh;
        Error error;
        assert_true(ground_chunk_mesh(ground, chunk % 5, chunk / 5, &mesh, &error));
        for (const uint32_t *i = mesh.indices;
             i < mesh.indices + mesh.index_counts[TOPOLOGY_TRIANGLES]; i += 3) {
            float distance = 0;
            if (glm_ray_triangle(origin, direction, mesh.vertices[i[0]].position,
                                 mesh.vertices[i[1]].position, mesh.vertices[i[2]].position,
                                 &distance)) {
                nearest = MIN(nearest, distance);
            }
        }
        mesh_clear(&mesh);
    }
    return nearest;
}

TEST(picking_finds_the_nearest_triangle) {
    Ground ground = rough_ground();
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    uint32_t hits = 0;
    for (uint32_t ray = 0; ray < 500; ray++) {
        vec3 origin, direction, hit;
        for (size_t i = 0; i < 3; i++) {
            origin[i] = (float)g_rand_double_range(random, -20, 20);
            direction[i] = (float)g_rand_double_range(random, -8, 8) - origin[i];
        }
        direction[0] *= ray % 5 != 0;
        direction[2] *= ray % 3 != 0;
        glm_vec3_normalize(direction);
        const float expected = nearest_triangle(&ground, origin, direction);
        assert_int_equal(ground_pick(&ground, origin, direction, hit), isfinite(expected) != 0);
        if (isfinite(expected)) {
            assert_float_equal(glm_vec3_distance(origin, hit), expected, 1e-3);
            hits++;
        }
    }
    assert_in_range(hits, 100, 400);
    ground_clear(&ground);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neighbouring_chunks_meet_to_the_bit),
        cmocka_unit_test(a_ramp_has_the_normal_and_tangent_of_its_slope),
        cmocka_unit_test(picking_finds_the_nearest_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
