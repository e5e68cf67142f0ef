"""convert --to, presets, and info on folders."""

import json
import os
import pty
import signal
import subprocess
import unittest

import numpy as np

from support import formats as f
from support.file_system import file_system
from support.program import MIPWALK, SANITIZED, linux_only
from support.shipping import ShippingTest, as_bytes, bumps, waves

GREY = waves(64, 64, 1)[..., 0]
COLOR = waves(64, 64)
LEAVES = np.dstack([COLOR, (np.random.default_rng(1).random((64, 64)) < 0.25) * 255])
SHIP = "in", "--to", "out", "--type", "dds"


class BatchTest(ShippingTest):
    def outputs(self, folder="out"):
        return sorted(str(path.relative_to(self.dir / folder)) for path in (self.dir / folder).rglob("*") if path.is_file())

    def counts(self, *args, **options):
        totals = json.loads(self.mipwalk("convert", *args, "--stats", **options).stdout)
        return totals["converted"], totals["up_to_date"], totals["failed"]


class Presets(BatchTest):
    def setUp(self):
        super().setUp()
        normals = as_bytes(bumps())
        for name, pixels in {"wall_BaseColor.png": COLOR, "wall_Normal.png": np.dstack([normals, 253 + GREY % 3]), "wall_Roughness.jpg": GREY, "wall_orm.png": COLOR,
                             "wall_emissive.png": GREY, "rusty_metal.png": COLOR, "plants/fern.png": LEAVES, "nameless.png": normals,
                             "car_metallic.png": COLOR, "car_normal.png": np.dstack([normals, GREY]),
                             "tile_AlbedoSmoothness.png": LEAVES, "statue_normal.png": np.vstack([normals[:32], 255 - normals[32:]])}.items():
            self.write_image(f"in/{name}", pixels)
        self.write_floats("in/sky.dds", COLOR / 10)
        self.write_floats("in/land_height.dds", np.dstack([GREY] * 3) * 3.0)
        self.convert("in/wall_BaseColor.png", "in/old.dds", "--format", "bc1")

    def shipped(self):
        return {os.path.splitext(facts["file"][4:])[0]: f"{facts['format']} {facts['color_space']}"
                for facts in json.loads(self.mipwalk("info", "out", "--json").stdout)}

    def test_desktop(self):
        self.assertIn("nameless.png: taken for a normal map", self.convert(*SHIP, "--preset", "desktop"))
        self.assertEqual(self.shipped(), {
            "wall_BaseColor": "BC7 srgb", "wall_Normal": "BC5 linear", "wall_Roughness": "BC4 linear", "wall_orm": "BC7 linear",
            "wall_emissive": "BC7 srgb", "rusty_metal": "BC7 srgb", "plants/fern": "BC7 srgb", "nameless": "BC5 linear",
            "car_metallic": "BC7 linear", "car_normal": "BC7 linear", "tile_AlbedoSmoothness": "BC7 srgb",
            "statue_normal": "BC7 linear", "sky": "BC6H linear", "land_height": "RGBA32F linear", "old": "BC1 srgb"})
        self.assert_close((self.pixels("out/plants/fern.dds", "--level", 2)[..., 3] > 127).mean(), 0.25, 0.04)
        self.assert_close(self.pixels("out/tile_AlbedoSmoothness.dds", "--level", 4)[..., 3].mean(), 64, 6)

    def test_mobile(self):
        self.refused("convert", *SHIP, "--preset", "mobile", saying=["ASTC", ".ktx2"])
        self.assertFalse((self.dir / "out").exists())
        self.convert("in", "--to", "out", "--preset", "mobile")
        shipped = self.shipped()
        self.assertEqual([shipped[name] for name in ("wall_BaseColor", "wall_Normal", "wall_Roughness", "plants/fern", "sky", "old")],
                         ["ASTC 6x6 srgb", "ASTC 4x4 linear", "ASTC 6x6 linear", "ASTC 4x4 srgb", "ASTC 4x4 HDR linear", "ASTC 6x6 srgb"])

    def test_a_picture_with_an_hdr_curve_is_light(self):
        rows = (b"\0" + b"\xc0\x83" * 12) * 4  # 1000 cd/m2 under PQ
        self.write("bright.png", f.png(4, 4, rows, color_type=2, depth=16, chunks=[(b"cICP", bytes([1, 16, 0, 1]))]))
        for options, name in ([], "RGBA16F"), (["--preset", "desktop"], "BC6H"):
            self.convert("bright.png", "a.dds", *options)
            self.assertEqual(self.facts("a.dds", "format"), [name])
            self.assert_close(self.floats("a.dds")[..., :3], 1000 / 203, 0.05)

    def test_other_options_win(self):
        for options, facts in [("", ["BC5", "linear"]), ("--format bc7", ["BC7", "linear"]), ("--usage color", ["BC7", "srgb"])]:
            self.convert("in/wall_Normal.png", "a.ktx2", "--preset", "desktop", *options.split())
            self.assertEqual(self.facts("a.ktx2", "format", "color_space"), facts)

    def test_info_ranks_by_what_the_preset_really_saves(self):
        for preset in "desktop", "mobile":
            listed = json.loads(self.mipwalk("info", "in", "--preset", preset, "--json").stdout)
            savings = [facts["gpu_bytes"] - facts["preset_bytes"] for facts in listed]
            self.assertEqual(savings, sorted(savings, reverse=True))
            totals = json.loads(self.mipwalk("convert", "in", "--to", preset, "--preset", preset, "--stats").stdout)
            shipped = json.loads(self.mipwalk("info", preset, "--json").stdout)
            self.assertEqual(sorted(facts["preset_bytes"] for facts in listed), sorted(facts["gpu_bytes"] for facts in shipped))
            self.assertEqual([totals["gpu_bytes_before"], totals["gpu_bytes_after"]],
                             [sum(facts[key] for facts in listed) for key in ("gpu_bytes", "preset_bytes")])
        lines = self.mipwalk("info", "in", "--preset", "desktop").stdout.splitlines()
        self.assertIn("sky.dds", lines[1])
        self.assertRegex(lines[-1], "^Total: 15 images, .* with --preset desktop, which saves")


class Folders(BatchTest):
    def setUp(self):
        super().setUp()
        for name in "in/a.png", "in/deep/ér b.v2.JPG":
            self.write_image(name, COLOR)

    def test_paths_stay_relative_and_the_result_is_that_of_one_file(self):
        self.write("in/notes.txt", b"no image")
        self.write_image("loose.tga", COLOR)
        said = self.mipwalk("convert", "in//", "loose.tga", "in/a.png", "--to", "out/new", "--type", ".DDS", "--format", "bc1")
        self.assertEqual(self.outputs("out/new"), ["a.dds", "deep/ér b.v2.dds", "loose.dds"])
        self.assertRegex(said.stdout, r"^3 converted, 0 up to date, 0 failed\nFiles: .*\nGPU memory: 64.0 KiB before, 8.0 KiB after \(13%\)\n$")
        self.convert("in/a.png", "alone.dds", "--format", "bc1")
        self.assertEqual((self.dir / "alone.dds").read_bytes(), (self.dir / "out/new/a.dds").read_bytes())
        self.assertEqual(self.mipwalk("info", "in").stdout.splitlines()[-1], "Total: 2 images, 42.7 KiB of GPU memory")

    def test_only_what_has_changed_is_done_again(self):
        self.assertEqual(self.counts(*SHIP), (2, 0, 0))
        self.assertEqual(self.counts(self.dir / "in", "--to", "./out/", "--type", "dds"), (0, 2, 0))
        self.write_image("in/a.png", 255 - COLOR)
        os.utime(self.dir / "in/a.png", (1, 1))  # as an older version from a backup
        self.assertEqual(self.counts(*SHIP), (1, 1, 0))
        self.assert_close(self.read_image("out/a.dds", "RGB"), 255 - COLOR)
        self.write("out/a.dds", b"spoilt")
        self.assertEqual(self.counts(*SHIP), (1, 1, 0))
        options = []
        for more in ("--format bc7", "--effort best", "--max-size 32", "--resize 200%", "--flip-green", "--swizzle bgra", "--max-levels 2",
                     "--alpha data", "--usage data", "--preset desktop", "--normal-map in/a.png", "--roughness-channel b"):
            options += more.split()
            self.assertEqual(self.counts(*SHIP, *options), (2, 0, 0), more)
        self.write_image("in/a.png", COLOR)
        self.assertEqual(self.counts(*SHIP, *options), (2, 0, 0))

    @unittest.skipIf(SANITIZED, "the sanitizers' own memory would count")
    def test_files_wait_for_room_in_the_memory_pool(self):
        for index in range(3):
            self.write_image(f"large/{index}_color.bmp", np.tile(COLOR, (64, 64, 1)))  # 85 MiB with its mips

        def peak_mib(source, output):
            self.tool("env", f"XDG_CACHE_HOME={self.dir}/.cache", "time", "-f%M", "-opeak", MIPWALK, "convert", source, "--to", output,
                      "--preset", "desktop", "--max-memory", "180")
            return int((self.dir / "peak").read_text()) / 1024

        self.assertLess(peak_mib("large", "all"), 1.25 * peak_mib("large/0_color.bmp", "one"))

    def test_a_cache_that_cannot_be_written_costs_one_warning(self):
        said = self.mipwalk("convert", *SHIP, env={"XDG_CACHE_HOME": str(self.dir / "in/a.png")})
        self.assertEqual(said.stderr.count("cannot skip"), 1)
        self.assertEqual(len(self.outputs()), 2)

    def test_a_bad_file_stops_no_other(self):
        self.write("in/broken.png", (self.dir / "in/a.png").read_bytes()[:200])
        said = self.mipwalk("convert", "lost.png", *SHIP, status=2)
        self.assertIn("2 converted, 0 up to date, 2 failed", said.stdout)
        self.assertTrue("in/broken.png" in said.stderr and "lost.png" in said.stderr)
        self.assertEqual(len(self.outputs()), 2)

    def test_two_inputs_for_one_output_write_nothing(self):
        for rival in "in/a.tga", "in/A.bmp":
            self.write_image(rival, COLOR)
            said = self.mipwalk("convert", *SHIP, status=2).stderr
            self.assertTrue("in/a.png" in said and rival in said, said)
            self.assertFalse((self.dir / "out").exists())
            (self.dir / rival).unlink()

    def test_a_working_file_beside_its_export_is_left_out(self):
        self.write("in/a.xcf", b"gimp xcf v011\0")
        self.assertIn("in/a.xcf: left out", self.convert(*SHIP))
        self.assertEqual(len(self.outputs()), 2)

    def test_outputs_do_not_become_inputs(self):
        for folder in "in/built", "in":
            order = "in", "--to", folder, "--type", "dds"
            self.assertEqual([self.counts(*order), self.counts(*order)], [(2, 0, 0), (0, 2, 0)])
            self.tool("rm", "-rf", "in/built")

    def test_no_source_is_replaced(self):
        before = (self.dir / "in/a.png").read_bytes()
        self.assertIn("would replace", self.mipwalk("convert", "in", "--to", "in", "--type", "png", "--resize", "50%", status=2).stderr)
        self.assertEqual((self.dir / "in/a.png").read_bytes(), before)

    def test_wrong_requests(self):
        for arguments, words in [("in --to out", "--type"), ("in --to out --type gif", ".ktx2"), ("in out", "--to"), ("--to out --type dds", "IN..."),
                                 ("in --to out --type png --format bc7", "cannot hold"), ("in --to in/a.png --type dds", "cannot make")]:
            self.refused("convert", *arguments.split(), saying=[words])
        self.assertFalse((self.dir / "out").exists())


class Interruptions(BatchTest):
    def setUp(self):
        super().setUp()
        noise = np.random.default_rng(2).integers(0, 256, (256, 256, 3))
        for index in range(12):
            self.write_image(f"in/{index}.bmp", noise[:8, :8] if index % 2 else noise)

    def assert_whole(self):
        for name in self.outputs():
            self.assertRegex(name, r"^\d+\.\w+$")
            self.pixels(f"out/{name}")

    @linux_only("limits")
    def test_a_full_disk_leaves_only_whole_files(self):
        for kind in "dds", "ktx2", "png", "tga", "jpg", "webp", "exr":
            with self.subTest(kind):
                run = subprocess.run(["prlimit", "--fsize=8192", MIPWALK, "convert", "in", "--to", "out", "--type", kind], cwd=self.dir,
                                     env={**os.environ, "XDG_CACHE_HOME": str(self.dir / ".cache")}, capture_output=True, text=True, check=False)
                self.assertEqual((run.returncode, run.stdout.splitlines()[0]), (2, "6 converted, 0 up to date, 6 failed"), run.stderr)
                self.assertEqual(len(self.outputs()), 6)
                self.assert_whole()
                self.tool("rm", "-r", "out")

    def test_a_signal_as_a_file_is_begun_leaves_only_whole_files(self):
        self.mipwalk("convert", *SHIP, status=-signal.SIGTERM, env=file_system(signal_on_create=1))
        self.assert_whole()

    @linux_only("terminal")
    def test_ctrl_c_under_the_one_bar_leaves_whole_files_that_the_next_run_skips(self):
        noise = np.random.default_rng(3).integers(0, 256, (1024, 1024, 3))
        self.write_image("in/99.bmp", noise)
        options = "in", "--to", "out", "--type", "ktx2", "--format", "astc4x4", "--effort", "best"
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([MIPWALK, "convert", *options], cwd=self.dir, stderr=terminal,
                              env={**os.environ, "XDG_CACHE_HOME": str(self.dir / ".cache")}) as run:
            os.close(terminal)
            shown = b""
            while len([name for name in self.outputs() if name[0] != "."]) < 4 or not shown:
                shown += os.read(screen, 100)
            run.send_signal(signal.SIGINT)
        self.assertEqual(run.returncode, -signal.SIGINT)
        self.assertRegex(shown, rb"converting \[#* *\] +\d+%")
        self.assertNotIn(b"encoding", shown)
        self.assert_whole()
        self.assertGreaterEqual(self.counts(*(f"in/{name.split('.')[0]}.bmp" for name in self.outputs()), *options[1:])[1], 1)
