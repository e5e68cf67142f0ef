"""The view command: its options, its inputs, and what it does with bad ones."""

import json
import os

import numpy as np
from PIL import Image

from support.program import QUOTE, WINDOWS, ProgramTest, linux_only, to_linear, to_srgb

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]
SMALL = ("--resolution", "64x64", "--output", "frame.png")


class ViewCase(ProgramTest):
    def plain(self, name, color):
        return self.write_image(name, np.full((4, 4, len(color)), color))

    def stats(self, *args, **options):
        return json.loads(self.mipwalk(*args, *SMALL, "--stats", **options).stdout)


class OptionTest(ViewCase):
    def test_stats(self):
        stats = self.stats(self.plain("a.png", RED), "--count", 50, "--frames", 3,
                           "--camera-position", "1,2,30", "--camera-target=-1, 0.5, 0")
        self.assertEqual((stats["frames"], stats["objects"], stats["draw_calls"]), (3, 50, 1))
        self.assertEqual(stats["camera"], {"position": [1, 2, 30], "target": [-1, 0.5, 0]})
        for part in "gpu_ms", "cpu_ms":
            self.assertGreater(stats[part], 0)
            self.assertLessEqual(stats[part], stats["frame_ms"] + 0.01)
        self.assertTrue(stats["renderer"])

    def test_frames_are_a_sixtieth_of_a_second_apart(self):
        image = self.write_image("a.png", np.random.default_rng(1).integers(0, 256, (8, 8, 3)))
        last = self.frame(image, "--time", 1, "--frames", 31)
        self.assert_close(last, self.frame(image, "--time", 1.5))
        self.assertTrue((last != self.frame(image, "--time", 1.5 + 1 / 60)).any())

    def test_wrap_u_wins_over_wrap_in_either_order(self):
        image = (self.write_image("a.png", np.random.default_rng(1).integers(0, 256, (8, 8, 3))),
                 "--view", "tiled")
        self.assert_close(self.frame(*image, "--wrap-u", "clamp", "--wrap", "mirror"),
                          self.frame(*image, "--wrap-v", "mirror", "--wrap-u", "clamp"))

    def test_examples_are_listed_with_captions(self):
        lines = [line.split(None, 1) for line in self.mipwalk("--example", "list").stdout.splitlines()]
        self.assertGreater(len(lines), 5)
        self.assertTrue(all(len(line) == 2 for line in lines), lines)
        self.refused("--example", "nope", *SMALL, saying=["nope", lines[0][0]])

    def test_bad_values_name_their_option(self):
        bad = {"--resolution": ["0x0", "64", "64x-1", "99999x1", ""], "--time": ["nan", "inf", "1s"],
               "--frames": ["0", "-1"], "--count": ["0", "1e3", "999999999"], "--shape": ["cone"],
               "--camera-position": ["1,2", "nan,0,0", "1e40,0,0"], "--light-direction": ["0,0,0", "1e-30,0,0"],
               "--msaa": ["0"], "--vsync": ["maybe"], "--view": ["depth"], "--exposure": ["nan"],
               "--compare": ["filter", "filter=nearest", "filter=nearest,nope", "filtre=a,b", "",
                             "lod_bias=1,2,3,4,5"],
               "--explain": ["1", "-1,0", "1280,0"], "--face": ["6"], "--anisotropy": ["0", "nan"],
               "--culling": ["fast"], "--layer": ["-1"], "--usage": ["x"], "--max-memory": ["0"],
               "--lod-bias": ["inf"], "--tiling": ["nan", "1,2,3"], "--alpha-cutoff": ["-1", "2"],
               "--output": ["a.jpg", ""], "--shader-dir": ["nowhere"]}
        for option, values in bad.items():
            for value in values:
                with self.subTest(option=option, value=value):
                    self.refused(option, value, saying=[option])

    def test_options_that_do_not_go_together(self):
        scene = self.write_scene({"objects": [{"shape": "cube"}]})
        self.refused(scene, "--count", 2, *SMALL, saying=["scene.json", "--count"])
        self.refused(scene, self.plain("a.png", RED), *SMALL, saying=["scene.json", "--texture"])
        self.refused(scene, self.write_scene({}, "b.json"), *SMALL, saying=["only one"])
        self.refused("--environment", "a.png", "--environment", "a.png", *SMALL, saying=["six"])

    def test_camera_on_its_target_or_looking_straight_down(self):
        image = self.plain("a.png", RED)
        for position, target in (("0,0,3", "0,0,3"), ("0,3,0", "0,0,0")):
            frame = self.frame(image, "--camera-position", position, "--camera-target", target)
            self.assert_close(frame[32, 32], RED)

    @linux_only("lack of a display")
    def test_no_display_says_what_to_do(self):
        self.refused(self.plain("a.png", RED), saying=["no display", "--output"])

    def test_output_never_replaces_an_input(self):
        self.refused(self.plain("a.png", RED), "--output", "./a.png", saying=["a.png", "input"])
        self.assertEqual(self.read_image("a.png").shape, (4, 4, 4))

    def test_output_into_a_missing_folder(self):
        self.refused(self.plain("a.png", RED), "--output", "nowhere/a.png", saying=["nowhere/a.png"])

    def test_shader_that_fails_to_compile_is_reported(self):
        (self.dir / "flat.frag").write_text("#version 450 core\n\nnonsense\n")
        self.refused(self.plain("a.png", RED), "--view", "tiled", "--shader-dir", ".", *SMALL,
                     saying=["flat.frag"])
        self.assertFalse((self.dir / "frame.png").exists())


class InputTest(ViewCase):
    def test_bad_files_among_good_ones_are_named_and_left_out(self):
        good = [self.plain("a.png", RED), self.plain("b.png", BLUE)]
        expected = self.frame(*good)
        (self.dir / "frame.png").unlink()
        (self.dir / "empty.png").touch()
        (self.dir / "cut.png").write_bytes((self.dir / "a.png").read_bytes()[:45])
        (self.dir / "bare").mkdir()
        bad = ["empty.png", "cut.png", "missing.png", "bare"]
        lines = self.mipwalk(good[0], *bad, good[1], *SMALL, status=2).stderr.splitlines()
        self.assertCountEqual([line.split(": ")[1] for line in lines], bad)
        self.assert_close(self.read_image("frame.png", "RGB"), expected)

    def test_only_bad_files_give_a_line_each_and_no_picture(self):
        self.refused("missing.png", *SMALL, saying=["missing.png"])
        self.assertEqual(self.mipwalk("a.png", "b.png", *SMALL, status=2).stderr.count("\n"), 2)
        self.refused(self.plain("c.png", RED), "--normal-map", "gone.png", *SMALL, saying=["gone.png"])
        self.assertFalse((self.dir / "frame.png").exists())

    def test_folder_gives_its_images_in_natural_order(self):
        (self.dir / "f" / "sub").mkdir(parents=True)
        files = [self.plain("f/2.png", RED), self.plain("f/10.PNG", GREEN), self.plain("f/sub/1.png", BLUE)]
        self.plain("f/.hidden.png", RED)
        (self.dir / "f" / "notes.txt").write_text("not an image")
        (self.dir / "f" / "loop").symlink_to("..")
        self.assert_close(self.frame("f/"), self.frame(*files))

    def test_odd_names_stay_text(self):
        expected = self.frame(self.plain("a.png", RED))
        only_on_linux = [] if WINDOWS else ["line\nbreak\x1b[0m", os.fsdecode(b"latin\xe9.png")]
        for name in (f"é {QUOTE}%s%n{QUOTE}.jpg", *only_on_linux):
            os.link(self.dir / "a.png", self.dir / name)
            self.assert_close(self.frame(name), expected)
            found = json.loads(self.mipwalk(name, "--explain", "640,360").stdout)
            self.assertEqual(found["texture"], name.replace("\udce9", "\ufffd"))
            self.frame(name, "--compare", f"texture=a.png,{name}", size=(400, 200))
            self.assertNotIn("\x1b", self.refused(name + "x", *SMALL))

    def test_many_images_share_the_memory_budget(self):
        checker = np.indices((512, 512)).sum(axis=0) % 2 * 255
        names = [self.write_image(f"{i}.png", checker) for i in range(4)]
        arguments = (*names, "--view", "tiled", "--filter", "nearest")
        self.assertTrue(np.isin(self.frame(*arguments), [0, 255]).all())
        self.assertIn("4 images are shown smaller", self.mipwalk(*arguments, "--max-memory", 4, *SMALL).stderr)
        self.assert_close(self.read_image("frame.png", "RGB"), 188, 1)


class TextureTest(ViewCase):
    def middle(self, *args):
        return self.frame(*args, "--shape", "quad")[32, 32]

    def test_16_bit_srgb_is_decoded(self):
        Image.fromarray(np.full((4, 4), 100 * 257, np.uint16)).save(self.dir / "a.png")
        self.assert_close(self.middle("a.png"), 100, 1)

    def test_usage_data_is_not_decoded(self):
        self.assert_close(self.middle(self.plain("a.png", [100] * 3), "--usage", "data"), to_srgb(100 / 255), 1)

    def test_opaque_shows_the_colour_under_alpha_0(self):
        pixels = np.full((8, 8, 4), [*GREEN, 0])
        pixels[0] = [*RED, 255]
        self.assert_close(self.middle(self.write_image("a.png", pixels), "--blend", "opaque"), GREEN)

    def test_blocks_with_alpha_blend(self):
        self.mipwalk("convert", self.plain("a.png", [255, 255, 255, 51]), "a.dds", "--format", "bc3")
        scene = {"camera": {"position": [0, 0, 1]}, "materials": {"it": {"texture": "a.dds"}},
                 "objects": [{"shape": "quad", "material": "it"}]}
        self.assert_close(self.frame(scene)[32, 32], to_srgb(0.2 + 0.8 * to_linear(0x20)), 2)

    def test_image_over_the_gpus_limit_shows_its_largest_level_that_fits(self):
        stripes = np.indices((2, 32768))[1] % 2 * 255
        result = self.mipwalk(self.write_image("a.png", stripes), "--shape", "quad", "--filter", "nearest", *SMALL)
        if not result.stderr:
            self.skipTest("this GPU takes the largest image that mipwalk does")
        self.assertRegex(result.stderr, r"^mipwalk: warning: a.png: 32768 x 2 .*level 1\n$")
        self.assert_close(self.read_image("frame.png", "RGB")[32, 32], 188, 1)

    def test_missing_layer_or_face(self):
        self.refused(self.plain("a.png", RED), "--layer", 1, *SMALL, saying=["a.png", "layer 1"])
        self.refused("a.png", "--face", 1, *SMALL, saying=["a.png", "face 1"])
