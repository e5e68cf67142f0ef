"""`mipwalk bake` to images, against a formula."""

import os
import pty
import re
import resource
import signal
import subprocess
import time
import unittest

import numpy as np
from PIL import Image

from support.program import MIPWALK, SANITIZED, linux_only, to_linear, to_srgb
from support.terrain import (TerrainTest, bilinear_weights, expected_bake, flat, noise, obey_permissions,
                             read_glb, resample)

ROUNDING = 0.75  # half a step, and a little for the sRGB encoder's table


class FormulaTest(TerrainTest):
    def check(self, layers, splats, metres, total, tolerance=ROUNDING):
        self.mipwalk("bake", self.write_terrain(layers, splats, metres), "out.png",
                     "--size", max(total))
        with Image.open(self.dir / "out.png") as image:
            self.assertEqual((image.mode, image.size), ("RGB", total))
            self.assert_close(np.asarray(image), expected_bake(layers, splats, metres, total),
                              tolerance)

    def eight_layers(self):
        sides = [(16, 16), (32, 32), (7, 13), (64, 64), (5, 5), (48, 20), (33, 33), (8, 8)]
        tiles = [4, 3, 1.7, 2, 11, 0.9, 5.3, 40]
        return [(noise(i, *sides[i], 3), tiles[i]) for i in range(8)]

    def test_eight_layers_under_an_rgb_splat_map_and_an_rgba_one(self):
        self.check(self.eight_layers(), [noise(10, 9, 9, 3), noise(11, 20, 14, 4)], (16, 16),
                   (128, 128))

    def test_eight_layers_under_an_rgba_splat_map_and_an_rgb_one(self):
        self.check(self.eight_layers(), [noise(12, 300, 300, 4), noise(13, 5, 5, 3)], (20, 20),
                   (101, 101))

    def test_the_size_is_that_of_the_longer_side(self):
        self.check(self.eight_layers()[:3], [noise(1, 8, 8, 3)], (30, 12), (100, 40))
        self.check(self.eight_layers()[:3], [noise(1, 8, 8, 3)], (10, 30), (33, 100))

    def test_tiles_that_do_not_divide_the_output_do_not_drift(self):
        self.check([(noise(1, 8, 8, 3), float(np.float32(0.7)))], [flat(255, 0, 0)], (1000, 0.25),
                   (16000, 4))

    def test_bands_join_up(self):
        self.check(self.eight_layers()[:2], [noise(1, 8, 8, 3)], (16, 16), (700, 700))

    def test_a_layer_far_finer_than_the_bake(self):
        self.check([(noise(1, 512, 512, 3), 2)], [flat(9, 0, 0)], (16, 16), (32, 32))
        self.check([(noise(1, 512, 512, 3), 1.7)], [flat(9, 0, 0)], (16, 16), (32, 32), 1.5)
        self.check([(noise(1, 16, 16, 3), 0.11)], [flat(9, 0, 0)], (16, 16), (32, 32))

    def test_a_tile_larger_than_the_terrain(self):
        self.check([(noise(1, 300, 300, 3), 70), (noise(2, 40, 40, 3), 1000)], [noise(3, 4, 4, 3)],
                   (16, 16), (50, 50))

    def test_the_materials_colour_and_light_map_multiply(self):
        layers, splats = [(noise(1, 8, 8, 3), 3)], [flat(255, 0, 0)]
        plain = to_linear(expected_bake(layers, splats, (16, 16), (32, 32)))
        coarse, fine = noise(2, 5, 9, 3), noise(3, 128, 128, 3)
        for light, sampled in [
            (coarse, resample(to_linear(coarse), bilinear_weights(32, 32, 5), bilinear_weights(32, 32, 9))),
            (fine, to_linear(fine).reshape(32, 4, 32, 4, 3).mean(axis=(1, 3))),
        ]:
            material = {"color": "#ff8040", "light_map": self.write_image("light.png", light)}
            self.write_terrain(layers, splats, scene={"materials": {"land": material}}, material="land")
            self.mipwalk("bake", "map.json", "out.png", "--size", 32)
            self.assert_close(self.read_image("out.png", "RGB"),
                              to_srgb(plain * sampled * to_linear((255, 128, 64))), 1.5)
        self.refused("bake", "map.json", "light.png", saying=["made from"])

    def test_one_texel_a_texel_is_a_copy(self):
        tile = noise(1, 16, 16, 3)
        self.mipwalk("bake", self.write_terrain([(tile, 4)], [flat(7, 0, 0)]), "out.png",
                     "--size", 64)
        self.assert_close(self.read_image("out.png", "RGB"), np.tile(tile, (4, 4, 1)))


class WeightTest(TerrainTest):
    COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]

    def baked(self, splat=None, colors=COLORS):
        if splat is not None:
            self.write_terrain([(flat(*color), 4) for color in colors], [splat])
        self.warnings = self.mipwalk("bake", "map.json", "out.png", "--size", 8).stderr
        return self.read_image("out.png", "RGB")

    def test_blending_is_in_linear_light(self):
        self.assert_close(self.baked(flat(40, 40, 0)), (188, 188, 0))

    def test_a_checker_averages_in_linear_light(self):
        checker = np.indices((2, 2, 3))[:2].sum(axis=0) % 2 * 255
        self.write_terrain([(checker, 0.5)], [flat(255, 0, 0)])
        self.assert_close(self.baked(), 188)

    def test_no_weight_shows_layer_0(self):
        self.assert_close(self.baked(flat(0, 0, 0)), (255, 0, 0))

    def test_weights_under_alpha_0_count(self):
        self.assert_close(self.baked(flat(0, 200, 0, 0)), (0, 255, 0))

    def test_channels_with_no_layer_weigh_nothing(self):
        self.assert_close(self.baked(flat(0, 10, 255, 255), self.COLORS[:2]), (0, 255, 0))

    def test_a_layers_alpha_is_ignored(self):
        self.assert_close(self.baked(flat(255, 0, 0), [(10, 20, 30, 0)]), (10, 20, 30))

    def test_a_grey_map_is_equal_red_green_and_blue_and_says_so(self):
        self.assert_close(self.baked(np.full((2, 2), 90)), to_srgb(1 / 3), ROUNDING)
        self.assertIn("grey", self.warnings)

    def test_an_alpha_that_an_editor_may_have_added_is_pointed_out(self):
        self.assert_close(self.baked(flat(255, 0, 0, 255)), (255, 188, 188))
        self.assertIn("layers[3] shows everywhere", self.warnings)
        self.baked(flat(0, 0, 0, 255))
        self.assertEqual(self.warnings, "")

    def test_other_files_keep_their_weights_under_a_low_alpha(self):
        expected = self.baked(flat(0, 200, 100, 1))
        for kind, options in [("TGA", {}), ("TIFF", {}), ("DDS", {}), ("WEBP", {"lossless": True})]:
            with self.subTest(kind):
                Image.new("RGBA", (2, 2), (0, 200, 100, 1)).save(self.dir / "splat0.png", kind, **options)
                self.assert_close(self.baked(), expected)

    def test_files_without_alpha_give_layer_3_no_weight(self):
        self.baked(flat(0, 255, 0))
        green = Image.new("RGB", (8, 8), (0, 255, 0))
        for kind, options in [("BMP", {}), ("TGA", {}), ("TIFF", {}), ("GIF", {}), ("DDS", {}),
                              ("WEBP", {"lossless": True})]:
            with self.subTest(kind):
                green.save(self.dir / "splat0.png", kind, **options)
                self.assert_close(self.baked(), (0, 255, 0))
        with self.subTest("palette"):
            green.quantize().save(self.dir / "splat0.png")
            self.assert_close(self.baked(), (0, 255, 0))
        with self.subTest("16 bits"):
            self.write_rgb16("splat0.png", flat(0, 65535, 0))
            self.assert_close(self.baked(), (0, 255, 0))
        with self.subTest("BC1"):
            green.save(self.dir / "green.png")
            self.mipwalk("convert", "green.png", "green.dds", "--format", "bc1")
            (self.dir / "green.dds").replace(self.dir / "splat0.png")
            self.assert_close(self.baked(), (0, 255, 0))


class ReportTest(TerrainTest):
    def setUp(self):
        super().setUp()
        self.write_terrain([(noise(1, 16, 16, 3), 4), (noise(2, 20, 20, 3), 3)],
                           [noise(3, 4, 4, 3)], chunks=[2, 2])

    def test_texels_per_tile(self):
        report = self.mipwalk("bake", "map.json", "out.png", "--size", 40).stdout
        self.assertEqual(re.findall(r"([\d.]+) texels per tile", report), ["10", "7.5"])

    def test_the_warning_names_the_least_size_that_keeps_the_detail(self):
        # 20 texels to 3 m is 106.7 to 16 m; half of that, and two gutters of 2, to a chunk.
        for name, size in [("out.png", 107), ("out.glb", 58)]:
            self.assertIn(f"--size {size} ",
                          self.mipwalk("bake", "map.json", name, "--size", size - 1).stderr)
            self.assertEqual(self.mipwalk("bake", "map.json", name, "--size", size).stderr, "")

    def test_detail_that_no_useful_size_can_keep_gets_other_advice(self):
        self.write_terrain([(noise(1, 16, 16, 3), 0.001)], [flat(255, 0, 0)], (1000, 0.5))
        warning = self.mipwalk("bake", "map.json", "out.png", "--size", 8).stderr
        self.assertIn("--to FOLDER", warning)
        (tile, size), = re.findall(r"tile_size of at least ([\d.]+), and bake at --size (\d+)", warning)
        self.write_terrain([(noise(1, 16, 16, 3), float(tile))], [flat(255, 0, 0)], (1000, 0.5))
        self.assertEqual(self.mipwalk("bake", "map.json", "out.png", "--size", size).stderr, "")

    def test_a_size_of_over_a_gibibyte_is_never_advised(self):
        self.write_terrain([(noise(1, 64, 64, 3), 1 / 16)], [])  # which needs 16384
        self.assertIn("tile_size of at least 0.13, and bake at --size 8192", self.mipwalk("bake", "map.json", "out.png", "--size", 8).stderr)

    def test_a_layer_that_is_painted_nowhere_loses_nothing(self):
        self.write_terrain([(flat(1, 2, 3), 4), (noise(1, 64, 64, 3), 1)], [flat(255, 0, 0)])
        self.assertEqual(self.mipwalk("bake", "map.json", "out.png", "--size", 8).stderr, "")

    def test_material_keys_that_are_left_out_are_named(self):
        material = {"normal_map": "layer0.png", "reflectivity": 0.5, "lit": True, "anisotropy": 2}
        self.write_terrain([(flat(9, 9, 9), 4)], [], scene={"materials": {"land": material}}, material="land")
        warnings = self.mipwalk("bake", "map.json", "out.glb", "--size", 64).stderr
        self.assertEqual(re.findall(r"material's (\w+)", warnings), ["normal_map", "reflectivity"])

    def test_a_terminal_gets_a_progress_bar_and_ctrl_c_loses_nothing(self):
        (self.dir / "out.png").write_bytes(b"earlier")
        before = self.files()
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        with subprocess.Popen([MIPWALK, "bake", "map.json", "out.png", "--size", "32768"],
                              cwd=self.dir, stderr=theirs) as bake:
            os.close(theirs)
            shown = os.read(ours, 100)
            bake.send_signal(signal.SIGINT)
        self.assert_interrupted(bake)
        self.assertIn(b"baking [", shown)
        self.assertEqual(self.files(), before)


class OutputTest(TerrainTest):
    def setUp(self):
        super().setUp()
        self.write_terrain([(noise(1, 16, 16, 3), 4), (noise(2, 9, 9, 3), 3)], [noise(3, 4, 4, 3)])

    def test_dds_and_ktx2_hold_the_same_pixels_and_mips_but_no_alpha(self):
        self.mipwalk("bake", "map.json", "out.png", "--size", 64)
        pixels = self.read_image("out.png", "RGB")
        halved = to_srgb(to_linear(pixels).reshape(32, 2, 32, 2, 3).mean(axis=(1, 3)))
        for name, *options in [("out.dds",), ("OUT.KTX2",), ("small.ktx2", "--zstd")]:
            self.mipwalk("bake", "map.json", name, "--size", 64, *options)
            self.assertRegex(self.mipwalk("info", name, "--json").stdout, '"(RGB|BGR)8"')
            for level, expected in enumerate([pixels, halved]):
                self.mipwalk("convert", name, "level.png", "--level", level)
                self.assert_close(self.read_image("level.png", "RGB"), expected, level * 1.5)

    def test_bc1(self):
        self.mipwalk("bake", "map.json", "out.png", "--size", 512)
        self.mipwalk("bake", "map.json", "out.dds", "--size", 512, "--format", "bc1")
        self.assertIn('"bc1"', self.mipwalk("info", "out.dds", "--json").stdout.lower())
        self.mipwalk("convert", "out.dds", "back.png")
        self.assertLess(np.abs(self.read_image("back.png") - self.read_image("out.png")).mean(), 5)

    @linux_only("choice of drivers")
    def test_only_verifying_needs_opengl(self):
        no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(self.dir / "none.json")}
        self.mipwalk("bake", "map.json", "out.glb", "--size", 64, env=no_driver)
        self.refused("bake", "map.json", "out.png", "--size", 64, "--verify", env=no_driver,
                     saying=["out.png is written"])

    def test_a_full_disk_leaves_the_earlier_file(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

        for name, *options in [("a.png",), ("a.dds",), ("a.glb",), ("b.glb", "--jpeg")]:
            (self.dir / name).write_bytes(b"earlier")
            before = self.files()
            self.refused("bake", "map.json", name, "--size", 256, *options,
                         saying=[name, "too large"], preexec_fn=small_disk)
            self.assertEqual(self.files(), before)

    def test_a_read_only_folder_is_refused_before_the_work(self):
        (self.dir / "out.png").write_bytes(b"earlier")
        before = self.files()
        self.dir.chmod(0o555)
        self.addCleanup(self.dir.chmod, 0o755)
        for name in ["out.png", "out.dds", "out.glb"]:
            self.refused("bake", "map.json", name, "--size", 16384, saying=[name, "Permission denied"],
                         preexec_fn=obey_permissions)
        self.assertEqual(self.files(), before)

    @unittest.skipIf(SANITIZED, "the sanitizers reserve terabytes")
    def test_short_memory_is_reported(self):
        self.refused("bake", "map.json", "out.dds", "--size", 24000, saying=["out.dds", "memory"],
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)))

    def test_a_killed_bake_leaves_the_earlier_file(self):
        (self.dir / "out.png").write_bytes(b"earlier")
        with subprocess.Popen([MIPWALK, "bake", "map.json", "out.png", "--size", "32768"],
                              cwd=self.dir) as bake:
            while bake.poll() is None and not list(self.dir.glob(".mipwalk-*")):
                time.sleep(0.01)
            bake.kill()
        self.assertEqual(bake.returncode, -signal.SIGKILL)
        self.assertEqual((self.dir / "out.png").read_bytes(), b"earlier")

    def test_refusals(self):
        self.write_scene({}, "empty.json")
        before = self.files()
        for args, words in [
            (["map.json"], "a scene and an output"),
            (["layer0.png", "out.png"], "not a scene"),
            (["none.json", "out.png"], "none.json"),
            (["map.json", "out.png", "--size", -1], "--size"),
            (["map.json", "out.png", "--size", "nan"], "--size"),
            (["map.json", "out.jpg"], ".glb"),
            (["empty.json", "out.png"], "no terrain"),
            (["map.json", "splat0.png"], "made from"),
            (["map.json", "./layer1.png"], "made from"),
            (["map.json", "no/out.png"], "no/out.png"),
            (["map.json", "out.png", "--size", 0], "--size"),
            (["map.json", "out.png", "--size", 32769], "32768"),
            (["map.json", "out.glb", "--size", 4], "8 to 16384"),
            (["map.json", "out.dds", "--size", 32768], "--max-memory"),
            (["map.json", "out.png", "--jpeg"], ".glb"),
            (["map.json", "out.png", "--format", "bc1"], ".dds"),
            (["map.json", "out.dds", "--zstd"], ".ktx2"),
            (["map.json", "out.glb", "--quality", 50], "--jpeg"),
            (["map.json", "out.png", "--max-error", 0.1], ".glb"),
            (["map.json", "out.glb", "--max-error", 0], "--max-error"),
            (["map.json", "out.glb", "--map", "normal"], "image of its own"),
            (["map.json", "out.png", "--map", "normal", "--shade"], "--shade"),
            (["map.json", "out.png", "--map", "shadow", "--verify"], "colours or normals"),
            (["map.json", "out.png", "--to", "folder"], "a file or --to"),
            (["map.json", "--to", "folder", "--size", 64], "no other option"),
            (["map.json", "--to", "."], "made from"),
            (["map.json", "--to", "layer0.png"], "layer0.png"),
        ]:
            with self.subTest(args):
                self.refused("bake", *args, saying=[words])
        self.assertEqual(self.files(), before)
        (self.dir / "layer1.png").unlink()
        self.refused("bake", "map.json", "out.png", saying=["layer1.png"])


class OddTerrainTest(TerrainTest):
    def write(self, tile=4, layer=None, **keys):
        return self.write_terrain([(flat(200, 100, 50), tile, layer)], [flat(255, 0, 0)],
                                  **{"heights": noise(1, 3, 3).astype(np.uint8), **keys})

    def test_bad_numbers_are_named(self):
        for key, values in [("size", [0, [16, -1], [float("nan"), 1], 1e39, [1, 2, 3], "16"]),
                            ("chunks", [0, [2, -2], 1.5, 65]), ("height", [float("inf"), 1e39]),
                            ("splat", [["splat0.png"] * 3])]:
            for value in values:
                with self.subTest(key=key, value=value):
                    self.refused("bake", self.write(**{key: value}), "out.png", saying=["map.json"])
        for count in [0, 9]:
            self.refused("bake", self.write_terrain([(flat(0, 0, 0), 4)] * count, []), "out.png",
                         saying=["terrain.layers"])
        for tile in [0, -4, 1e-30]:
            self.refused("bake", self.write(tile), "out.png", saying=["layers[0].tile_size"])

    def test_the_extremes_that_are_allowed_bake_draw_and_verify(self):
        for keys in [dict(metres=(1e6, 1e6), tile=1e-3), dict(metres=(1e-3, 1e-3), tile=1e6),
                     dict(metres=(1e6, 1e-3), chunks=[1, 64]), dict(height=-1e6), dict(height=0),
                     dict(heights=np.zeros((1, 1), np.uint8), chunks=[7, 3]),
                     dict(heights=np.zeros((1, 3000), np.uint8))]:
            with self.subTest(keys):
                self.mipwalk("bake", self.write(**keys), "out.png", "--size", 3)
                self.assert_close(self.read_image("out.png", "RGB"), (200, 100, 50))
                report = self.mipwalk("bake", "map.json", "out.glb", "--size", 8, "--verify").stdout
                self.assertNotIn("nan", report)
                rich = {"detile": True, "triplanar": True, "normal_map": flat(128, 128, 255), "height_map": flat(9, 9, 9)}
                self.mipwalk("bake", self.write(layer=rich, **keys), "out.png", "--size", 3)
                self.assert_close(self.read_image("out.png", "RGB"), (200, 100, 50), 1)
                self.mipwalk("bake", "map.json", "out.glb", "--size", 8, "--max-error", 1, "--shade")
                self.mipwalk("bake", "map.json", "--to", "folder")

    def test_bad_keys_of_a_layer_are_named(self):
        for key, value in [("slope", [40, 30]), ("slope", [0, 91]), ("slope", 30), ("altitude", [2, 1]), ("detile", 2),
                           ("triplanar", "x"), ("normal_green", "left"), ("heightmap", "a.png")]:
            with self.subTest(key=key, value=value):
                self.refused("bake", self.write(layer={key: value}), "out.png", saying=["layers[0]", key])
        for keys in [{"normal_map": "lost.png"}, {"height_map": "lost.png"}, {"normal_map": "layer0.png", "height_map": "lost.png"}]:
            self.refused("bake", self.write(layer=keys), "out.glb", saying=["lost.png"])
            self.refused("map.json", "--output", "out.png", saying=["lost.png"])

    def test_heights_that_are_no_numbers(self):
        self.write(heights=None, heightmap="height.tif", height=1)
        Image.fromarray(np.array([[np.nan, 1], [-2, 3]], np.float32)).save(self.dir / "height.tif")
        self.mipwalk("bake", "map.json", "out.glb", "--size", 8)
        self.assertEqual([(a["min"][1], a["max"][1]) for a in read_glb(self.dir / "out.glb")[0]["accessors"]
                          if "min" in a], [(-2, 3)])
        for far in [np.inf, -3.4e38]:  # the second is how elevation models mark a hole
            Image.fromarray(np.array([[far, 1], [2, 3]], np.float32)).save(self.dir / "height.tif")
            self.refused("bake", "map.json", "out.glb", saying=["height.tif", "height"])

    def test_a_broken_file_is_named_by_the_bake_and_by_the_view(self):
        for name in ["layer0.png", "splat0.png", "height.png"]:
            for keep in [0, 50]:
                self.write()
                (self.dir / name).write_bytes((self.dir / name).read_bytes()[:keep])
                self.refused("bake", "map.json", "out.png", saying=[name])
                self.refused("map.json", "--output", "out.png", saying=[name])

    def test_many_chunks_lower_the_limit_of_each(self):
        self.refused("bake", self.write(chunks=64), "out.glb", "--size", 513, saying=["8 to 512"])
