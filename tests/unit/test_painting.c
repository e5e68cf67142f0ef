#include "support/unit.h"

#include "base/text.h"
#include "codec/decode.h"
#include "terrain/painting.h"
#include "terrain/recovery.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

enum { SIDE = 64 };

// 64 metres a side, with no weight anywhere, so that layer 0 shows.
static TerrainMaps *blank_maps(uint32_t layers, PixelFormat format) {
    TerrainMaps *maps = g_new0(TerrainMaps, 1);
    maps->terrain = (Terrain){.size = {SIDE, SIDE},
                              .layer_count = layers,
                              .splats = {text_intern("a.png"), text_intern("b.png")},
                              .splat_count = (layers + 3) / 4};
    for (size_t i = 0; i < maps->terrain.splat_count; i++) {
        Image *splat = &maps->splats[i];
        *splat = (Image){SIDE, SIDE, .format = format};
        assert_true(image_allocate(splat, &(Error){0}));
        memset(splat->data[0], 0, image_surface_size(splat, 0));
    }
    return maps;
}

static float weight(const TerrainMaps *maps, uint32_t layer, uint32_t x, uint32_t y) {
    return texel_at(&maps->splats[layer / 4], x, y).c[layer % 4];
}

// On the centre of a texel.
static void paint_at(Painting *painting, const Brush *brush, uint32_t x, uint32_t y) {
    painting_stroke_to(painting, brush, (float)x - 31.5F, (float)y - 31.5F);
}

static void click(Painting *painting, uint32_t layer, float strength, uint32_t x, uint32_t y) {
    paint_at(painting,
             &(Brush){.layer = layer, .radius = 4, .strength = strength, .hardness = 0.25F}, x, y);
    painting_end_stroke(painting);
}

TEST(a_dab_moves_the_weights_of_both_maps_and_reports_only_its_rectangle) {
    g_autoptr(TerrainMaps) maps = blank_maps(8, FORMAT_RGBA8);
    Painting *painting = painting_create(maps, &(Error){0});
    click(painting, 6, 0.2F, 10, 40);
    assert_float_equal(weight(maps, 6, 10, 40), 0.2, 0.003);
    assert_float_equal(weight(maps, 0, 10, 40), 0.8, 0.003);
    assert_float_equal(weight(maps, 6, 12, 40), 0.2 * 20 / 27, 0.003); // smoothstep(2/3)
    const Rect rect = painting_take_changes(painting, 1);
    assert_memory_equal(&rect, &((Rect){7, 37, 7, 7}), sizeof rect);
    assert_true(rect_is_empty(painting_take_changes(painting, 1)));
    click(painting, 6, 0.5F, 10, 40);
    assert_float_equal(weight(maps, 6, 10, 40), 0.6, 0.003);
    painting_destroy(painting);
}

TEST(a_stroke_and_its_undo_are_each_reported_once) {
    g_autoptr(TerrainMaps) maps = blank_maps(2, FORMAT_RGBA8);
    Painting *painting = painting_create(maps, &(Error){0});
    paint_at(painting, &(Brush){.layer = 1, .radius = 4, .strength = 1}, 10, 40);
    const Rect painted = painting_take_changes(painting, 0);
    assert_false(rect_is_empty(painted));
    painting_end_stroke(painting);
    assert_true(rect_is_empty(painting_take_changes(painting, 0)));
    assert_true(painting_travel(painting, TRAVEL_UNDO));
    const Rect undone = painting_take_changes(painting, 0);
    assert_memory_equal(&undone, &painted, sizeof undone);
    assert_true(rect_is_empty(painting_take_changes(painting, 0)));
    painting_destroy(painting);
}

TEST(a_fast_drag_leaves_an_even_line_and_is_one_step) {
    g_autoptr(TerrainMaps) maps = blank_maps(2, FORMAT_RGBA8);
    Painting *painting = painting_create(maps, &(Error){0});
    const Brush brush = {.layer = 1, .radius = 4, .strength = 0.4F, .hardness = 0.25F};
    paint_at(painting, &brush, 0, 0);
    paint_at(painting, &brush, 63, 63);
    paint_at(painting, &brush, 0, 0);
    for (uint32_t i = 0; i < SIDE; i++) {
        assert_float_equal(weight(maps, 1, i, i), 0.4, 0.003);
    }
    assert_true(painting_travel(painting, TRAVEL_UNDO));
    assert_false(painting_travel(painting, TRAVEL_UNDO));
    assert_memory_equal(maps->splats[0].data[0], (uint8_t[SIDE * SIDE * 4]){0}, SIDE * SIDE * 4);
    painting_destroy(painting);
}

TEST(maps_of_different_sizes_are_painted_at_the_same_place) {
    g_autoptr(TerrainMaps) maps = blank_maps(8, FORMAT_RGBA8);
    maps->splats[1].width = maps->splats[1].height = SIDE / 2;
    Painting *painting = painting_create(maps, &(Error){0});
    for (uint32_t layer = 5; layer < 7; layer++) {
        paint_at(painting,
                 &(Brush){.layer = layer, .radius = 20, .strength = 0.5F, .hardness = 0.25F}, 20,
                 44);
    }
    assert_float_equal(weight(maps, 0, 20, 44), 0.25, 0.005);
    assert_float_equal(weight(maps, 5, 10, 22), 0.25, 0.005);
    assert_float_equal(weight(maps, 6, 10, 22), 0.5, 0.005);
    assert_float_equal(weight(maps, 6, 22, 10), 0, 0);
    painting_destroy(painting);
}

TEST(undo_and_redo_know_what_is_saved) {
    g_autoptr(TerrainMaps) maps = blank_maps(3, FORMAT_RGBA16);
    Error error;
    Painting *painting = painting_create(maps, &error);
    click(painting, 1, 0.3F, 5, 5);
    assert_true(painting_is_unsaved(painting));
    assert_true(painting_save(painting, &error));
    click(painting, 2, 1, 5, 5);
    assert_true(painting_travel(painting, TRAVEL_UNDO));
    assert_false(painting_is_unsaved(painting));
    assert_true(painting_travel(painting, TRAVEL_REDO));
    assert_float_equal(weight(maps, 2, 5, 5), 1, 0);
    assert_true(painting_travel(painting, TRAVEL_UNDO));

    maps->terrain.chunks[0] = maps->terrain.chunks[1] = 1;
    g_autoptr(TerrainMaps) read = terrain_maps_load(&maps->terrain, NULL, &error);
    assert_int_equal(read->splats[0].format, FORMAT_RGBA16);
    assert_memory_equal(read->splats[0].data[0], maps->splats[0].data[0], SIDE * SIDE * 8);

    assert_true(painting_travel(painting, TRAVEL_UNDO));
    click(painting, 2, 1, 9, 9);
    assert_true(painting_is_unsaved(painting));
    assert_false(painting_travel(painting, TRAVEL_REDO));
    painting_destroy(painting);
    g_unlink("a.png");
}

TEST(if_the_second_map_cannot_be_saved_the_first_stays_as_it_was) {
    g_autoptr(TerrainMaps) maps = blank_maps(5, FORMAT_RGBA8);
    Error error;
    Painting *painting = painting_create(maps, &error);
    assert_true(g_file_set_contents("a.png", "earlier", -1, NULL));
    assert_int_equal(g_mkdir("b.png", 0700), 0);
    click(painting, 4, 1, 5, 5);
    assert_false(painting_save(painting, &error));
    assert_non_null(strstr(error.text, "b.png"));
    assert_true(painting_is_unsaved(painting));
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("a.png", &text, NULL, NULL));
    assert_string_equal(text, "earlier");
    painting_destroy(painting);
    g_unlink("a.png");
    g_rmdir("b.png");
}

TEST(a_reload_keeps_unsaved_strokes_and_makes_other_changes_undoable) {
    g_autoptr(TerrainMaps) first = blank_maps(2, FORMAT_RGBA8);
    g_autoptr(TerrainMaps) second = blank_maps(2, FORMAT_RGBA8);
    g_autoptr(TerrainMaps) edited = blank_maps(2, FORMAT_RGBA8);
    g_autoptr(TerrainMaps) deeper = blank_maps(2, FORMAT_RGBA16);
    Painting *painting = painting_create(first, &(Error){0});
    click(painting, 1, 1, 5, 5);
    assert_false(painting_adopt(painting, deeper, false));
    assert_true(painting_adopt(painting, second, false));
    assert_float_equal(weight(second, 1, 5, 5), 1, 0);
    assert_true(painting_travel(painting, TRAVEL_UNDO));

    edited->splats[0].data[0][1] = 255;
    assert_true(painting_adopt(painting, edited, false));
    assert_false(painting_is_unsaved(painting));
    assert_float_equal(weight(edited, 1, 0, 0), 1, 0);
    assert_true(painting_travel(painting, TRAVEL_UNDO));
    assert_float_equal(weight(edited, 1, 0, 0), 0, 0);
    painting_destroy(painting);
}

TEST(undo_does_not_hide_that_the_file_changed_under_unsaved_strokes) {
    g_autoptr(TerrainMaps) first = blank_maps(2, FORMAT_RGBA8);
    g_autoptr(TerrainMaps) edited = blank_maps(2, FORMAT_RGBA8);
    g_autoptr(TerrainMaps) put_back = blank_maps(2, FORMAT_RGBA8);
    Painting *painting = painting_create(first, &(Error){0});
    click(painting, 1, 1, 5, 5);
    edited->splats[0].data[0][1] = 255;
    assert_true(painting_adopt(painting, edited, false));
    assert_true(painting_travel(painting, TRAVEL_UNDO));
    assert_true(painting_is_unsaved(painting));
    assert_true(painting_adopt(painting, put_back, false));
    assert_false(painting_is_unsaved(painting));
    painting_destroy(painting);
}

TEST(a_save_fails_if_the_file_has_changed_since_the_last_look) {
    g_autoptr(TerrainMaps) maps = blank_maps(2, FORMAT_RGBA8);
    Error error;
    Painting *painting = painting_create(maps, &error);
    click(painting, 1, 1, 5, 5);
    assert_null(painting_look_at_files(painting));
    assert_true(g_file_set_contents("a.png", "theirs", -1, NULL));
    assert_false(painting_save(painting, &error));
    assert_string_equal(painting_look_at_files(painting), "a.png");
    assert_true(painting_save(painting, &error));
    assert_null(painting_look_at_files(painting));
    assert_false(painting_is_unsaved(painting));
    painting_destroy(painting);
    g_unlink("a.png");
}

// Two steps: all of the blank maps, then a dab. Returns where the first ends.
static size_t write_recovery_file(TerrainMaps *maps) {
    Error error;
    Painting *painting = painting_create(maps, &error);
    const Rect wholes[] = {rect_of_image(&maps->splats[0]), rect_of_image(&maps->splats[1])};
    FILE *stream = fopen("strokes", "wb");
    assert_true(recovery_file_write(stream, maps->splats, wholes, painting_base(painting), &error));
    const size_t first_size = (size_t)ftell(stream);
    click(painting, 5, 1, 10, 40);
    const Rect dab[] = {painting_take_changes(painting, 0), painting_take_changes(painting, 1)};
    assert_true(recovery_file_write(stream, maps->splats, dab, painting_base(painting), &error));
    fclose(stream);
    painting_destroy(painting);
    return first_size;
}

// How many steps of that file these bytes give. They must give them exactly.
static uint32_t steps_in(const char *bytes, size_t size, const TerrainMaps *painted) {
    FILE *stream = fopen("strokes", "wb");
    fwrite(bytes, 1, size, stream);
    fclose(stream);
    Recovered recovered;
    if (!recovery_file_read("strokes", &recovered, &(Error){0})) {
        return 0;
    }
    const bool is_blank = splats_match(recovered.splats, recovered.base);
    for (size_t i = 0; !is_blank && i < TERRAIN_MAX_SPLATS; i++) {
        assert_memory_equal(recovered.splats[i].data[0], painted->splats[i].data[0],
                            SIDE * SIDE * 8);
    }
    recovered_clear(&recovered);
    return is_blank ? 1 : 2;
}

TEST(a_recovery_file_that_is_cut_or_damaged_anywhere_gives_only_whole_steps) {
    g_autoptr(TerrainMaps) maps = blank_maps(8, FORMAT_RGBA16);
    const size_t first_size = write_recovery_file(maps);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents("strokes", &bytes, &size, NULL));
    assert_int_equal(steps_in(bytes, size, maps), 2);
    for (size_t at = 0; at < size; at++) {
        assert_int_equal(steps_in(bytes, at, maps), at >= first_size);
        bytes[at] ^= 0x55;
        assert_true(steps_in(bytes, size, maps) >= (at >= first_size));
        bytes[at] ^= 0x55;
    }
    g_unlink("strokes");
}

static void fill_with_noise(Image *image) {
    for (size_t i = 0; i < image_surface_size(image, 0); i += sizeof(uint32_t)) {
        memcpy(image->data[0] + i, &(uint32_t){g_random_int()}, sizeof(uint32_t));
    }
}

TEST(a_recovery_copy_follows_the_maps_and_does_not_grow_without_end) {
    enum { LARGE_SIDE = 1024, MAP_BYTES = 4 * LARGE_SIDE * LARGE_SIDE, STROKES = 12 };
    g_autoptr(TerrainMaps) maps = blank_maps(2, FORMAT_RGBA8);
    Image *splat = &maps->splats[0];
    Error error;
    image_clear(splat);
    *splat = (Image){.width = LARGE_SIDE, .height = LARGE_SIDE, .format = FORMAT_RGBA8};
    assert_true(image_allocate(splat, &error));
    fill_with_noise(splat);
    const Fingerprint base[TERRAIN_MAX_SPLATS] = {splat_fingerprint(splat)};
    Recovery *recovery = recovery_create(maps, NULL, &error);
    for (uint32_t i = 0; i < STROKES; i++) {
        recovery_finish(recovery, maps, base);
        fill_with_noise(splat);
        recovery_note(recovery, 0, rect_of_image(splat));
        recovery_update(recovery, maps, base);
    }
    // This one comes while the last is being written.
    *texel_bytes(splat, 700, 9) ^= 1;
    recovery_note(recovery, 0, (Rect){700, 9, 1, 1});
    recovery_finish(recovery, maps, base);
    g_autoptr(GPtrArray) while_held = recovery_find_left(&maps->terrain);
    assert_int_equal(while_held->len, 0);
    recovery_destroy(recovery);

    g_autoptr(GPtrArray) left = recovery_find_left(&maps->terrain);
    assert_int_equal(left->len, 1);
    Recovered recovered;
    assert_true(recovery_read_left(left->pdata[0], &recovered, &error));
    assert_memory_equal(recovered.splats[0].data[0], splat->data[0], MAP_BYTES);
    recovered_clear(&recovered);
    g_autofree char *path = g_build_filename(held_folder_path(left->pdata[0]), "strokes", NULL);
    GStatBuf status;
    assert_int_equal(g_stat(path, &status), 0);
    assert_true(status.st_size < 8 * MAP_BYTES);
    held_folder_remove(g_ptr_array_steal_index(left, 0));
    g_rmdir("mipwalk/recovery");
    g_rmdir("mipwalk");
}

TEST(a_tip_paints_by_its_brightness_or_else_its_alpha) {
    // Both paint their top right quarter.
    const uint8_t tips[][16] = {{0, 0, 0, 255, 255, 255, 255, 255, 0, 0, 0, 255, 0, 0, 0, 255},
                                {255, 255, 255, 0, 0, 0, 0, 255}};
    for (size_t i = 0; i < G_N_ELEMENTS(tips); i++) {
        g_auto(Image) tip = {2, 2, .format = FORMAT_RGBA8};
        assert_true(image_allocate(&tip, &(Error){0}));
        memcpy(tip.data[0], tips[i], sizeof tips[i]);
        assert_true(brush_tip_prepare(&tip, &(Error){0}));
        const Brush brush = {.radius = 4, .strength = 0.5F, .tip = &tip};
        assert_float_equal(brush_coverage(&brush, 3, -3, 1), 0.5, 1e-6);
        assert_float_equal(brush_coverage(&brush, 3, 3, 1), 0, 0);
        assert_float_equal(brush_coverage(&brush, -3, -3, 1), 0, 0);
        assert_float_equal(brush_coverage(&brush, 5, -3, 1), 0, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dab_moves_the_weights_of_both_maps_and_reports_only_its_rectangle),
        cmocka_unit_test(a_stroke_and_its_undo_are_each_reported_once),
        cmocka_unit_test(a_fast_drag_leaves_an_even_line_and_is_one_step),
        cmocka_unit_test(maps_of_different_sizes_are_painted_at_the_same_place),
        cmocka_unit_test(undo_and_redo_know_what_is_saved),
        cmocka_unit_test(if_the_second_map_cannot_be_saved_the_first_stays_as_it_was),
        cmocka_unit_test(a_reload_keeps_unsaved_strokes_and_makes_other_changes_undoable),
        cmocka_unit_test(undo_does_not_hide_that_the_file_changed_under_unsaved_strokes),
        cmocka_unit_test(a_save_fails_if_the_file_has_changed_since_the_last_look),
        cmocka_unit_test(a_recovery_file_that_is_cut_or_damaged_anywhere_gives_only_whole_steps),
        cmocka_unit_test(a_recovery_copy_follows_the_maps_and_does_not_grow_without_end),
        cmocka_unit_test(a_tip_paints_by_its_brightness_or_else_its_alpha),
    };
    g_autofree char *scratch = g_dir_make_tmp("mipwalk-test-XXXXXX", NULL);
    if (!scratch || chdir(scratch) != 0) {
        return 1;
    }
    g_setenv("XDG_STATE_HOME", scratch, TRUE);
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    // It is empty unless a failed save left a temporary file.
    return failed || chdir("..") != 0 || g_rmdir(scratch) != 0;
}
