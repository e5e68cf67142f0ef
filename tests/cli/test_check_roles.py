"""mipwalk check: what a file is taken to be for, and the rules that follow from that."""

import numpy as np

from support.checking import BLOBS, SIDE, WIRES, CheckCase, cutout, encoded, normals, smooth_noise, stone
from support.program import MODELS, needs_models

GREY = stone()[..., 0]
RIDGES = 1.5 * smooth_noise(2)[:, :1] + np.zeros((SIDE, SIDE))


def identity_lut(steps, tiles_across):
    blue, green, red = np.indices((steps,) * 3) * 255 // (steps - 1)
    tiles = np.stack([red, green, blue], axis=3).reshape(-1, tiles_across, steps, steps, 3)
    return np.vstack([np.hstack(list(row)) for row in tiles])


class Roles(CheckCase):
    def test_each_source_yields_to_the_next(self):
        self.assertEqual(self.role(self.write_image("plain.png", stone())), ("color", "default"))
        self.assertEqual(self.role(self.write_image("bumps.png", encoded(normals()))), ("normal", "content"))
        self.convert("plain.png", "numbers.ktx2", "--usage", "data")
        self.assertEqual(self.role("numbers.ktx2"), ("data", "file"))
        self.assertEqual(self.role(self.write_image("Rock_Roughness_2K.png", GREY)), ("roughness", "name"))
        self.assertEqual(self.role(self.write_image("rock.png", stone())), ("color", "set"))
        scene = self.write_scene({"materials": {"a": {"metallic_map": "Rock_Roughness_2K.png"}},
                                  "objects": [{"shape": "quad", "material": "a"}]})
        for keys, options, expected in [({}, [], ("metallic", "scene")), ({"role": "mask"}, [], ("mask", "config")),
                                        ({"role": "mask"}, ["--usage", "color"], ("color", "option"))]:
            self.configure(**keys)
            report = self.reports(scene, *options)["Rock_Roughness_2K.png"]
            self.assertEqual((report["role"], report["role_source"]), expected)

    def test_a_word_in_doubt_needs_the_content_on_its_side(self):
        for name in "rusty_metal.png", "rough_stone.png", "normal_grass.png", "wall_n.png", "leaf_alpha.png":
            self.assertEqual(self.role(self.write_image(name, stone())), ("color", "default"), name)
            self.assert_clean(name)
        self.assertEqual(self.role(self.write_image("wall_n.png", encoded(normals())))[0], "normal")
        self.assertEqual(self.role(self.write_image("wall_bump.png", encoded(normals())))[0], "normal")

    def test_a_state_or_a_variant_is_no_map(self):
        for name in "ok_normal", "ok_hover", "ui/go_normal", "shield_b", "shield_d", "shield_n":
            self.write_image(f"art/{name}.png", stone())
        self.assertEqual(self.rules("art"), {})

    def test_data_in_alpha_has_no_halo_and_no_coverage(self):
        for pixels in cutout(WIRES, 0), cutout(np.zeros((SIDE, SIDE), bool)):
            self.assertTrue(self.findings(self.write_image("plain.png", pixels)))
            for name in "a_mask", "splat0", "b_AlbedoSmoothness", "c_MetallicSmoothness", "masks/d", "e_spec":
                self.assert_clean(self.write_image(f"{name}.png", pixels))

    def test_a_picture_that_goes_on_under_alpha_has_no_halo_until_that_is_called_opacity(self):
        hidden = np.random.default_rng(1).integers(0, 2, (SIDE, SIDE, 3)) * 255
        self.assert_clean(self.write_image("a.png", cutout(BLOBS, hidden[~BLOBS])))
        self.configure(alpha="blend")
        self.only("alpha-fringe", "a.png")

    def test_an_opaque_alpha_is_reported_whatever_the_name(self):
        pixels = cutout(np.ones((SIDE, SIDE), bool))
        for name in "a_mask.png", "splat0.png", "b_AlbedoSmoothness.png":
            self.only("unused-alpha", self.write_image(name, pixels))
        self.only("unused-alpha", "a_mask.png", "--usage", "data")
        self.configure(role="splat")
        self.assert_clean("splat0.png")

    def test_a_sprite_has_no_mips_and_no_size_to_speak_of(self):
        report = self.report(self.write_image("UI/deep/a.png", cutout(WIRES)[:100, :76]))
        self.assertEqual((report["role"], report["findings"], report["notes"]), ("sprite", [], []))
        self.assertEqual(self.role(self.write_image("UI/project/b.png", stone()))[0], "sprite")
        self.configure("UI/project/.mipwalk.json")
        self.assertEqual(self.role("UI/project/b.png")[0], "color")

    def test_a_small_image_of_an_odd_size_is_a_sprite_that_no_filter_touches(self):
        self.assertEqual(self.role(self.write_image("a.png", cutout(BLOBS, 0)[:47, :61])), ("sprite", "content"))
        self.assert_clean("a.png")
        self.only("alpha-fringe", self.write_image("a.png", cutout(BLOBS, 0)[:48, :60]))

    def test_a_sheet_of_no_power_of_two_is_not_taken_to_be_alpha_tested(self):
        self.assert_clean(self.write_image("a.png", cutout(WIRES)[:120, :120]))
        self.configure(alpha="cutout")
        self.only("coverage-loss", "a.png")

    def test_a_look_up_table_is_no_normal_map(self):
        strip = identity_lut(16, 16)
        hald = np.stack(np.indices((16,) * 3)[::-1] * 17, axis=3).reshape(64, 64, 3)
        for pixels in strip, strip[::-1], 255 * (identity_lut(32, 32) / 255) ** 0.7, identity_lut(16, 1), identity_lut(64, 8), hald:
            report = self.report(self.write_image("a.png", pixels), "--tiling-texture")
            self.assertEqual((report["role"], report["findings"]), ("lut", []))

    @needs_models
    def test_public_sets(self):
        found = {file.rsplit("/", 1)[1]: rules for file, rules in self.rules(MODELS / "sets").items()}
        self.assertEqual(found, {"MetalWalkway012_1K_Normal.jpg": ["normal-green"]})


class Mismatches(CheckCase):
    def test_content_that_contradicts_the_name(self):
        for name, pixels, saying in [("a_normal", stone(), "a colour image"), ("b_Normal", GREY, "grey"),
                                     ("c_metallic", encoded(normals()), "a normal map"),
                                     ("d_albedo", encoded(normals()), "a normal map"), ("e_roughness", stone(), "a colour image")]:
            self.assertIn(saying, self.only("role-mismatch", self.write_image(f"{name}.png", pixels))["message"])
        self.assert_clean("a_normal.png", "--usage", "color")
        self.write_image("T_Rock_D.png", stone())
        self.only("role-mismatch", self.write_image("T_Rock_N.png", stone()))

    def test_other_kinds_of_normal_map_pass(self):
        y, x = np.mgrid[:SIDE, :SIDE] * np.pi / SIDE
        in_object_space = np.dstack([np.sin(y) * np.cos(2 * x), np.cos(y), np.sin(y) * np.sin(2 * x)])
        on_black = encoded(normals()) * BLOBS[..., None]
        for pixels in encoded(in_object_space), on_black, encoded(normals()) * (1, 1, 0), np.full((8, 8, 3), (128, 128, 255)):
            self.assert_clean(self.write_image("a_normal.png", pixels))

    def test_swapped_channels_are_put_back(self):
        right = encoded(normals())
        for order in [2, 1, 0], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1]:
            finding = self.only("role-mismatch", self.write_image("a_normal.png", right[..., order]))
            self.assert_close(self.read_image(self.assert_cures(finding), "RGB"), right)
        orm = np.dstack([np.clip(230 + 15 * smooth_noise(1), 0, 255), GREY, 255 * BLOBS]).astype(int)
        self.assert_clean(self.write_image("b_orm.png", orm))
        finding = self.only("role-mismatch", self.write_image("b_orm.png", orm[..., ::-1]))
        self.assert_close(self.read_image(self.assert_cures(finding), "RGB"), orm)


class Green(CheckCase):
    def test_a_guide_tells_red_from_green(self):
        right = encoded(normals())
        for word in "height", "ao":
            self.write_image(f"{word}/a_{word}.png", np.clip(128 + 40 * smooth_noise(2), 0, 255)[::2, ::2])
            self.assert_clean(self.write_image(f"{word}/a_normal.png", right))
            for channel, signs in enumerate([(-1, 1, 1), (1, -1, 1)]):
                finding = self.only("normal-green", self.write_image(f"{word}/a_normal.png", encoded(normals() * signs)))
                self.assertEqual(finding["channel"], channel)
                self.assert_close(self.read_image(self.assert_cures(finding), "RGB"), right, 1)

    def test_ridges_need_a_guide_or_a_name(self):
        down = encoded(normals(RIDGES) * (1, -1, 1))
        self.assert_clean(self.write_image("a_normal.png", down))
        self.assert_clean(self.write_image("unnamed.png", down), "--green", "down")
        self.assert_clean(self.write_image("dx_normal.png", down))
        self.write_image("a_height.png", np.clip(128 + 25 * RIDGES, 0, 255))
        self.assert_cures(self.only("normal-green", "a_normal.png"))
        for name, fixed in ("b_nor_dx_1k.png", "b_nor_GL_1k-fixed.png"), ("c_NormalDirectX.png", "c_NormalGL-fixed.png"):
            self.assert_cures(self.only("normal-green", self.write_image(name, down)), fixed)
            self.assert_clean(name, "--green", "down")

    def test_the_corners_of_one_panel_are_evidence_enough(self):
        y, x = abs(np.indices((512, 512)) - 255.5)
        panel = normals(0.2 * np.clip(200 - np.maximum(x, y), 0, 8))
        self.assert_clean(self.write_image("a_n.png", encoded(panel)))
        self.only("normal-green", self.write_image("a_n.png", encoded(panel * (1, -1, 1))))

    def test_a_name_that_lies_about_green(self):
        self.only("role-mismatch", self.write_image("a_NormalDX.png", encoded(normals())))
        self.assert_cures(self.only("normal-green", self.write_image("b_NormalGL.png", encoded(normals() * (1, -1, 1)))),
                          "b_NormalGL-fixed.png")

    def test_normals_in_alpha_stay_there(self):
        x, y, _ = encoded(normals()).transpose(2, 0, 1)
        full = np.full_like(x, 255)
        self.assert_clean(self.write_image("a_normal.png", np.dstack([full, y, full, x])))
        finding = self.only("normal-green", self.write_image("a_normal.png", np.dstack([full, 255 - y, full, x])))
        self.assert_close(self.read_image(self.assert_cures(finding)), np.dstack([full, y, full, x]))
