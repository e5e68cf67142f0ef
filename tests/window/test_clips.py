"""F9, and a window whose picture changes only by its materials or its shaders."""

import numpy as np

from support import shader_page
from support.clips import read_clip
from support.drawing import BLUE, CAMERA, RED, quad
from support.program import ROOT, SANITIZED, ZINK
from support.window import WindowTest

SIZE = 320, 240
MIDDLE = 160, 120
BRICK = ROOT / "assets/textures/brick.png"


def wall(**material):
    return {"camera": CAMERA, "materials": {"it": material}, "objects": [quad("it", size=4)]}


class Clips(WindowTest):
    def wait_for_clip(self, name="mipwalk-001.webp"):
        self.wait_for((self.dir / name).exists, "the clip")
        return read_clip(self.dir / name)

    def wait_for_frames(self):
        self.wait_for(lambda: any(path.stat().st_size for path in self.dir.glob(".mipwalk-*")), "some frames")

    def test_f9_records_each_step_of_time_without_the_overlay(self):
        # A step moves the image by 12 pixels.
        scene = wall(texture=str(BRICK), uv_scroll=[0.25, 0])
        self.open(scene, "--seconds", 0.5, "--fps", 10, "--quality", 100, size=SIZE)
        self.key("F9")
        frames, durations = self.wait_for_clip()
        self.assertEqual(durations, [100] * 5)
        self.assertLess(np.abs(frames[1:, :, :-12] - frames[:-1, :, 12:]).mean(), 0.5)
        self.assertGreater(np.abs(frames[1] - frames[0]).mean(), 5)
        self.quit()

    def test_shift_f9_gives_the_turntable_of_the_command_line_and_replaces_no_clip(self):
        scene = self.write_scene({"camera": {"position": [1, 1, 2]}, "objects": [{"shape": "cube"}]})
        options = scene, "--texture", BRICK, "--seconds", 1, "--fps", 6, "--quality", 100, "--msaa", 1
        self.mipwalk(*options, "--turntable", "--resolution", "320x240", "--record", "mipwalk-001.webp")
        self.open(*options, size=SIZE)
        self.key("shift+F9")
        ours, theirs = self.wait_for_clip("mipwalk-002.webp")[0], self.wait_for_clip()[0]
        self.assertLess(np.abs(ours - theirs).mean((1, 2, 3)).max(), 0.05)
        self.quit()

    def test_a_second_f9_a_new_size_and_quitting_each_keep_what_there_is(self):
        self.open(BRICK, "--seconds", 3600, size=SIZE)
        endings = lambda: self.key("F9"), lambda: self.xdotool("windowsize", self.window, 400, 300), self.quit
        for number, end in enumerate(endings, 1):
            self.key("F9")
            self.wait_for_frames()
            end()
            self.assertGreater(len(self.wait_for_clip(f"mipwalk-00{number}.webp")[0]), 0)
            self.wait_for(lambda: not list(self.dir.glob(".mipwalk-*")))
        self.assertIn("changed its size", self.errors())


class Shaders(WindowTest):
    def test_one_is_edited_broken_and_mended_while_the_window_is_open(self):
        self.mipwalk("--export-shaders", "mine")
        shader = self.dir / "mine/lighting.glsl"
        start, end = shader.read_text().split("    vec3 color = base.rgb;")
        self.open(wall(color="#ff0000"), "--shader-dir", "mine", size=(640, 480))
        self.wait_for_color(320, 240, RED)
        shader.write_text(start + "vec3 color = base.bgr;" + end)
        self.wait_for_color(320, 240, BLUE)

        shader.write_text(start + "vec3 color = bsae.grb;" + end)
        self.wait_for(self.shows_error)
        self.assertRegex(self.errors(), f"mine/lighting.glsl:{len(start.splitlines()) + 1}: .*bsae")
        self.assert_close(self.screen()[240, 320], BLUE)

        shader.write_text(start + "vec3 color = base.grb;" + end)
        self.wait_for_color(320, 240, (0, 255, 0))
        self.assertFalse(self.shows_error())
        self.quit()

    def test_a_still_scene_moves_once_a_shader_reads_the_time(self):
        self.mipwalk("--export-shaders", "mine")
        self.open(wall(color="#0000ff"), "--shader-dir", "mine", size=SIZE)
        self.wait_for_color(*MIDDLE, BLUE)
        shader_page.apply_edit("A dissolve", self.dir / "mine")
        self.wait_for_color(*MIDDLE, (32, 32, 32))
        self.wait_for_color(*MIDDLE, BLUE)
        (self.dir / "mine/notes.txt").write_text("mine")
        self.wait_for(lambda: "mine/notes.txt: unused" in self.errors())
        self.quit()


class Edges(WindowTest):
    def test_they_start_smooth_only_on_a_gpu(self):
        scene = {"camera": CAMERA, "objects": [{"shape": "quad", "rotation": [0, 0, 20]}]}
        cases = [({}, ["--software"], False)]
        if not SANITIZED:  # Zink's Vulkan driver leaks
            cases += [(ZINK, [], True), (ZINK, ["--msaa", 1], False)]
        for env, options, is_smooth in cases:
            self.open(scene, *options, env=env, size=SIZE)
            self.assertEqual(len(np.unique(self.screenshot())) > 2, is_smooth, (env, options))
            self.quit()
