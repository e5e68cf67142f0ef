// What a mip chain promises besides accuracy: exact plain cases, coverage and padding.
#include "mip/chain.h"
#include "support/images.h"

static const PixelFormat FORMATS[] = {FORMAT_RGBA8, FORMAT_RGBA16, FORMAT_RGBA32F};
static const Texel RED = {{1, 0, 0, 1}};
static const Texel HIDDEN_RED = {{1, 0, 0, 0}};
static const Texel BLUE = {{0, 0, 1, 1}};
static const Texel HIDDEN_BLUE = {{0, 0, 1, 0}};
static const Texel HIDDEN_GREEN = {{0, 1, 0, 0}};

static Image filled(Image fields, Texel texel) {
    const Image image = blank_image(fields);
    for (uint32_t level = 0; level < image.levels; level++) {
        for (size_t i = 0; i < image_level_size(&image, level) / texel_size(image.format); i++) {
            texel_store(image.format, image.data[level], i, texel);
        }
    }
    return image;
}

static Image square(uint32_t side, PixelFormat format, Texel texel) {
    return filled((Image){.width = side, .height = side, .format = format}, texel);
}

static void build(Image *image, MipOptions options) {
    Error error;
    assert_true(mip_build_chain(image, &options, &error));
}

TEST(a_checker_averages_to_188_as_color_and_to_a_half_as_data) {
    for (int i = 0; i < 4; i++) {
        g_auto(Image) image = square(32, FORMAT_RGBA8, RED);
        image.usage = i / 2 ? USAGE_DATA : USAGE_COLOR;
        for (uint32_t at = 0; at < 32 * 32; at++) {
            const float value = (float)((at + at / 32) % 2);
            set_texel(&image, at, 0, (Texel){{value, value, value, 1}});
        }
        build(&image, (MipOptions){.scalar = i % 2});
        assert_int_equal(image.levels, 6);
        for (uint32_t level = 1; level < 6; level++) {
            assert_in_range(image.data[level][0], i / 2 ? 127 : 188, i / 2 ? 128 : 188);
        }
    }
}

TEST(every_plain_color_stays_exactly_itself) {
    for (uint32_t i = 0; i < 256 * 6; i++) {
        const float value = (float)(i % 256) / 255;
        const Texel texel = {{value, 1 - value, value, MAX(value, 0.2F)}};
        g_auto(Image) image = square(10 + i / 256 % 2, FORMAT_RGBA8, texel);
        build(&image, (MipOptions){.filter = (MipFilter)(i / 512)});
        for (uint32_t level = 1; level < image.levels; level++) {
            assert_memory_equal(image.data[level], image.data[0], 4);
        }
    }
}

TEST(hidden_color_is_in_no_mip_and_stays_in_level_0) {
    for (uint32_t i = 0; i < 9; i++) {
        g_auto(Image) image = square(75, FORMATS[i % 3], HIDDEN_GREEN);
        set_texel(&image, 40, 7, RED);
        build(&image, (MipOptions){.filter = (MipFilter)(i / 3)});
        assert_texel(texel_at(&image, 0, 41, 7), HIDDEN_GREEN, 0);
        for (uint32_t level = 1; level < image.levels; level++) {
            const uint32_t side = level_extent(75, level);
            for (uint32_t at = 0; at < side * side; at++) {
                Texel texel = texel_at(&image, level, at, 0);
                texel.c[ALPHA] = 1;
                assert_texel(texel, RED, 0);
            }
        }
    }
}

TEST(padding_looks_past_the_edge_as_each_axis_wraps) {
    for (uint32_t i = 0; i < 6; i++) {
        g_auto(Image) image = square(64, FORMATS[i % 3], HIDDEN_GREEN);
        set_texel(&image, 63, 20, RED);
        set_texel(&image, 2, 20, BLUE);
        set_texel(&image, 20, 63, RED);
        set_texel(&image, 20, 2, BLUE);
        build(&image, (MipOptions){.wrap_u = i / 3 ? WRAP_REPEAT : WRAP_CLAMP,
                                   .wrap_v = i / 3 ? WRAP_CLAMP : WRAP_REPEAT,
                                   .pad_edges = true});
        assert_texel(texel_at(&image, 0, 0, 20), i / 3 ? HIDDEN_RED : HIDDEN_BLUE, 0);
        assert_texel(texel_at(&image, 0, 20, 0), i / 3 ? HIDDEN_BLUE : HIDDEN_RED, 0);
        assert_texel(texel_at(&image, 0, 2, 20), BLUE, 0);
    }
}

// The mean of the visible texels round (x, y) in a repeating image, or else the next level's.
static Texel padding_at(const Image *image, uint32_t x, uint32_t y) {
    Texel sum = {0};
    for (uint32_t i = 0; i < 9; i++) {
        const Texel near = texel_at(image, 0, (x + image->width + i % 3 - 1) % image->width,
                                    (y + image->height + i / 3 - 1) % image->height);
        for (size_t c = 0; c < 4; c++) {
            sum.c[c] += near.c[ALPHA] * (c == ALPHA ? 1 : near.c[c]);
        }
    }
    const float weight = sum.c[ALPHA];
    Texel texel = weight > 0 ? (Texel){{sum.c[0] / weight, sum.c[1] / weight, sum.c[2] / weight}}
                             : texel_at(image, 1, MIN(x / 2, image->width / 2 - 1), y / 2);
    texel.c[ALPHA] = 0;
    return texel;
}

TEST(padding_holds_across_spans_at_any_width) {
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (uint32_t width = 2; width < 200; width++) {
        const Image fields = {.width = width, .height = 8, .format = FORMATS[width % 5 % 3]};
        g_auto(Image) image = filled(fields, HIDDEN_GREEN);
        for (uint32_t i = 0; i < width / 2; i++) {
            const float value = (float)g_rand_double_range(random, 0.1, 1);
            set_texel(&image, (uint32_t)g_rand_int_range(random, 0, (int32_t)width * 8), 0,
                      (Texel){{value, 0.3F, 1 - value, value}});
        }
        build(&image, (MipOptions){.pad_edges = true});
        for (uint32_t at = 0; at < width * 8; at++) {
            const Texel texel = texel_at(&image, 0, at, 0);
            if (texel.c[ALPHA] == 0) {
                assert_texel(texel, padding_at(&image, at % width, at / width), 0.51);
            }
        }
    }
}

TEST(a_partial_chain_is_padded_in_place) {
    g_auto(Image) image = filled(
        (Image){.width = 40, .height = 24, .levels = 2, .format = FORMAT_RGBA8}, HIDDEN_GREEN);
    set_texel(&image, 2, 2, RED);
    texel_store(image.format, image.data[1], 21, BLUE);
    Error error;
    assert_true(mip_pad_edges(&image, WRAP_CLAMP, WRAP_CLAMP, &error));
    assert_int_equal(image.levels, 2);
    assert_texel(texel_at(&image, 0, 3, 3), HIDDEN_RED, 0);
    assert_texel(texel_at(&image, 1, 1, 1), BLUE, 0);
    assert_texel(texel_at(&image, 1, 19, 11), HIDDEN_BLUE, 0);
}

TEST(data_premultiplied_and_invisible_images_are_not_padded) {
    for (int i = 0; i < 3; i++) {
        g_auto(Image) image = square(8, FORMAT_RGBA8, HIDDEN_GREEN);
        image.usage = i == 0 ? USAGE_DATA : USAGE_COLOR;
        image.premultiplied = i == 1;
        set_texel(&image, 0, 0, i == 2 ? HIDDEN_RED : RED);
        build(&image, (MipOptions){.pad_edges = true});
        assert_texel(texel_at(&image, 0, 1, 0), HIDDEN_GREEN, 0);
        assert_texel(texel_at(&image, 1, 1, 0), HIDDEN_GREEN, 0);
    }
}

// Thin wires and sparse specks have few distinct alphas, so no plain scale could hold them.
TEST(coverage_holds_for_wires_specks_and_soft_noise) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (uint32_t i = 0; i < 27; i++) {
        const float cutoff = (const float[]){0.5F, 0.2F, 0.9F}[i / 9];
        g_auto(Image) image = square(160, FORMATS[i % 3], RED);
        for (uint32_t at = 0; at < 160 * 160; at++) {
            const float noise = (float)g_rand_double(random);
            const float alphas[] = {at % 8 == 0, noise < 0.3F, noise * noise};
            set_texel(&image, at, 0, (Texel){{1, 0, 0, alphas[i / 3 % 3]}});
        }
        build(&image, (MipOptions){.keep_coverage = cutoff});
        double shares[5] = {0};
        for (uint32_t level = 0; level < 5; level++) {
            const uint32_t count = (160 >> level) * (160 >> level);
            for (uint32_t at = 0; at < count; at++) {
                shares[level] +=
                    (texel_at(&image, level, at, 0).c[ALPHA] >= cutoff) / (double)count;
            }
            assert_near(shares[level], shares[0], 0.0101);
        }
    }
}

TEST(keeping_coverage_leaves_solid_and_empty_areas_alone) {
    g_auto(Image) image = square(32, FORMAT_RGBA8, RED);
    for (uint32_t at = 0; at < 32 * 15; at++) {
        set_texel(&image, at, 0, HIDDEN_RED);
    }
    build(&image, (MipOptions){.keep_coverage = 0.1F});
    assert_texel(texel_at(&image, 2, 3, 0), HIDDEN_RED, 0);
    assert_texel(texel_at(&image, 2, 3, 7), RED, 0);
}

TEST(normals_that_cancel_become_flat_and_two_channel_maps_stay_so) {
    for (int i = 0; i < 2; i++) {
        Image fields = {.width = 2, .height = 1, .format = FORMAT_RGBA8, .usage = USAGE_NORMAL};
        g_auto(Image) opposed = filled(fields, (Texel){{1, 1, 1, 1}});
        set_texel(&opposed, 0, 0, (Texel){{0, 0, 0, 1}});
        build(&opposed, (MipOptions){.scalar = i});
        assert_texel(texel_at(&opposed, 1, 0, 0), ((Texel){{0.5F, 0.5F, 1, 1}}), 0.5);

        // Halfway between flat and 90 degrees is 45 degrees.
        fields.format = FORMAT_RGBA16;
        g_auto(Image) xy = filled(fields, (Texel){{0.5F, 0.5F, 0, 1}});
        set_texel(&xy, 0, 0, (Texel){{1, 0.5F, 0, 1}});
        build(&xy, (MipOptions){.scalar = i});
        assert_texel(texel_at(&xy, 1, 0, 0), ((Texel){{0.5F + sqrtf(0.125F), 0.5F, 0, 1}}), 0.1);
    }
}

TEST(floats_keep_their_range_and_one_nan_spoils_nothing) {
    g_auto(Image) image = square(2, FORMAT_RGBA32F, (Texel){{400, 2, 1, 1}});
    image.color_space = COLOR_SPACE_LINEAR;
    set_texel(&image, 0, 0, (Texel){{NAN, 2, INFINITY, 1}});
    build(&image, (MipOptions){0});
    const float *mean = (const float *)image.data[1];
    assert_true(mean[0] == 300 && mean[1] == 2 && isfinite(mean[2]) && mean[2] > 1e6);
}

TEST(a_cube_face_never_wraps_round) {
    g_auto(Image) cube =
        filled((Image){.width = 32, .height = 32, .faces = 6, .format = FORMAT_RGBA8}, BLUE);
    for (uint32_t y = 0; y < 32 * 6; y++) {
        set_texel(&cube, 31, y, RED);
    }
    build(&cube, (MipOptions){.filter = MIP_FILTER_LANCZOS});
    assert_texel(texel_at(&cube, 1, 0, 5 * 16), BLUE, 0);
}

TEST(a_volume_is_refused_and_left_whole) {
    g_auto(Image) image = filled(
        (Image){.width = 4, .height = 4, .layers = 4, .volume = true, .format = FORMAT_RGBA8}, RED);
    Error error;
    assert_false(mip_build_chain(&image, &(MipOptions){0}, &error));
    assert_non_null(strstr(error.text, "--layer"));
    assert_int_equal(image.levels, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_checker_averages_to_188_as_color_and_to_a_half_as_data),
        cmocka_unit_test(every_plain_color_stays_exactly_itself),
        cmocka_unit_test(hidden_color_is_in_no_mip_and_stays_in_level_0),
        cmocka_unit_test(padding_looks_past_the_edge_as_each_axis_wraps),
        cmocka_unit_test(padding_holds_across_spans_at_any_width),
        cmocka_unit_test(a_partial_chain_is_padded_in_place),
        cmocka_unit_test(data_premultiplied_and_invisible_images_are_not_padded),
        cmocka_unit_test(coverage_holds_for_wires_specks_and_soft_noise),
        cmocka_unit_test(keeping_coverage_leaves_solid_and_empty_areas_alone),
        cmocka_unit_test(normals_that_cancel_become_flat_and_two_channel_maps_stay_so),
        cmocka_unit_test(floats_keep_their_range_and_one_nan_spoils_nothing),
        cmocka_unit_test(a_cube_face_never_wraps_round),
        cmocka_unit_test(a_volume_is_refused_and_left_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
