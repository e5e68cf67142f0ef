// The naming schemes of texture sets, as a table.
#include "support/unit.h"

#include "base/text.h"
#include "material/texture_set.h"

// Files are parted by "|". A set reads "name: slot=file slot=file.channel", with the files by their
// place in the list, and sets are parted by " / ". Then come "-N" for each file that is needless,
// and "?N" for each that gets a warning.
static const char *const CASES[][2] = {
    // Poly Haven
    {"rock_01_diff_4k.jpg|rock_01_nor_gl_4k.png|rock_01_nor_dx_4k.png|rock_01_arm_4k.jpg|rock_01_"
     "disp_4k.png",
     "rock_01: color=0 normal=1+up metal=3.blue rough=3.green ao=3.red -2 -4"},
    {"rusty_metal_diff_1k.jpg|rusty_metal_rough_1k.jpg|rusty_metal_ao_1k.jpg|rusty_metal_spec_1k."
     "jpg",
     "rusty_metal: color=0 rough=1 ao=2 ?3"},
    {"metal_plate_col_1k.png|metal_plate_metal_1k.png|metal_plate_rough_1k.png|metal_plate_arm_1k."
     "png",
     "metal_plate: color=0 metal=1 rough=2 ao=3.red"},
    // ambientCG
    {"Metal012.png|Metal012_2K-JPG_Color.jpg|Metal012_2K-JPG_NormalDX.jpg|Metal012_2K-JPG_"
     "Metalness.jpg|"
     "Metal012_2K-JPG_AmbientOcclusion.jpg|Metal012_2K-JPG_Emission.jpg|Metal012_PREVIEW.jpg",
     "Metal012: color=1 normal=2+down metal=3 ao=4 emissive=5 -0 -6"},
    {"Bricks128_Color.png|Bricks256_Color.png|Bricks128_Displacement.png|Bricks256_Opacity.png",
     "Bricks128: color=0 height=2 / Bricks256: color=1 opacity=3"},
    // Substance
    {"gun_Body_BaseColor.png|gun_Body_Normal.png|gun_Body_OcclusionRoughnessMetallic.png|gun_Body_"
     "Emissive.png",
     "gun_Body: color=0 normal=1 metal=2.blue rough=2.green ao=2.red emissive=3"},
    {"a_Base_Color.png|a_Normal_OpenGL.png|a_Normal_DirectX.png|a_Mixed_AO.png|a_Metallic.png|a_"
     "Height.png",
     "a: color=0 normal=1+up metal=4 ao=3 -2 -5"},
    {"a_Diffuse.png|a_Specular.png|a_Glossiness.png", "a: color=0 gloss=2 specular=1"},
    {"a_baseColor.png|a_metallicRoughness.png", "a: color=0 metal=1.blue rough=1.green"},
    {"a_color.png|a_metallic_roughness.png", "a: color=0 metal=1.blue rough=1.green"},
    {"a_BaseColor.1001.png|a_Normal.1001.png|a_BaseColor.1002.png|a_Normal.1002.png",
     "a 1001: color=0 normal=1 / a 1002: color=2 normal=3"},
    // Quixel
    {"vh2k_2K_Albedo.jpg|vh2k_2K_Normal_LOD0.jpg|vh2k_2K_Gloss.jpg|vh2k_2K_Roughness.jpg|vh2k_2K_"
     "Cavity.jpg|"
     "vh2k_Preview.png",
     "vh: color=0 normal=1 rough=3 -2 ?4 -5"},
    {"T_xyz_4K_D.png|T_xyz_4K_N.png|T_xyz_4K_ORDp.png",
     "T_xyz: color=0 normal=1 rough=2.green ao=2.red"},
    // Unity
    {"a_AlbedoTransparency.png|a_MetallicSmoothness.png", "a: color=0 metal=1.red gloss=1.alpha"},
    {"a_BaseMap.png|a_MaskMap.png|a_NormalMap.png",
     "a: color=0 normal=2 metal=1.red gloss=1.alpha ao=1.green"},
    {"a_MainTex.png|a_SpecularSmoothness.png", "a: color=0 gloss=1.alpha specular=1"},
    // Unreal
    {"T_Wall_BC.tga|T_Wall_N.tga|T_Wall_ORM.tga|T_Wall_E.tga",
     "T_Wall: color=0 normal=1 metal=2.blue rough=2.green ao=2.red emissive=3"},
    {"T_Wall_D.tga|T_Wall_R.tga|T_Wall_M.tga|T_Wall_H.tga",
     "T_Wall: color=0 height=3 metal=2 rough=1"},
    // Godot
    {"stone/albedo.png|stone/normal.png|stone/orm.png|wood/albedo.png",
     "stone: color=0 normal=1 metal=2.blue rough=2.green ao=2.red / wood: color=3"},
    {"grass_alb_ht.png|grass_nrm_rgh.png", "grass: color=0 normal=1 rough=1.alpha"},
    // Packed maps that spell out their channels
    {"a_MRAO.png", "a: metal=0.red rough=0.green ao=0.blue"},
    {"a_ORMH.png", "a: metal=0.blue rough=0.green ao=0.red ?0"},
    {"a_rma.png", "a: metal=0.green rough=0.red ao=0.blue"},
    {"a_AORM.png", "a: metal=0.blue rough=0.green ao=0.red"},
    {"a_RoughMetalAO.png", "a: metal=0.green rough=0.red ao=0.blue"},
    {"a_OccRoughMet.png", "a: metal=0.blue rough=0.green ao=0.red"},
    // Any letter case
    {"WALL_BASECOLOR.PNG|wall_normalgl.png|Wall_occlusionroughnessmetallic.png|wALL_eMiSsIvE.png",
     "WALL: color=0 normal=1+up metal=2.blue rough=2.green ao=2.red emissive=3"},
    {"OldWallAlbedo.png|OldWallNormal.png|Old Wall AO.png", "OldWall: color=0 normal=1 ao=2"},
    // The last role decides
    {"normal_wall-Diffuse.jpg|normal_wall-Roughness.jpg", "normal_wall: color=0 rough=1"},
    {"rough_metal_col.png|rough_metal_nrm.png|rough_metal_rough.png",
     "rough_metal: color=0 normal=1 rough=2"},
    {"color_normal.png", "color: normal=0"},
    {"metal_rough.png", "metal: rough=0"},
    {"wood_diff_final.png|wood_rough_final.png", "wood: color=0 rough=1"},
    // A file that is named twice, and a folder that is spelled in two ways
    {"s/a_col.png|./s/a_nor.png|s/a_col.png", "a: color=0 normal=1"},
    // Sizes and variants
    {"a_diff_1k.png|a_diff_4k.png|a_nor_2048.png|a_rough_512x512.png",
     "a: color=1 normal=2 rough=3 -0"},
    {"a_COL_VAR1_3K.jpg|a_COL_VAR2_3K.jpg|a_NRM_3K.jpg",
     "a 1: color=0 normal=2 / a 2: color=1 normal=2"},
    {"a_diff.png|a_diff2.png|a_n.png", "a: color=0 normal=2 / a 2: color=1 normal=2"},
    {"a_diff_01.png|a_nor_01.png", "a: color=0 normal=1"},
    {"a_01_diff.png|a_02_diff.png|a_02_nor.png", "a_01: color=0 / a_02: color=1 normal=2"},
    // A name with no role is a base colour
    {"brick.png|brick_n.png", "brick: color=0 normal=1"},
    {"rusty_metal.png|rusty_metal_n.png", "rusty_metal: color=0 normal=1"},
    {"metal_plate.png|rough_stone.png|dirt_road.png|abnormal.png|metal_01.png|metal_02.png",
     "metal_plate: color=0 / rough_stone: color=1 / dirt_road: color=2 / abnormal: color=3 / "
     "metal_01: color=4 / "
     "metal_02: color=5"},
    {"mur_été_col.png|mur_été_wetness.png", "mur_été: color=0 ?1"},
};

static uint32_t place_of(const GPtrArray *paths, const char *path) {
    guint place = 0;
    assert_true(g_ptr_array_find((GPtrArray *)paths, path, &place));
    return place;
}

static void describe_set(GString *text, const Material *material, const GPtrArray *paths) {
    static const char *const slots[SLOT_COUNT] = {"color",   "normal",   "height",  "light",
                                                  "opacity", "metal",    "rough",   "gloss",
                                                  "ao",      "emissive", "specular"};
    g_string_append_printf(text, "%s%s:", text->len ? " / " : "", material->name);
    for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
        const Slot *slot = &material->slots[kind];
        if (!slot->image) {
            continue;
        }
        g_string_append_printf(text, " %s=%u", slots[kind], place_of(paths, slot->image));
        if (slot->channel != SLOT_RGBA) {
            g_string_append_printf(text, ".%s", SLOT_CHANNEL_NAMES[slot->channel]);
        }
        if (kind == SLOT_NORMALS && material->normal_green != NORMAL_GREEN_AUTO) {
            g_string_append(text, material->normal_green == NORMAL_GREEN_UP ? "+up" : "+down");
        }
    }
}

static char *describe(const char *files) {
    g_auto(GStrv) names = g_strsplit(files, "|", -1);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (size_t i = 0; names[i]; i++) {
        g_ptr_array_add(paths, (char *)text_intern(names[i]));
    }
    g_auto(TextureSets) found = texture_sets_find((const char *const *)paths->pdata, paths->len);
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < found.sets->len; i++) {
        describe_set(text, &texture_set_at(&found, i)->material, paths);
    }
    for (uint32_t i = 0; i < found.leftovers->len; i++) {
        const Leftover *file = &g_array_index(found.leftovers, Leftover, i);
        g_string_append_printf(text, " %c%u", file->is_needless ? '-' : '?',
                               place_of(paths, file->path));
    }
    return g_string_free(text, FALSE);
}

TEST(every_naming_scheme_fills_the_right_slots) {
    uint32_t wrong = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *found = describe(CASES[i][0]);
        if (!g_str_equal(found, CASES[i][1])) {
            print_error("%s\n  gives  %s\n  and not %s\n", CASES[i][0], found, CASES[i][1]);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

TEST(a_name_of_nothing_but_marks_is_still_a_colour) {
    const char *const names[] = {"s/.png",         "s/_",     "s/4k.png", "s/gl.png",
                                 "s/\xff\xfe.png", "s/dx_png"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *found = describe(names[i]);
        assert_true(g_str_has_suffix(found, ": color=0"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_naming_scheme_fills_the_right_slots),
        cmocka_unit_test(a_name_of_nothing_but_marks_is_still_a_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
