"""The user's own pictures: true colours, clean edges, the demo's cubes, and a folder too large to fit."""

import json

import numpy as np
from PIL import Image

from support.colors import ADOBE_GREEN, COLORD, P3_PROFILE, TRUE_GREEN
from support.drawing import BLUE, RED, DrawingTest, quad

# The quad's edges fall on those of the frame.
FILLING = "--shape", "quad", "--camera-position", f"0,0,{0.5 / np.tan(np.radians(12.5))}", "--camera-target", "0,0,0"


class Profiles(DrawingTest):
    def setUp(self):
        super().setUp()
        self.adobe = (COLORD / "AdobeRGB1998.icc").read_bytes()
        Image.new("RGB", (8, 4), ADOBE_GREEN).save(self.dir / "a.png", icc_profile=self.adobe)

    def middle(self, *args):
        return self.frame(*args)[32, 32]

    def test_a_picture_on_the_command_line_has_its_true_colours(self):
        self.assert_close(self.middle("a.png"), TRUE_GREEN, 1)
        self.assert_close(self.middle("a.png", "--profile", "ignore"), ADOBE_GREEN, 1)
        self.assert_close(self.draw({"m": {}}, [quad("m")], "--texture", "a.png"), TRUE_GREEN, 1)

    def test_a_scene_ignores_it_unless_asked(self):
        plain, applied = self.swatches([{"texture": "a.png"}, {"texture": "a.png", "profile": "apply"}])
        self.assert_close(plain, ADOBE_GREEN, 1)
        self.assert_close(applied, TRUE_GREEN, 1)

    def test_compare(self):
        frame = self.frame("a.png", "--shape", "quad", "--compare", "profile=apply,ignore")
        self.assert_close(frame[32, [20, 44]], [TRUE_GREEN, ADOBE_GREEN], 1)

    def test_a_sky_goes_by_who_named_it(self):
        Image.new("RGB", (4, 4), ADOBE_GREEN).save(self.dir / "face.png", icc_profile=self.adobe)
        self.assert_close(self.draw({}, [], "--environment", "a.png"), TRUE_GREEN, 1)
        self.assert_close(self.draw({}, [], *["--environment", "face.png"] * 6), TRUE_GREEN, 1)
        self.assert_close(self.draw({}, [], "--environment", "a.png", "--profile", "ignore"), ADOBE_GREEN, 1)
        self.assert_close(self.draw({}, [], environment="a.png"), ADOBE_GREEN, 1)

    def test_data_normal_maps_and_channel_views_keep_their_numbers(self):
        Image.new("RGB", (8, 4), ADOBE_GREEN).save(self.dir / "plain.png")
        for options in ["--usage", "data"], ["--usage", "normal"], ["--view", "r"]:
            self.assert_close(self.middle("a.png", *options), self.middle("plain.png", *options))
        for slot in "--normal-map", "--height-map":
            self.assert_close(*[self.middle("a.png", slot, name, "--view", "normals") for name in ("a.png", "plain.png")])

    def test_a_broken_profile_gives_a_warning_and_the_plain_numbers(self):
        Image.new("RGB", (4, 4), ADOBE_GREEN).save(self.dir / "b.png", icc_profile=P3_PROFILE[:200])
        self.assertIn("b.png: its colour profile is broken", self.mipwalk("b.png", "--output", "frame.png").stderr)
        self.assert_close(self.middle("b.png"), ADOBE_GREEN, 1)


class Edges(DrawingTest):
    def setUp(self):
        super().setUp()
        pixels = np.tile(BLUE, (4, 4, 1))
        pixels[0] = pixels[:, 0] = RED
        self.write_image("a.png", pixels)

    def bleeds(self, *options):
        """Across, and down."""
        frame = self.frame("a.png", *FILLING, *options)
        return bool(frame[40, -1, 0] > 50), bool(frame[-1, 40, 0] > 50)

    def test_a_picture_shown_once_has_clean_edges(self):
        self.assertEqual(self.bleeds(), (False, False))

    def test_the_users_wrap_wins(self):
        self.assertEqual(self.bleeds("--wrap", "repeat"), (True, True))
        self.assertEqual(self.bleeds("--wrap-v", "repeat"), (False, True))

    def test_each_shape_clamps_only_edges_that_do_not_meet(self):
        for options, wraps in [
                (["--shape", "cube"], "clamp clamp"), (["--shape", "plane"], "clamp clamp"),
                (["--shape", "sphere", "--time", 12], "repeat clamp"), (["--shape", "cylinder"], "repeat clamp"),
                (["--shape", "torus"], "repeat repeat"), (["--shape", "floor"], "repeat repeat"),
                (["--view", "tiled"], "repeat repeat"), (["--tiling", 2], "repeat repeat"),
                (["--tiling", "3,1"], "repeat clamp"), (["--tiling", "1,-1"], "clamp repeat")]:
            with self.subTest(options):
                across, down = wraps.split()
                self.assert_close(self.frame("a.png", *options),
                                  self.frame("a.png", *options, "--wrap-u", across, "--wrap-v", down))

    def test_each_compared_tiling_has_its_own(self):
        frame = self.frame("a.png", *FILLING, "--compare", "tiling=1,2")
        self.assert_close(frame[:, :30], self.frame("a.png", *FILLING)[:, :30])
        self.assert_close(frame[:, 34:], self.frame("a.png", *FILLING, "--tiling", 2)[:, 34:])

    def test_scenes_and_models_keep_theirs(self):
        self.assertGreater(self.draw({"m": {"texture": "a.png"}}, [quad("m")])[-1, 40, 0], 50)
        (self.dir / "m.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 3 0\nvt 0 3\nf 1/1 2/2 3/3\n")
        self.assert_close(self.frame("a.png", "--mesh", "m.obj"), self.frame("a.png", "--mesh", "m.obj", "--wrap", "repeat"))


class Demo(DrawingTest):
    SIZE = 320, 180

    def test_the_pictures_go_on_the_cubes_and_the_stage_stays(self):
        (self.dir / "photos").mkdir()
        self.write_image("photos/a.png", np.tile((255, 0, 255), (6, 8, 1)))
        self.write_image("photos/b.png", np.tile((0, 255, 0), (8, 6, 1)))
        plain, ours = self.frame(size=self.SIZE), self.frame("--demo", "photos", size=self.SIZE)
        for has_color in (lambda f: (f[..., 1] < 8) & (f[..., 2] > 90), lambda f: (f[..., ::2] < 8).all(2) & (f[..., 1] > 90)):
            self.assertEqual((has_color(plain).sum() < 5, has_color(ours).sum() > 300), (True, True))
        from_within_the_rings = "--camera-position", "0,1.2,3", "--camera-target", "0,0,0.5", "--shadows", "off"
        for options in [], ["--usage", "data"]:
            self.assert_close(self.frame("--demo", "photos", *from_within_the_rings, *options)[24:],
                              self.frame(*from_within_the_rings)[24:])

    def test_with_no_pictures_it_is_the_demo(self):
        self.assert_close(self.frame("--demo"), self.frame())

    def test_a_flat_view_shows_the_picture(self):
        self.assert_close(self.frame("--demo", self.flat_image(*RED), "--view", "tiled"), RED)

    def test_a_bad_picture_is_left_out(self):
        (self.dir / "bad.png").write_text("not an image")
        self.refused("--demo", "bad.png", self.flat_image(*RED), "--output", "some.png", saying=["bad.png"])
        self.assertTrue((self.dir / "some.png").exists())
        self.refused("--demo", "bad.png", "--output", "none.png", saying=["bad.png"])
        self.assertFalse((self.dir / "none.png").exists())

    def test_pictures_without_a_cube_get_a_warning(self):
        names = [self.flat_image(i, 0, 0) for i in range(3)]
        self.assertIn("2 of the 3", self.mipwalk("--demo", *names, "--count", 2, "--output", "frame.png").stderr)

    def test_it_takes_only_pictures(self):
        self.refused("--demo", self.write_scene({}), "--output", "frame.png", saying=["--demo", "scene.json"])
        self.refused("--demo", "--shape", "quad", "--output", "frame.png", saying=["--demo", "--shape"])


class Reduced(DrawingTest):
    def test_a_jpeg_is_decoded_at_the_size_that_the_budget_leaves(self):
        y, x = np.mgrid[:768, :1024]
        exif = Image.Exif()
        exif[0x112] = 6
        picture = Image.fromarray(np.dstack([x / 4, y / 3, (x + y) / 7]).astype(np.uint8))
        for name in "a.jpg", "b.jpg":
            picture.save(self.dir / name, exif=exif, quality=95)
        whole = self.frame("a.jpg", "b.jpg", "--shape", "quad")
        # In full each takes 4 MiB, which the first budget could not even decode.
        for mebibytes, width in (2, 192), (8, 384), (17, 768):
            options = "a.jpg", "b.jpg", "--shape", "quad", "--max-memory", mebibytes
            self.assert_close(self.frame(*options), whole, 4)
            result = self.mipwalk(*options, "--resolution", "64x64", "--explain", "24,32")
            found = json.loads(result.stdout)
            self.assertEqual(found["texel"][0], int(found["uv"][0] * width))
            self.assertEqual("shown smaller" in result.stderr, width < 768)
