"""--record: the frames, their times, the turntable, and what an interruption leaves."""

import json
import os
import pty
import resource
import signal
import subprocess
import unittest

import numpy as np
from PIL import Image

from support.clips import read_clip
from support.drawing import RED, DrawingTest, random_pixels
from support.program import MIPWALK, ROOT, SANITIZED, linux_only

SIZE = 75, 53  # of no whole blocks
BRICK = ROOT / "assets/textures/brick.png"


class RecordTest(DrawingTest):
    def record(self, name, *args, **options):
        return self.mipwalk(*args, "--resolution", f"{SIZE[0]}x{SIZE[1]}", "--record", name, **options)

    def pngs(self, *args):
        for old in self.dir.glob("f-*.png"):
            old.unlink()
        self.record("f-###.png", *args)
        return np.array([self.read_image(path.name, "RGB") for path in sorted(self.dir.glob("f-*.png"))])

    def names(self):
        return sorted(path.name for path in self.dir.iterdir())


class Frames(RecordTest):
    def test_png_n_is_the_output_at_that_time(self):
        Image.new("RGB", (4, 4), "red").save(self.dir / "a.gif", save_all=True, duration=200,
                                             append_images=[Image.new("RGB", (4, 4), "blue")])
        for subject in [], ["a.gif"], [BRICK, "--compare", "filter=nearest,trilinear", "--view", "mip"]:
            with self.subTest(subject):
                frames = self.pngs(*subject, "--time", 1.5, "--seconds", 0.5, "--fps", 8)
                self.assertEqual(len(frames), 4)
                for n, frame in enumerate(frames):
                    self.assert_close(frame, self.frame(*subject, "--time", 1.5 + n / 8, size=SIZE))

    def test_numbers_start_at_0_and_outgrow_their_run(self):
        (self.dir / "#1").mkdir()
        self.record("#1/100% #%s #.PNG", BRICK, "--seconds", 1.1, "--fps", 10)
        self.assertCountEqual(os.listdir(self.dir / "#1"), [f"100% #%s {n}.PNG" for n in range(11)])
        self.assertIn("#%s 5.PNG", self.record("#1/100% #%s #.PNG", BRICK, "--seconds", 0.5, "--fps", 10).stderr)

    def test_a_clip_has_its_frames_and_its_length(self):
        timings = [(), 120, 4000], [("--seconds", 1, "--fps", 24), 24, 1000], [("--seconds", 0.57, "--fps", 29.97), 17, 570]
        for name in "a.webp", "a.GIF":
            for options, count, length in timings:
                with self.subTest(name=name, options=options):
                    self.assertEqual(self.record(name, BRICK, *options).stderr, "")
                    frames, durations = read_clip(self.dir / name)
                    self.assertEqual((len(frames), sum(durations)), (count, length))
                    self.assertLessEqual(max(durations) - min(durations), 1 if "webp" in name else 10)
                    self.assertEqual(json.loads(self.mipwalk("info", name, "--json").stdout)[0]["frames"], count)

    def test_a_clip_is_no_faster_than_browsers_play(self):
        for name, count, least in ("a.gif", 50, 20), ("a.webp", 90, 11):
            self.assertIn(f"recorded at {count} ", self.record(name, BRICK, "--fps", 120, "--seconds", 1).stderr)
            durations = read_clip(self.dir / name)[1]
            self.assertEqual((len(durations), sum(durations), min(durations)), (count, 1000, least))

    def test_each_format_shows_the_frames(self):
        subject = BRICK, "--environment", ROOT / "assets/textures/sky.jpg", "--seconds", 2, "--fps", 5
        exact = self.pngs(*subject)
        for name, options, most in ("a.webp", ["--quality", 100], 0), ("a.webp", [], 4), ("a.gif", [], 3):
            with self.subTest(name=name, options=options):
                self.record(name, *subject, *options)
                self.assertLessEqual(np.abs(read_clip(self.dir / name)[0] - exact).mean((1, 2, 3)).max(), most)

    def test_what_stands_still_shows_no_noise_and_keeps_its_frames(self):
        noise = self.write_image("noise.png", random_pixels(32, 32, 3))
        for name in "a.webp", "a.gif":
            self.record(name, noise, "--view", "tiled", "--seconds", 0.2)
            frames = read_clip(self.dir / name)[0]
            self.assertEqual(len(frames), 6)
            self.assert_close(frames, frames[0])

    def test_a_gif_keeps_a_few_colours_exact(self):
        subject = self.flat_image(201, 13, 77), "--seconds", 0.3
        self.record("a.gif", *subject)
        self.assert_close(read_clip(self.dir / "a.gif")[0], self.pngs(*subject))

    def test_the_demo_loops_in_four_seconds(self):
        start, middle, end = (self.frame("--time", time, size=(160, 90)) for time in (0.3, 2.3, 4.3))
        self.assertGreater(np.abs(middle - start).mean(), 2)
        self.assertLess(np.abs(end - start).mean(), 0.05)


class Turntable(RecordTest):
    def test_the_camera_goes_round_its_target_once_while_time_stands_still(self):
        subject = BRICK, "--camera-target", "1,0,0", "--time", 2
        frames = self.pngs(*subject, "--camera-position", "1,1,4", "--turntable", "--seconds", 1, "--fps", 4)
        self.assertEqual(len(frames), 4)
        for frame, position in zip(frames, ("1,1,4", "5,1,0", "1,1,-4", "-3,1,0")):
            self.assert_close(frame, self.frame(*subject, "--camera-position", position, size=SIZE), 1)

    def test_it_moves_in_every_view_and_its_end_meets_its_start(self):
        for view in "color", "a", "mip", "uv", "normals", "roughness", "density", "levels", "tiled":
            with self.subTest(view):
                frames = self.pngs(BRICK, "--view", view, "--compare", "lod_bias=0,2", "--turntable", "--seconds", 1, "--fps", 12)
                steps = np.abs(frames - np.roll(frames, -1, 0)).mean((1, 2, 3))
                self.assertGreater(steps.min(), 0)
                self.assertLess(steps[-1], 1.3 * steps[:-1].max())


class Refusals(RecordTest):
    def test_what_cannot_be_meant(self):
        for options, saying in (
                (["--record", "a.mp4"], ".webp"), (["--record", "a.png"], "###"), (["--record", "#/a.png"], "###"),
                (["--record", "nowhere/a.gif"], "nowhere/a.gif"), (["--record", "nowhere/#.png"], "nowhere/0.png"),
                (["--record", "a.gif", "--frames", 3], "--seconds"), (["--record", "a.gif", "--output", "a.png"], "--output"),
                (["--record", "a.gif", "--seconds", 0], "--seconds"), (["--record", "a.gif", "--fps", "nan"], "--fps"),
                (["--output", "a.png", "--turntable"], "--record"),
                (["--record", "a.webp", "--resolution", "16384x1"], "16383")):
            with self.subTest(options):
                self.refused(BRICK, *options, saying=[saying])
                self.assertEqual(self.names(), [])

    def test_no_frame_replaces_an_input(self):
        self.write_image("a2.png", np.tile(RED, (4, 4, 1)))
        scene = self.write_scene({"materials": {"it": {"texture": "a2.png"}}})
        for subject in "a2.png", scene, ".":
            self.refused(subject, "--record", "a#.png", saying=["a2.png", "input"])
            self.assertEqual(self.names(), ["a2.png", "scene.json"])

    def test_a_clip_can_go_into_the_folder_that_it_shows_again_and_again(self):
        self.flat_image(*RED)
        for name in "a.webp", "a.gif":
            self.record(name, ".", "--seconds", 0.1)
            first = (self.dir / name).read_bytes()
            self.assertEqual(self.record(name, ".", "--seconds", 0.1).stderr, "")
            self.assertEqual((self.dir / name).read_bytes(), first)
            (self.dir / name).unlink()

    def test_a_full_disk_leaves_the_earlier_file(self):
        for name, earlier in ("a.webp", "a.webp"), ("a.gif", "a.gif"), ("a#.png", "a0.png"):
            (self.dir / earlier).write_text("earlier")
            self.refused(BRICK, "--resolution", "200x200", "--record", name, saying=["cannot write"],
                         env={"MESA_SHADER_CACHE_DISABLE": "true"},
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000)))
            self.assertEqual({name: (self.dir / name).read_text() for name in self.names()}, {earlier: "earlier"})
            (self.dir / earlier).unlink()


class LongClips(RecordTest):
    @linux_only("terminal")
    def test_there_is_a_bar_and_ctrl_c_leaves_no_broken_file(self):
        (self.dir / "a.webp").write_text("earlier")
        for name in "a.webp", "a.gif", "f-####.png":
            terminal, its_end = pty.openpty()
            # A shell makes its background jobs ignore Ctrl+C.
            with subprocess.Popen(["env", "--default-signal=INT", MIPWALK, BRICK, "--resolution", "200x200", "--seconds", "3600",
                                   "--record", name], cwd=self.dir, stderr=its_end) as process:
                os.close(its_end)
                self.addCleanup(os.close, terminal)
                shown = b""
                while shown.count(b"recording [") < 3:
                    shown += os.read(terminal, 100)
                process.send_signal(signal.SIGINT)
            self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertEqual((self.dir / "a.webp").read_text(), "earlier")
        earlier, *frames = self.names()
        self.assertEqual(earlier, "a.webp")
        self.assertEqual({self.read_image(frame).shape for frame in frames}, {(200, 200, 4)})

    @unittest.skipIf(SANITIZED, "AddressSanitizer holds on to what is freed")
    def test_memory_does_not_grow_with_the_frames(self):
        def peak_mib(name, seconds):
            subprocess.run(["/usr/bin/time", "-f", "%M", "-o", "peak.txt", MIPWALK, BRICK, "--resolution", "320x240",
                            "--seconds", str(seconds), "--record", name], cwd=self.dir, check=True)
            return int((self.dir / "peak.txt").read_text()) / 1024

        for name in "a.webp", "a.gif", "f-###.png":
            # The 300 frames more would take 66 MiB.
            short, long = peak_mib(name, 2), peak_mib(name, 12)
            self.assertLess(long - short, 16, name)
