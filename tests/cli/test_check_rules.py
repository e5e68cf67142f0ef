"""mipwalk check: mattes, colour spaces, floats, cubes, atlases and the notes."""

import numpy as np
from PIL import Image

from support import exr, formats
from support.checking import BLOBS, SIDE, CheckCase, cutout, encoded, normals, smooth_noise, stone
from support.colors import DISPLAY_P3, SRGB, icc_profile, in_srgb
from support.program import MODELS, needs_models, to_linear, to_srgb

SOFT = np.round(np.clip(128 + 600 * smooth_noise(3, grain=0.02), 0, 255))[..., None] / 255
VK_LINEAR, VK_SRGB, DXGI_LINEAR = 37, 43, 28


def with_soft_alpha(color):
    return np.round(np.dstack([color, 255 * SOFT]))


def rgba_bytes(pixels):
    return np.dstack([pixels, np.full(pixels.shape[:2], 255)]).astype(np.uint8).tobytes()


def cube_faces(side=64):
    """Waves over the sphere, on faces laid as the OpenGL specification's table has them."""
    t, s = (np.mgrid[:side, :side] + 0.5) / side * 2 - 1
    one = np.ones_like(s)
    rays = np.array([np.dstack(axes) for axes in [
        (one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)]])
    rays /= np.linalg.norm(rays, axis=3, keepdims=True)
    return 128 + 100 * np.sin(rays @ [[3, 1, -2], [1, -4, 1], [2, 1, 3]] + [0, 1, 2])


class Edges(CheckCase):
    def test_each_matte_is_found_and_taken_out(self):
        self.assert_clean(self.write_image("clean.png", with_soft_alpha(stone())))
        for option, color in [("black", stone() * SOFT), ("white", stone() * SOFT + 255 * (1 - SOFT)),
                              ("black-linear", to_srgb(to_linear(stone()) * SOFT)),
                              ("white-linear", to_srgb(to_linear(stone()) * SOFT + 1 - SOFT))]:
            with self.subTest(option):
                finding = self.findings(self.write_image("a.png", with_soft_alpha(color)))["alpha-matte"]
                self.assertEqual(finding["command"].split()[-2:], ["--unmatte", option])
                self.assertEqual(finding["matte"], int("white" in option))
                strong = SOFT[..., 0] > 0.4
                self.assertLess(abs(self.read_image(self.assert_cures(finding), "RGB") - stone())[strong].mean(), 0.6)

    def test_a_shadow_on_a_white_matte(self):
        flattened = stone() * (SOFT == 1) + 255 * (1 - SOFT)
        self.assertEqual(self.findings(self.write_image("a.png", with_soft_alpha(flattened)))["alpha-matte"]["matte"], 1)

    def test_a_shadow_is_no_matte_and_nor_is_what_is_said_to_be_premultiplied(self):
        self.assert_clean(self.write_image("shadow.png", with_soft_alpha(stone() * (SOFT == 1))))
        self.write_image("a.png", with_soft_alpha(stone() * SOFT))
        self.configure(alpha="premultiplied")
        self.assert_clean("a.png")

    def test_a_finding_says_where_it_lies(self):
        mask = np.zeros((SIDE, SIDE), bool)
        mask[20:50, 70:110] = True
        region = self.only("alpha-fringe", self.write_image("a.png", cutout(mask, 0)))["region"]
        self.assert_close([region[key] for key in ("level", "x", "y", "width", "height")], [0, 69, 19, 42, 32])


class ColorSpaces(CheckCase):
    def test_only_a_stated_space_can_be_wrong(self):
        grey = stone()[..., [0, 0, 0]]
        for name, pixels, right, wrong in [("a_normal", encoded(normals()), VK_LINEAR, VK_SRGB),
                                           ("b_roughness", grey, VK_LINEAR, VK_SRGB),
                                           ("d_n", encoded(normals()), VK_LINEAR, VK_SRGB),
                                           ("unnamed", encoded(normals()), VK_LINEAR, VK_SRGB),
                                           ("c_albedo", stone(), VK_SRGB, VK_LINEAR)]:
            with self.subTest(name):
                data = rgba_bytes(pixels)
                self.assert_clean(self.write(f"{name}.ktx2", formats.ktx2(SIDE, SIDE, [data], vulkan=right)))
                self.assert_clean(self.write(f"{name}.dds", formats.dds(SIDE, SIDE, data)))
                self.write(f"{name}.ktx2", formats.ktx2(SIDE, SIDE, [data], vulkan=wrong))
                fixed = self.assert_cures(self.only("color-space", f"{name}.ktx2"))
                self.assertEqual(self.facts(fixed, "color_space"), ["srgb" if right == VK_SRGB else "linear"])
                self.assert_close(self.pixels(fixed)[..., :3], pixels, 1)

    def test_linear_is_right_for_floats_and_for_a_file_of_no_known_role(self):
        self.assert_clean(self.write_floats("a_albedo.dds", stone() / 255))
        self.assert_clean(self.write("b.dds", formats.dds(SIDE, SIDE, rgba_bytes(stone()), dxgi=DXGI_LINEAR)))
        self.only("color-space", "b.dds", "--usage", "color")

    def test_a_profile(self):
        color = np.round(stone() * (1.2, 0.7, 0.5)).clip(0, 255).astype(np.uint8)
        for name, space in ("p3.png", DISPLAY_P3), ("srgb.png", SRGB), ("a_mask.png", DISPLAY_P3):
            Image.fromarray(color).save(self.dir / name, icc_profile=icc_profile("Wide", space))
        finding = self.only("color-space", "p3.png")
        self.assertIn("Wide", finding["message"])
        self.assert_close(self.read_image(self.assert_cures(finding), "RGB"), in_srgb(color, DISPLAY_P3), 2)
        self.assert_clean("srgb.png")
        self.assert_clean("a_mask.png")


class Floats(CheckCase):
    def test_not_finite(self):
        light = np.full((16, 24, 3), 2.0)
        self.assert_clean(self.write_floats("clean.dds", light * 1e30))
        light[3, 5, 0], light[9, 20, 2] = np.nan, -np.inf
        halves = {name: light[..., i].astype("<f2") for i, name in enumerate("RGB")}
        for name in self.write_floats("a.dds", light), self.write("b.exr", exr.file(halves)):
            finding = self.only("not-finite", name)
            self.assertEqual(finding["count"], 2)
            self.assertEqual([finding["region"][key] for key in ("x", "y", "width", "height")], [5, 3, 16, 7])
            self.assert_close(self.floats(self.assert_cures(finding))[..., :3], 2)


class Skies(CheckCase):
    def cube(self, faces):
        return self.write("a.dds", formats.dds(64, 64, b"".join(map(rgba_bytes, faces)), caps2=formats.DDS_CUBE))

    def test_the_face_is_named_with_what_was_done_to_it(self):
        self.assert_clean(self.cube(cube_faces()), "--tiling-texture")
        for face, (fault, change) in enumerate([
                ("turned 90 degrees anticlockwise", np.rot90), ("turned 180", lambda face: np.rot90(face, 2)),
                ("turned 90 degrees clockwise", lambda face: np.rot90(face, -1)), ("mirrored left", np.fliplr),
                ("mirrored top", np.flipud), ("mirrored along", lambda face: face.swapaxes(0, 1))]):
            faces = cube_faces()
            faces[face] = change(faces[face].copy())
            finding = self.only("cube-seam", self.cube(faces))
            self.assertEqual((finding["face"], finding["region"]["face"]), (face, face))
            self.assertIn(f"({'+-'[face % 2]}{'XYZ'[face // 2]}) is {fault}", finding["message"])

    def test_swapped_faces_in_a_cube_a_strip_and_six_files(self):
        for order in [0, 1, 3, 2, 4, 5], [4, 1, 2, 3, 0, 5]:
            faces = cube_faces()[order]
            six = [self.write_image(f"{i}.png", face) for i, face in enumerate(faces)]
            for name in self.cube(faces), self.write_image("sky.png", np.hstack(faces)), self.write_scene({"environment": six}):
                finding = self.only("cube-seam", name)
                self.assertEqual([finding["face"], finding["other_face"]], [i for i in range(6) if order[i] != i])

    def test_faces_that_no_move_would_join_are_left_alone(self):
        faces = cube_faces()
        faces[3] = 0
        self.assert_clean(self.cube(faces))

    def test_a_panorama_meets_only_from_left_to_right(self):
        y, x = np.mgrid[:64, :128] + 0.5
        clouds = 40 * np.sin(x / 128 * 6 * np.pi) * np.sin(y / 64 * np.pi) ** 2
        sky = (200 - 2 * y + clouds)[..., None] * (0.6, 0.8, 1)
        for name in self.write_image("a.png", sky), self.write_floats("b.dds", sky / 100):
            self.assert_clean(name, "--tiling-texture")
        broken = np.clip(sky + (x / 3 * np.sin(y / 64 * np.pi) ** 2)[..., None], 0, 255)
        self.assertIn("left and right", self.only("seam", self.write_image("sky.png", broken))["message"])

    @needs_models
    def test_real_skies(self):
        self.assertEqual(self.rules(MODELS / "skies", "--tiling-texture"), {})


class Atlases(CheckCase):
    def atlas(self, width, height):
        colors = np.random.default_rng(1).integers(0, 256, (4, 4, 3))
        return self.write_image("atlas.png", colors.repeat(height, 0).repeat(width, 1))

    def test_the_first_level_that_mixes(self):
        for width, height, level in (16, 16, 5), (32, 8, 4), (24, 24, 4), (17, 16, 1):
            cell = "--atlas", f"{width}x{height}"
            self.assert_clean(self.atlas(width, height))
            finding = self.only("atlas-bleed", "atlas.png", *cell)
            self.assertEqual(finding["level"], level)
            self.assertEqual(self.facts(self.assert_cures(finding, None, *cell), "levels"), [level])

    def test_a_wide_filter_mixes_them_sooner(self):
        self.convert(self.atlas(16, 16), "a.dds", "--max-levels", 5, "--mip-filter", "kaiser")
        finding = self.only("atlas-bleed", "a.dds", "--atlas", "16x16")
        self.assertLess(finding["level"], 5)
        self.assert_cures(finding, None, "--atlas", "16x16")

    def test_cells_of_one_colour_cannot_bleed(self):
        self.assert_clean(self.write_image("a.png", np.full((64, 64, 3), 90)), "--atlas", "16")
        self.refused("check", "a.png", "--atlas", "16x", saying=["--atlas", "16x16"])


class Notes(CheckCase):
    def test_each_note_has_a_clean_twin_and_its_command_removes_it(self):
        speck = np.full((32, 32, 3), (200, 90, 20))
        speck[31, 31, 0] = 201
        tinted = stone()[..., [0, 0, 0]]
        tinted[77, 3, 2] += 20
        for rule, noted, clean in [("flat", np.full((32, 32, 3), (200, 90, 20)), speck),
                                   ("grey-as-color", stone()[..., [0, 0, 0]], tinted),
                                   ("not-power-of-two", stone()[:96], stone()[:64])]:
            with self.subTest(rule):
                self.assertEqual(self.notes(self.write_image("clean.png", clean)), {})
                self.assertEqual(list(self.notes(self.write_image("a.png", noted))), [rule])
                self.mipwalk("check", "a.png")
                self.assert_cures(self.notes("a.png")[rule])
                self.assertEqual(self.notes("a.png", "--ignore", rule), {})

    def test_albedo_range(self):
        self.assertEqual(self.notes(self.write_image("a_albedo.png", stone())), {})
        self.assertEqual(self.notes(self.write_image("dark.png", stone() / 10)), {})
        self.assertEqual(self.notes(self.write_image("b_albedo.png", stone() / 10))["albedo-range"]["too_dark"], 1)
        self.assertEqual(self.notes(self.write_image("c_albedo.png", 245 + stone() / 26))["albedo-range"]["too_light"], 1)
        self.assertEqual(self.notes(self.write_image("atlas_albedo.png", stone() * BLOBS[..., None])), {})

    def test_duplicates_are_known_by_their_texels(self):
        other = stone().astype(int)
        other[100, 7, 1] ^= 1
        for name, pixels in ("d/a.png", stone()), ("d/a.tga", stone()), ("d/b.bmp", stone()), ("d/c.png", other):
            self.write_image(name, pixels)
        (self.dir / "d/link.png").symlink_to("a.png")
        noted = {file: report["notes"] for file, report in self.reports("d").items() if report["notes"]}
        self.assertEqual(list(noted), ["d/b.bmp"])
        self.assertIn("same texels as d/a.png", noted["d/b.bmp"][0]["message"])

    def test_no_mips_is_a_finding_only_on_a_surface(self):
        self.convert(self.write_image("in.png", stone()), "rock_albedo.dds", "--max-levels", 1)
        self.assert_clean("rock_albedo.dds")
        self.assertIn("no-mips", self.notes("rock_albedo.dds"))
        self.write_image("rock_normal.png", encoded(normals()))
        self.assertEqual(self.facts(self.assert_cures(self.only("no-mips", "rock_albedo.dds")), "levels"), [8])
