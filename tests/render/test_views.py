"""--view, --compare and --explain."""

import json
import struct

import numpy as np

from support.program import ProgramTest, to_linear, to_srgb


def facing_quad(material, distance=0.5):
    """At the default distance the quad exactly fills a square frame."""
    return {"camera": {"position": [0, 0, distance], "target": [0, 0, 0], "fov": 90},
            "materials": {"it": material}, "objects": [{"shape": "quad", "material": "it"}]}


def noise(height, width, channels=3):
    return np.random.default_rng(7).integers(0, 256, (height, width, channels))


def find(frame, patch, tolerance):
    """The places, as (y, x), where the frame shows the patch."""
    windows = np.lib.stride_tricks.sliding_window_view(frame, patch.shape)[:, :, 0]
    near = np.argwhere(np.abs(windows[:, :, 0, 0] - patch[0, 0]).max(axis=2) <= tolerance)
    return [tuple(at) for at in near if np.abs(windows[tuple(at)] - patch).max() <= tolerance]


class ViewTest(ProgramTest):
    def test_channels_show_what_the_file_stores_even_under_alpha_0(self):
        pixels = noise(64, 64, 4)
        pixels[:16, :, 3] = 0
        scene = facing_quad({"texture": self.write_image("a.png", pixels), "filter": "nearest"})
        for index, channel in enumerate("rgba"):
            with self.subTest(channel):
                self.assert_close(self.frame(scene, "--view", channel), pixels[..., [index]], 1)

    def test_uv_and_normals_are_written_as_numbers(self):
        scene = facing_quad({"color": "#808080"})
        rows, columns = (np.indices((64, 64)) + 0.5) / 64 * 255
        self.assert_close(self.frame(scene, "--view", "uv"), np.dstack([columns, rows, 0 * rows]), 1)
        self.assert_close(self.frame(scene, "--view", "normals"), [127.5, 127.5, 255], 1)

    def test_tiled_is_three_by_three_with_nothing_between(self):
        pixels = noise(16, 24)
        frame = self.frame(self.write_image("a.png", pixels), "--view", "tiled", size=(72, 48))
        self.assert_close(frame, np.tile(pixels, (3, 3, 1)), 1)

    def test_tiled_follows_the_wrap(self):
        pixels = noise(16, 16)
        frame = self.frame(self.write_image("a.png", pixels), "--view", "tiled", "--wrap-u", "mirror",
                           size=(48, 48))
        self.assert_close(frame[:16], np.hstack([pixels[:, ::-1], pixels, pixels[:, ::-1]]), 1)

    def test_levels_shows_each_level_texel_for_texel(self):
        pixels = noise(64, 64)
        frame = self.frame(self.write_image("a.png", pixels), "--view", "levels", size=(160, 120))
        linear = to_linear(pixels)
        for side in (64, 32, 16, 8, 4):
            with self.subTest(side):
                level = linear.reshape(side, 64 // side, side, 64 // side, 3).mean(axis=(1, 3))
                self.assertEqual(len(find(frame, to_srgb(level), 2)), 1)

    def test_levels_shows_every_face_of_a_cube_map(self):
        colors = [[255 * (face >> bit & 1) for bit in range(3)] for face in range(1, 7)]
        header = struct.pack("<4s7I44x8I2I12x", b"DDS ", 124, 0x100F, 16, 16, 64, 0, 0,
                             32, 0x41, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, 0x1008, 0xFE00)
        (self.dir / "a.dds").write_bytes(header + b"".join(bytes([*color, 255]) * 256 for color in colors))
        frame = self.frame("a.dds", "--view", "levels", "--mip-filter", "box", size=(120, 60))
        for color in colors:
            self.assertEqual((frame == color).all(axis=2).sum(), 256 + 64 + 16 + 4 + 1, color)
        self.assert_close(self.frame("a.dds", "--face", 3, "--shape", "quad")[32, 32], colors[3])

    def test_a_meshs_own_images_get_the_checkerboard_and_share_the_budget(self):
        self.write_image("clear.png", np.zeros((512, 512, 4)))
        (self.dir / "m.mtl").write_text("newmtl m\nmap_Kd clear.png\n")
        (self.dir / "m.obj").write_text("mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
        _, counts = np.unique(self.frame("--mesh", "m.obj"), return_counts=True)
        self.assertEqual(list(counts), [64 * 64 * 3 // 2] * 2)
        result = self.mipwalk("--mesh", "m.obj", "--max-memory", 2, "--resolution", "16x16", "--output", "frame.png")
        self.assertIn("shown smaller", result.stderr)

    def test_alpha_shows_over_a_checkerboard_and_only_alpha(self):
        clear = self.write_image("clear.png", np.zeros((8, 8, 4)))
        for view in ("color", "tiled"):
            frame = self.frame(clear, "--view", view, size=(96, 96))
            _, counts = np.unique(frame, return_counts=True)
            self.assertEqual(list(counts), [frame.size // 2] * 2)
        opaque = self.frame(self.write_image("opaque.png", np.full((8, 8, 4), 255)), size=(256, 64))
        self.assert_close(opaque[:, :32], 0x20)

    def test_exposure_doubles_an_hdr_image_in_every_view(self):
        def write(name, exponent):  # Radiance: each channel is 128 / 256 * 2 ** (exponent - 128)
            (self.dir / name).write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n"
                                          + bytes([128, 128, 128, exponent]) * 4)
            return name

        bright = self.frame(write("bright.hdr", 129), "--shape", "quad")[32, 32]
        for view in ("color", "tiled"):
            dim = (write("dim.hdr", 127), "--shape", "quad", "--view", view)
            self.assert_close(self.frame(*dim, "--exposure", 2)[32, 32], bright, 1)
            self.assertLess(self.frame(*dim)[32, 32, 0], bright[0] - 30)

    def test_mip_view_has_a_legend_with_the_colour_in_use(self):
        # 1024 texels over 256 pixels: level 2.
        scene = facing_quad({"texture": self.write_image("a.png", np.zeros((1024, 1024, 3)))}, distance=1)
        frame = self.frame(scene, "--view", "mip", size=(512, 512))
        swatches = frame[482, 86 + 48 + 2::24][:12]
        self.assertEqual(len(np.unique(swatches, axis=0)), 12)
        self.assert_close(frame[256, 256], swatches[2], 2)

    def test_flat_views_need_a_texture(self):
        self.refused("--shape", "cube", "--view", "levels", "--output", "a.png", saying=["texture"])


class CompareTest(ProgramTest):
    def check(self, arguments, key, values, size=(240, 160)):
        frame = self.frame(*arguments, "--compare", f"{key}={','.join(values)}", size=size)
        strip = size[0] // len(values)
        plains = [self.frame(*arguments, f"--{key}", value, size=size) for value in values]
        for i, plain in enumerate(plains):
            inside = np.s_[:-40, i * strip + 1:(i + 1) * strip - 1]
            self.assert_close(frame[inside], plain[inside])
            self.assertTrue((plain[inside] != plains[i - 1][inside]).any(), "the variants look alike")
            label = np.s_[-36:-10, i * strip + 2:(i + 1) * strip - 2]
            self.assertTrue((frame[label] != plain[label]).any(), "no label")

    def test_each_strip_equals_the_plain_render(self):
        floor = (self.write_image("a.png", noise(64, 64)), "--shape", "floor")
        self.check(floor, "filter", ["nearest", "trilinear"])
        self.check(floor, "lod-bias", ["-1", "0", "1", "2"])

    def test_four_variants_share_one_small_object(self):
        colors = {"#ff0000": [255, 0, 0], "#00ff00": [0, 255, 0], "#0000ff": [0, 0, 255], "#ffffff": [255] * 3}
        for shape in ("quad", "cube", "sphere"):
            row = self.frame("--shape", shape, "--compare", "color=" + ",".join(colors), size=(640, 240))[120]
            widths = [(row == color).all(axis=1).sum() for color in colors.values()]
            self.assertGreater(min(widths), max(widths) / 2, shape)

    def test_settings_that_change_the_mips(self):
        floor = (self.write_image("a.png", noise(64, 64)), "--shape", "floor")
        self.check(floor, "mip-filter", ["box", "lanczos", "kaiser"])

    def test_a_png_against_its_bc1(self):
        self.mipwalk("convert", self.write_image("a.png", noise(64, 64)), "a.dds", "--format", "bc1")
        self.check(("a.png", "--shape", "quad"), "texture", ["a.png", "a.dds"])
        self.check(("a.png", "--view", "tiled"), "texture", ["a.png", "a.dds"])


class ExplainTest(ProgramTest):
    def explain(self, scene, x, y, *options):
        self.write_image("a.png", noise(256, 256))
        result = self.mipwalk(self.write_scene(scene), "--resolution", "64x64", "--explain", f"{x},{y}",
                              *options)
        return json.loads(result.stdout)

    def test_facing_quad(self):
        # At this distance the quad covers the middle 64 / 1.5 pixels, so a pixel is 6 texels.
        found = self.explain(facing_quad({"texture": "a.png"}, distance=0.75), 40, 20)
        uv = 0.5 + (np.array([40.5, 20.5]) - 32) * 1.5 / 64
        self.assertEqual((found["object"], found["material"], found["levels"]), (0, "it", [2, 3]))
        self.assert_close(found["uv"], uv, 1e-3)
        self.assert_close(found["texel"], uv * 256, 1)
        self.assertAlmostEqual(found["lod"], np.log2(6), delta=0.1)
        self.assert_close(found["weights"], [3 - np.log2(6), np.log2(6) - 2], 0.1)
        self.assertAlmostEqual(found["anisotropy_estimate"], 1, delta=0.05)

    def test_floor_in_perspective(self):
        scene = {"camera": {"position": [0, 1, 0], "target": [0, 1, -1], "fov": 90},
                 "materials": {"it": {"texture": "a.png", "lod_bias": -0.5}},
                 "objects": [{"shape": "plane", "material": "it", "scale": 16}]}
        found = self.explain(scene, 32, 48)
        # A row that is r pixels under the horizon sees the floor at z = 32 / r, and the floor has 16
        # texels a metre. Quads of pixels share differences, taken here between rows 48 and 49.
        down = 16 * (32 / 16.5 - 32 / 17.5)
        across = 16 / 16.5
        self.assertAlmostEqual(found["lod"], np.log2(down) - 0.5, delta=0.1)
        self.assertAlmostEqual(found["anisotropy_estimate"], down / across, delta=0.2)

    def test_anisotropy_samples_the_level_that_is_explained(self):
        # Stripes 2 texels wide last until level 1. A pixel covers 1 x 8 texels.
        stripes = self.write_image("stripes.png", np.tile(np.arange(64) // 2 % 2 * 255, (64, 1)))
        in_software = self.renderer().startswith("llvmpipe")
        for most, bias, lod in ((2, 0, 2), (8, 0, 0), (16, 2, 2), (2, -2, 0)):
            with self.subTest(anisotropy=most, bias=bias):
                scene = facing_quad({"texture": stripes, "tiling": [1, 8], "anisotropy": most, "lod_bias": bias})
                self.assertAlmostEqual(self.explain(scene, 32, 32)["lod"], lod, delta=0.1)
                # A GPU's own filter may take any shape; test_sampling.py holds what all must do.
                if in_software:
                    self.assert_close(self.frame(scene)[32], 188 if lod else self.read_image(stripes, "RGB")[0], 3)

    def test_background_and_plain_colour(self):
        scene = facing_quad({"color": "#ff0000"}, distance=2)
        self.assertEqual(self.explain(scene, 1, 1), {"pixel": [1, 1], "object": None})
        found = self.explain(scene, 32, 32)
        self.assertIsNone(found["texture"])
        self.assertNotIn("lod", found)

    def test_each_side_of_a_comparison_has_its_own_answer(self):
        scene = facing_quad({"texture": "a.png"})
        for x, bias in ((10, 0), (50, 1)):
            found = self.explain(scene, x, 30, "--compare", "lod_bias=0,1")
            self.assertEqual(found["variant"], str(bias))
            self.assertAlmostEqual(found["lod"], 2 + bias, delta=0.1)
