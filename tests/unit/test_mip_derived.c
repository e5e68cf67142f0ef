// Cube maps from layouts, and normal maps from heights.
#include "mip/cube.h"
#include "mip/height.h"
#include "support/images.h"

static Image float_image(uint32_t width, uint32_t height) {
    return blank_image((Image){.width = width,
                               .height = height,
                               .format = FORMAT_RGBA32F,
                               .color_space = COLOR_SPACE_LINEAR});
}

// Each texel holds its own column and row.
static Image cube_of_grid(uint32_t columns, uint32_t rows) {
    g_auto(Image) image = float_image(columns * 2, rows * 2);
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            set_texel(&image, x, y, (Texel){{(float)x, (float)y, 0, 1}});
        }
    }
    Image cube;
    Error error;
    assert_true(cube_from_layout(&image, &cube, &error));
    return cube;
}

TEST(crosses_and_strips_give_each_face_its_cell) {
    // Columns and rows, then where each face's top left texel comes from.
    static const uint32_t cases[][14] = {
        {4, 3, 4, 2, 0, 2, 2, 0, 2, 4, 2, 2, 6, 2},
        {3, 4, 4, 2, 0, 2, 2, 0, 2, 4, 2, 2, 3, 7},
        {6, 1, 0, 0, 2, 0, 4, 0, 6, 0, 8, 0, 10, 0},
        {1, 6, 0, 0, 0, 2, 0, 4, 0, 6, 0, 8, 0, 10},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Image) cube = cube_of_grid(cases[i][0], cases[i][1]);
        for (uint32_t face = 0; face < CUBE_FACES; face++) {
            const Texel origin = {
                {(float)cases[i][2 + 2 * face], (float)cases[i][3 + 2 * face], 0, 1}};
            assert_texel(texel_at(&cube, 0, 0, 2 * face), origin, 0);
        }
    }
}

// Each texel of the panorama holds its direction, which the specification's table of major axes
// must lead back to the texel of the cube that it landed in.
TEST(a_panorama_lands_where_opengl_looks_for_it) {
    g_auto(Image) panorama = float_image(128, 64);
    for (uint32_t y = 0; y < 64; y++) {
        for (uint32_t x = 0; x < 128; x++) {
            const float turn = ((float)x - 63.5F) * (float)G_PI / 64;
            const float down = ((float)y + 0.5F) * (float)G_PI / 64;
            set_texel(&panorama, x, y,
                      (Texel){{sinf(turn) * sinf(down), cosf(down), cosf(turn) * sinf(down), 1}});
        }
    }
    g_auto(Image) cube = {0};
    Error error;
    assert_true(cube_from_layout(&panorama, &cube, &error));
    assert_int_equal(cube.width, 32);
    for (uint32_t y = 0; y < 32 * CUBE_FACES; y++) {
        for (uint32_t x = 0; x < 32; x++) {
            const Texel texel = texel_at(&cube, 0, x, y);
            const float *r = texel.c;
            const float table[CUBE_FACES][3] = {{-r[2], -r[1], r[0]}, {r[2], -r[1], -r[0]},
                                                {r[0], r[2], r[1]},   {r[0], -r[2], -r[1]},
                                                {r[0], -r[1], r[2]},  {-r[0], -r[1], -r[2]}};
            const float *stm = table[y / 32];
            assert_true(stm[2] > 0);
            assert_near(16 * (stm[0] / stm[2] + 1), x + 0.5, 0.05);
            assert_near(16 * (stm[1] / stm[2] + 1), y % 32 + 0.5, 0.05);
        }
    }
}

TEST(other_shapes_are_refused_with_their_size) {
    g_auto(Image) image = float_image(50, 40);
    Image cube;
    Error error;
    assert_false(cube_from_layout(&image, &cube, &error));
    assert_non_null(strstr(error.text, "50 x 40"));
}

TEST(faces_of_mixed_formats_meet_in_the_widest) {
    Image faces[CUBE_FACES];
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        faces[face] = face == 3
                          ? float_image(1, 1)
                          : blank_image((Image){.width = 1, .height = 1, .format = FORMAT_RGBA8});
        set_texel(&faces[face], 0, 0, (Texel){{face == 3 ? 9 : 188 / 255.0F, 0, 0, 1}});
    }
    g_auto(Image) cube = {0};
    Error error;
    assert_true(cube_from_faces(faces, &cube, &error));
    assert_near(texel_at(&cube, 0, 0, 3).c[0], 9, 0);
    assert_near(texel_at(&cube, 0, 0, 5).c[0], 0.5029, 1e-3);

    image_clear(&faces[2]);
    faces[2] = float_image(2, 2);
    Image unmade;
    assert_false(cube_from_faces(faces, &unmade, &error));
    assert_non_null(strstr(error.text, "+Y is 2 x 2"));
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        image_clear(&faces[face]);
    }
}

// Ground that rises by 1 in 2 to the right and by 1 in 4 to the top leans left and down.
TEST(a_ramp_has_the_same_normal_at_any_resolution) {
    for (uint32_t side = 8; side <= 64; side *= 8) {
        g_auto(Image) height = float_image(side, side / 2);
        for (uint32_t y = 0; y < side / 2; y++) {
            for (uint32_t x = 0; x < side; x++) {
                set_texel(&height, x, y, (Texel){{(16 * (float)x - 8 * (float)y) / (float)side}});
            }
        }
        g_auto(Image) normals = {0};
        Error error;
        assert_true(normals_from_height(&height, WRAP_CLAMP, WRAP_REPEAT, &normals, &error));
        const float z = 0.5F / sqrtf(1 + 0.25F + 0.0625F);
        const Texel expected = {{0.5F - z / 2, 0.5F - z / 4, 0.5F + z, 1}};
        assert_texel(texel_at(&normals, 0, 3, 1), expected, 0.01);
        assert_texel(texel_at(&normals, 0, 0, 1), expected, 0.01);
        assert_true(texel_at(&normals, 0, 3, 0).c[1] > 0.5F); // the cliff where the ramp repeats
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crosses_and_strips_give_each_face_its_cell),
        cmocka_unit_test(a_panorama_lands_where_opengl_looks_for_it),
        cmocka_unit_test(other_shapes_are_refused_with_their_size),
        cmocka_unit_test(faces_of_mixed_formats_meet_in_the_widest),
        cmocka_unit_test(a_ramp_has_the_same_normal_at_any_resolution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
