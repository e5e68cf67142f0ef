#include "support/unit.h"

#include "base/text.h"
#include "terrain/guess.h"
#include "terrain/painting.h"

enum { SIDE = 128, METRES = 64 };

// A bowl: at r metres from the middle it is r^2 / 40 high, and rises r / 20 for each metre.
static float slope_at(float radius) {
    return glm_deg(atanf(radius / 20));
}

static TerrainMaps *bowl(uint32_t layers) {
    TerrainMaps *maps = g_new0(TerrainMaps, 1);
    maps->terrain = (Terrain){.size = {METRES, METRES},
                              .chunks = {1, 1},
                              .height = 1,
                              .layer_count = layers,
                              .splats = {text_intern("a.png"), text_intern("b.png")},
                              .splat_count = (layers + 3) / 4};
    g_auto(Image) heights = {257, 257, .format = FORMAT_RGBA32F};
    assert_true(image_allocate(&heights, &(Error){0}));
    for (size_t i = 0; i < (size_t)257 * 257; i++) {
        const div_t place = div((int)i, 257);
        const float radius = hypotf((float)place.rem - 128, (float)place.quot - 128) / 4;
        texel_store(FORMAT_RGBA32F, heights.data[0], i, (Texel){{radius * radius / 40}});
    }
    assert_true(ground_create(&maps->terrain, &heights, &maps->ground, &(Error){0}));
    for (size_t i = 0; i < maps->terrain.splat_count; i++) {
        Image *splat = &maps->splats[i];
        *splat = (Image){SIDE, SIDE, .format = FORMAT_RGBA8, .usage = USAGE_DATA,
                         .color_space = COLOR_SPACE_LINEAR};
        assert_true(image_allocate(splat, &(Error){0}));
        memset(splat->data[0], 0, image_surface_size(splat, 0));
    }
    return maps;
}

static float weight(const TerrainMaps *maps, uint32_t layer, uint32_t x, uint32_t y) {
    return texel_at(&maps->splats[layer / 4], x, y).c[layer % 4];
}

static float radius_at(uint32_t x, uint32_t y) {
    return hypotf((float)x - 63.5F, (float)y - 63.5F) / 2;
}

#define FOR_EACH_TEXEL(x, y)                                                                       \
    for (uint32_t y = 0; (y) < SIDE; (y)++)                                                        \
        for (uint32_t x = 0; (x) < SIDE; (x)++)

static const LayerRule STEEP = {.has_slope = true, .slope = {30, 90}};

TEST(the_slope_is_that_of_the_formula) {
    g_autoptr(TerrainMaps) maps = bowl(1);
    for (int32_t i = 2; i < 32; i++) {
        const float radius = (float)i;
        assert_float_equal(ground_slope(&maps->ground, 0.6F * radius, -0.8F * radius),
                           slope_at(radius), 0.1);
        assert_float_equal(ground_slope(&maps->ground, -radius, 0), slope_at(radius), 0.1);
    }
}

TEST(a_range_of_slope_has_soft_and_noisy_edges_in_the_right_places) {
    g_autoptr(TerrainMaps) maps = bowl(2);
    rules_paint(&(Rules){.of[1] = {.has_slope = true, .slope = {30, 54}}}, maps, NULL);
    float least = 1, most = 0, sum = 0, count = 0;
    FOR_EACH_TEXEL(x, y) {
        const float slope = slope_at(radius_at(x, y)), found = weight(maps, 1, x, y);
        assert_float_equal(found + weight(maps, 0, x, y), 1, 0.005);
        if (slope < 21 || slope > 63 || (slope > 39 && slope < 45)) {
            assert_float_equal(found, slope > 30 && slope < 54, 0);
        }
        if (fabsf(slope - 30) < 0.5F) {
            least = MIN(least, found);
            most = MAX(most, found);
            sum += found;
            count++;
        }
    }
    assert_float_equal(sum / count, 0.5, 0.15);
    assert_true(least < 0.2F && most > 0.8F);
}

TEST(later_layers_win_and_ranges_that_meet_leave_no_gap) {
    g_autoptr(TerrainMaps) maps = bowl(5);
    const Rules rules = {.of = {[1] = {.has_altitude = true, .altitude = {-5, 10}},
                                [2] = {.has_altitude = true, .altitude = {10, 1000}},
                                [4] = {true, true, .slope = {0, 60}, .altitude = {20, 1000}}}};
    rules_paint(&rules, maps, NULL);
    FOR_EACH_TEXEL(x, y) {
        const float radius = radius_at(x, y), metres = radius * radius / 40;
        assert_float_equal(weight(maps, 0, x, y) + weight(maps, 3, x, y), 0, 0);
        if (metres < 7.5F || (metres > 12.5F && metres < 17.5F)) {
            assert_float_equal(weight(maps, metres < 10 ? 1 : 2, x, y), 1, 0);
        } else if (metres > 22.5F && radius < 31) {
            assert_true(weight(maps, 4, x, y) + weight(maps, 2, x, y) > 0.99F);
        }
    }
    assert_true(weight(maps, 4, 63, 3) > 0.4F); // 23 m up, at 56 degrees
    assert_true(weight(maps, 2, 0, 0) > 0.6F);  // at 66
}

static void dab(Painting *painting, Brush brush, float x, float z) {
    painting_stroke_to(painting, &brush, x, z);
    painting_end_stroke(painting);
}

TEST(applying_the_rules_is_one_step_of_undo_and_keeps_a_layer_that_has_none) {
    g_autoptr(TerrainMaps) maps = bowl(6);
    Painting *painting = painting_create(maps, &(Error){0});
    dab(painting, (Brush){.layer = 2, .radius = 3, .strength = 1, .hardness = 1}, 20, 0);
    dab(painting, (Brush){.layer = 5, .radius = 3, .strength = 1, .hardness = 1}, 0, 0);
    const Fingerprint before[] = {splat_fingerprint(&maps->splats[0]),
                                  splat_fingerprint(&maps->splats[1])};
    const Rules rules = {.of[5] = STEEP};
    assert_true(painting_apply_rules(painting, &rules));
    assert_float_equal(weight(maps, 2, 104, 64), 1, 0);
    assert_float_equal(weight(maps, 5, 24, 64), 1, 0);
    assert_float_equal(weight(maps, 0, 64, 64), 1, 0);
    assert_true(painting_travel(painting, TRAVEL_UNDO));
    assert_true(splats_match(maps->splats, before));
    painting_destroy(painting);
}

TEST(a_masked_brush_paints_only_where_its_layer_belongs) {
    g_autoptr(TerrainMaps) maps = bowl(3);
    Painting *painting = painting_create(maps, &(Error){0});
    const Rules rules = {.of[1] = STEEP};
    Brush brush = {.layer = 2, .radius = 100, .strength = 1, .hardness = 1, .mask = &rules};
    dab(painting, brush, 0, 0); // which has no rule, and so goes everywhere
    brush.layer = 1;
    dab(painting, brush, 0, 0);
    assert_float_equal(weight(maps, 2, 64, 64), 1, 0);
    assert_float_equal(weight(maps, 1, 24, 64), 1, 0);
    brush.layer = 0; // which belongs where the others leave room
    dab(painting, brush, 0, 0);
    assert_float_equal(weight(maps, 0, 64, 64), 1, 0);
    assert_float_equal(weight(maps, 1, 24, 64), 1, 0);
    painting_destroy(painting);
}

TEST(hardness_is_the_share_of_the_radius_that_is_solid) {
    const Brush soft = {.radius = 8, .strength = 1},
                firm = {.radius = 8, .strength = 1, .hardness = 0.5F};
    const Brush hard = {.radius = 8, .strength = 1, .hardness = 1};
    assert_float_equal(brush_coverage(&soft, 4, 0, 0.5), 0.5, 1e-6);
    assert_float_equal(brush_coverage(&firm, 4, 0, 0.5), 1, 1e-6);
    assert_float_equal(brush_coverage(&firm, 0, 6, 0.5), 0.5, 1e-6);
    assert_float_equal(brush_coverage(&hard, 7.5, 0, 0.5), 1, 1e-6);
    assert_float_equal(brush_coverage(&hard, 7.75, 0, 0.5), 0.5, 1e-6);
}

TEST(smoothing_turns_an_edge_into_a_ramp_under_the_brush_alone) {
    g_autoptr(TerrainMaps) maps = bowl(5);
    // Layers 3 and 4, so that one is in an alpha channel and each is in another map.
    FOR_EACH_TEXEL(x, y) {
        channel_store(FORMAT_RGBA8, maps->splats[x >= 64].data[0], y * SIDE + x, x >= 64 ? 0 : 3,
                      1);
    }
    Painting *painting = painting_create(maps, &(Error){0});
    dab(painting, (Brush){.radius = 12, .strength = 1, .hardness = 1, .smooths = true}, 0, 0);
    for (uint32_t x = 60; x < 68; x++) {
        assert_float_equal(weight(maps, 4, x, 64), ((float)x - 59.5F) / 8, 0.01);
        assert_float_equal(weight(maps, 3, x, 64) + weight(maps, 4, x, 64), 1, 0.005);
        assert_float_equal(weight(maps, 4, x, 100), x >= 64, 0);
    }
    assert_true(painting_travel(painting, TRAVEL_UNDO));
    assert_float_equal(weight(maps, 4, 63, 64), 0, 0);
    painting_destroy(painting);
}

// The layer that the guessed rules put in the bowl's bottom, and on its rim.
static void check_guess(const char *names, uint32_t bottom, uint32_t rim) {
    g_auto(GStrv) paths = g_strsplit(names, " ", -1);
    g_autoptr(TerrainMaps) maps = bowl(g_strv_length(paths));
    for (size_t i = 0; paths[i]; i++) {
        maps->terrain.layers[i].texture = paths[i];
    }
    const Rules rules = rules_guess(&maps->terrain, &maps->ground);
    rules_paint(&rules, maps, NULL);
    if (weight(maps, bottom, 64, 64) < 1 || weight(maps, rim, 0, 0) < 1) {
        fail_msg("%s", names);
    }
}

TEST(rules_are_guessed_from_names_in_any_order_and_else_from_the_order) {
    check_guess("grass.png rock.png", 0, 1);
    check_guess("Cliff_Diff.JPG Meadow.png", 1, 0);
    check_guess("a.png b.png", 0, 1);
    check_guess("sand.png grass.png rock.png snow.png", 0, 2);
    check_guess("snow.png rock.png grass.png beach.png", 3, 1);
    check_guess("sandstone.png rocky_grass.png", 1, 0);
    check_guess("sand.png b.png", 0, 1);
    check_guess("grass.png cobblestone.png b.png", 0, 2);
    check_guess("Rock030/albedo.png moss/albedo.png", 1, 0);
    check_guess("rocks/a.png rocks/b.png", 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_slope_is_that_of_the_formula),
        cmocka_unit_test(a_range_of_slope_has_soft_and_noisy_edges_in_the_right_places),
        cmocka_unit_test(later_layers_win_and_ranges_that_meet_leave_no_gap),
        cmocka_unit_test(applying_the_rules_is_one_step_of_undo_and_keeps_a_layer_that_has_none),
        cmocka_unit_test(a_masked_brush_paints_only_where_its_layer_belongs),
        cmocka_unit_test(hardness_is_the_share_of_the_radius_that_is_solid),
        cmocka_unit_test(smoothing_turns_an_edge_into_a_ramp_under_the_brush_alone),
        cmocka_unit_test(rules_are_guessed_from_names_in_any_order_and_else_from_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
