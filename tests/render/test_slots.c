// What a slot can hold that no scene file can say: a channel, a UV set, a transform and a sampler.
#include "support/unit.h"

#include "jobs/doctor/probe_rig.h"
#include "material/settings.h"
#include "platform/driver.h"
#include "platform/headless.h"

#include <string.h>

static const Color WHITE = {255, 255, 255, 255}, BLACK = {0, 0, 0, 255};
static const Color RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255};

static Programs *programs;
static Error error;

#define REQUIRE(call)                                                                              \
    do {                                                                                           \
        if (!(call)) {                                                                             \
            fail_msg("%s", error.text);                                                            \
        }                                                                                          \
    } while (0)

// 2 x 2 texels, row by row from the top.
static const Texture *texture_of(Rig *rig, const Color texels[4], ColorSpace space) {
    g_auto(Image) image = {.width = 2, .height = 2, .format = FORMAT_RGBA8, .color_space = space};
    memcpy(image.swizzle, "rgba", sizeof image.swizzle);
    REQUIRE(image_allocate(&image, &error));
    memcpy(image.data[0], texels, 4 * sizeof *texels);
    Texture *texture = texture_create(&image, false, "corners", NULL, &error);
    REQUIRE(texture);
    g_ptr_array_add(rig->owned_textures, texture);
    return texture;
}

static const Texture *corners(Rig *rig) {
    return texture_of(rig, (Color[]){RED, GREEN, BLUE, WHITE}, COLOR_SPACE_SRGB);
}

static Material *blocky_material(Rig *rig, const Texture *texture) {
    Material *material = rig_material(rig, WHITE, texture);
    material->sampling.filter = FILTER_NEAREST;
    return material;
}

// The frame's four corner pixels, row by row from the top.
static void expect_corners(Rig *rig, const Color wanted[4]) {
    REQUIRE(rig_draw(rig) && rig_read(rig));
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t last = RIG_SIDE - 1;
        REQUIRE(rig_expect(rig, i % 2 * last, i / 2 * last, wanted[i].r, wanted[i].g, wanted[i].b));
    }
}

static void set_transform(Slot *slot, const float rows[2][3]) {
    memcpy(slot->transform, rows, sizeof slot->transform);
}

// The cube's front face fills the frame. A software renderer draws cubes a way of their own.
static void add_cube(Rig *rig) {
    Object *cube = rig_quad(rig, 0);
    cube->mesh = SHAPE_CUBE;
    cube->position[2] = -0.5F;
}

// A second set that is the first with u and v swapped.
static void add_second_uvs(Rig *rig, Shape shape) {
    Mesh *mesh = &g_array_index(rig->scene->meshes, Mesh, shape);
    float *uvs = mesh->streams[STREAM_SECOND_UVS] = g_new(float, 2 * mesh->vertex_count);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uvs[2 * i] = mesh->vertices[i].uv[1];
        uvs[2 * i + 1] = mesh->vertices[i].uv[0];
    }
}

TEST(a_transform_turns_and_moves_its_slot_alone) {
    g_auto(Rig) rig = rig_create(programs, &error);
    Material *material = blocky_material(&rig, corners(&rig));
    set_transform(&material->slots[SLOT_COLOR], (const float[2][3]){{0, 1, 0}, {-1, 0, 1}});
    rig.textures[0].slots[SLOT_LIGHT] =
        texture_of(&rig, (Color[]){WHITE, BLACK, WHITE, WHITE}, COLOR_SPACE_SRGB);
    rig_quad(&rig, 0);
    expect_corners(&rig, (Color[]){BLUE, BLACK, WHITE, GREEN});
}

// u is 0.5 (u + 1), on the right half. The other order would give 0.5 u + 1, on the left.
TEST(a_transform_comes_before_the_tiling) {
    g_auto(Rig) rig = rig_create(programs, &error);
    Material *material = blocky_material(&rig, corners(&rig));
    material->tiling[0] = 0.5F;
    material->slots[SLOT_COLOR].transform[0][2] = 1;
    rig_quad(&rig, 0);
    expect_corners(&rig, (Color[]){GREEN, GREEN, WHITE, WHITE});
}

TEST(each_slot_reads_its_own_uv_set) {
    for (Culling culling = CULLING_GPU; culling <= CULLING_OFF; culling++) {
        g_auto(Rig) rig = rig_create(programs, &error);
        rig.culling = culling;
        add_second_uvs(&rig, SHAPE_CUBE);
        // Out of sight: the cube's vertices then do not start the buffers.
        blocky_material(&rig, NULL);
        rig_quad(&rig, 100);
        blocky_material(&rig, corners(&rig))->slots[SLOT_COLOR].second_uvs = true;
        rig.textures[1].slots[SLOT_LIGHT] =
            texture_of(&rig, (Color[]){WHITE, BLACK, WHITE, WHITE}, COLOR_SPACE_SRGB);
        add_cube(&rig);
        expect_corners(&rig, (Color[]){RED, BLACK, GREEN, WHITE});
    }
}

TEST(a_mesh_that_lacks_a_stream_has_its_first_uvs_and_white) {
    g_auto(Rig) rig = rig_create(programs, &error);
    g_clear_pointer(&g_array_index(rig.scene->meshes, Mesh, SHAPE_QUAD).streams[STREAM_COLORS],
                    g_free);
    Material *material = blocky_material(&rig, corners(&rig));
    material->slots[SLOT_COLOR].second_uvs = material->vertex_colors = true;
    rig_quad(&rig, 0);
    expect_corners(&rig, (Color[]){RED, GREEN, BLUE, WHITE});
}

// Four materials that differ in nothing else, a quarter of the frame each.
TEST(a_channel_reads_as_grey) {
    const Color packed = {40, 90, 160, 220};
    for (SlotKind kind = SLOT_COLOR; kind <= SLOT_LIGHT; kind += SLOT_LIGHT) {
        g_auto(Rig) rig = rig_create(programs, &error);
        rig.size.format = TARGET_FLOATS;
        const Texture *texture =
            texture_of(&rig, (Color[]){packed, packed, packed, packed}, COLOR_SPACE_LINEAR);
        for (uint32_t i = 0; i < 4; i++) {
            Material *material = rig_material(&rig, WHITE, NULL);
            material->sampling.anisotropy = 4;
            material->slots[kind].channel = SLOT_RED + i;
            rig.textures[i].slots[kind] = texture;
            Object *quad = rig_quad(&rig, 0);
            quad->position[0] = i % 2 ? 1 : -1;
            quad->position[1] = i / 2 ? -1 : 1;
        }
        expect_corners(&rig, (Color[]){{40, 40, 40, 255},
                                       {90, 90, 90, 255},
                                       {160, 160, 160, 255},
                                       {220, 220, 220, 255}});
    }
}

// Both slots are moved a whole image to the right, where the wrap decides what they find.
static Material *add_two_samplers(Rig *rig) {
    Material *material = blocky_material(rig, corners(rig));
    rig->textures[0].slots[SLOT_LIGHT] =
        texture_of(rig, (Color[]){WHITE, WHITE, BLACK, WHITE}, COLOR_SPACE_SRGB);
    Slot *color = &material->slots[SLOT_COLOR], *light = &material->slots[SLOT_LIGHT];
    color->transform[0][2] = light->transform[0][2] = 1;
    color->has_sampling = light->has_sampling = true;
    color->sampling = (Sampling){.filter = FILTER_NEAREST, .wrap_u = WRAP_CLAMP};
    light->sampling = (Sampling){.filter = FILTER_NEAREST, .wrap_u = WRAP_MIRROR};
    rig_quad(rig, 0);
    return material;
}

TEST(each_slot_has_its_own_sampler) {
    g_auto(Rig) rig = rig_create(programs, &error);
    add_two_samplers(&rig);
    expect_corners(&rig, (Color[]){GREEN, GREEN, WHITE, BLACK});
}

TEST(an_option_overrides_every_slot) {
    g_auto(Rig) rig = rig_create(programs, &error);
    REQUIRE(setting_parse(setting_find("wrap", &error), "repeat", add_two_samplers(&rig), &error));
    expect_corners(&rig, (Color[]){RED, GREEN, BLACK, WHITE});
}

TEST(each_row_of_the_table_is_a_setting_for_its_slot) {
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        Material material = material_default();
        const Setting *setting = setting_find(slot_info(kind)->key, &error);
        REQUIRE(setting && setting_parse(setting, "a.png", &material, &error));
        assert_true(setting_is_path(setting));
        for (SlotKind other = 0; other < SLOT_COUNT; other++) {
            assert_int_equal(material_image(&material, other) != NULL, other == kind);
        }
    }
}

TEST(a_normal_map_takes_the_place_of_a_height_map) {
    Material material = material_default();
    material.slots[SLOT_NORMALS].image = material.slots[SLOT_HEIGHT].image = "a.png";
    assert_non_null(material_image(&material, SLOT_NORMALS));
    assert_null(material_image(&material, SLOT_HEIGHT));
}

int main(void) {
    driver_choice()->strict = true;
    Headless *context = headless_create(&error);
    REQUIRE(context);
    programs = programs_create(NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_transform_turns_and_moves_its_slot_alone),
        cmocka_unit_test(a_transform_comes_before_the_tiling),
        cmocka_unit_test(each_slot_reads_its_own_uv_set),
        cmocka_unit_test(a_mesh_that_lacks_a_stream_has_its_first_uvs_and_white),
        cmocka_unit_test(a_channel_reads_as_grey),
        cmocka_unit_test(each_slot_has_its_own_sampler),
        cmocka_unit_test(an_option_overrides_every_slot),
        cmocka_unit_test(each_row_of_the_table_is_a_setting_for_its_slot),
        cmocka_unit_test(a_normal_map_takes_the_place_of_a_height_map),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    programs_destroy(programs);
    headless_destroy(context);
    return failed;
}
