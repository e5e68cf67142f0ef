"""convert's options that change an image's size, channels and layout, and pack."""

import numpy as np

from support import formats as f
from support.program import to_linear, to_srgb
from support.shipping import ShippingTest, as_bytes, bumps, waves

NOISE = np.random.default_rng(5).integers(0, 256, (12, 20, 4))


class Resizing(ShippingTest):
    def test_sizes(self):
        self.write_image("in.png", waves(100, 46))
        for options, size in [
                ("--resize 33X7", [33, 7]), ("--resize 50%", [50, 23]), ("--resize 0.1%", [1, 1]), ("--resize 150%", [150, 69]),
                ("--resize pow2", [128, 32]), ("--resize mult4", [100, 48]), ("--max-size 50", [50, 23]), ("--max-size 500", [100, 46]),
                ("--resize pow2 --max-size 100", [64, 16]), ("--resize mult4 --max-size 50", [48, 24])]:
            self.convert("in.png", "a.dds", *options.split())
            self.assertEqual(self.facts("a.dds", "width", "height", "levels"), [*size, max(size).bit_length()], options)
        for value in "big", "0x4", "4x", "40000x4", "0%", "nan%", "-5%":
            self.refused("convert", "in.png", "a.png", "--resize", value, saying=["--resize"])
        self.refused("convert", "in.png", "a.png", "--resize", "100000%", saying=["over the limit"])

    def test_a_texel_is_the_light_of_its_area_weighted_by_alpha(self):
        self.write_image("in.png", NOISE)
        fine = np.dstack([to_linear(NOISE[..., :3]) * NOISE[..., 3:], NOISE[..., 3]]).repeat(5, 0).repeat(7, 1)
        means = fine.reshape(5, 12, 7, 20, 4).mean((1, 3))
        self.assert_close(self.pixels("in.png", "--resize", "7x5"), np.dstack([to_srgb(means[..., :3] / means[..., 3:]), means[..., 3]]), 0.6)
        plain = NOISE.repeat(5, 0).repeat(7, 1).reshape(5, 12, 7, 20, 4).mean((1, 3))
        self.assert_close(self.pixels("in.png", "--resize", "7x5", "--usage", "data"), plain, 0.6)

    def test_half_the_size_is_the_first_mip_under_every_filter(self):
        self.write_image("in.png", np.random.default_rng(6).integers(0, 256, (140, 36, 3)))
        for options in "", "--mip-filter kaiser", "--mip-filter lanczos --wrap-u clamp --wrap-v mirror":
            self.assert_close(self.pixels("in.png", "--resize", "50%", *options.split()), self.pixels("in.png", "--level", 1, *options.split()), 1)

    def test_enlarging_is_linear_and_keeps_the_edges_apart(self):
        self.write_image("in.png", [[0, 200]])
        self.assert_close(self.pixels("in.png", "--resize", "4x1", "--usage", "data")[0, :, 0], [0, 50, 150, 200])

    def test_normals_keep_their_length(self):
        self.write_image("in.png", as_bytes(bumps(period=6, steepness=2)))
        normals = self.pixels("in.png", "--resize", "23x23", "--usage", "normal")[..., :3] / 127.5 - 1
        self.assert_close(np.linalg.norm(normals, axis=2), 1, 0.01)

    def test_coverage_is_that_of_the_source(self):
        alpha = (np.random.default_rng(1).random((128, 128)) < 0.25) * 255
        self.write_image("in.png", np.dstack([alpha] * 4))
        kept = self.pixels("in.png", "--max-size", 40, "--keep-coverage", 0.5)[..., 3] > 127
        self.assert_close(kept.mean(), (alpha > 0).mean(), 0.01)

    def test_a_level_of_the_right_size_is_copied(self):
        self.convert(self.write_image("in.png", waves(64, 32)), "in.dds", "--format", "bc7")
        self.convert("in.dds", "a.dds", "--max-size", 16)
        self.assertEqual(self.facts("a.dds", "width", "format"), [16, "BC7"])
        self.assertTrue((self.dir / "in.dds").read_bytes().endswith((self.dir / "a.dds").read_bytes()[148:]))

    def test_levels_are_counted_from_the_first_that_is_written(self):
        self.write_image("in.png", waves(64, 64))
        for options, facts in ("5", [64, 5]), ("1", [64, 1]), ("2 --level 3", [8, 2]), ("16", [64, 7]):
            self.convert("in.png", "a.ktx2", "--format", "bc1", "--max-levels", *options.split())
            self.assertEqual(self.facts("a.ktx2", "width", "levels"), facts)
        self.convert("a.ktx2", "b.ktx2", "--max-levels", 3)
        self.assertEqual(self.facts("b.ktx2", "levels"), [3])


class Channels(ShippingTest):
    def test_swizzles(self):
        r, g, b, a = np.moveaxis(NOISE, 2, 0)
        self.write_image("in.png", NOISE)
        for options, planes in [("--swizzle bgr1", (b, g, r, 255)), ("--swizzle aR0g", (a, 255 - r, 0, g)), ("--flip-green", (r, 255 - g, b, a)),
                                ("--flip-green --swizzle ggGA", (255 - g, 255 - g, g, 255 - a))]:
            self.assert_close(self.pixels("in.png", *options.split()), np.dstack(np.broadcast_arrays(*planes)))
        self.assert_close(self.pixels(self.write_image("rgb.png", NOISE[..., :3]), "--swizzle", "111g")[..., 3], g)
        for value in "rgb", "rgbaa", "xyzw", "":
            self.refused("convert", "in.png", "a.png", "--swizzle", value, saying=["--swizzle", "bgr1"])

    def test_deep_texels_and_blocks_are_swizzled_too(self):
        self.convert(self.write_deep_grey("in.png", [[1000]]), "a.dds", "--swizzle", "RRR1")
        self.assert_close(self.dds_texels("a.dds", "<u2", 1), 64535)
        self.assert_close(self.floats(self.write_floats("in.dds", np.array([[[0.25, 3, 0.5]]])), "--swizzle", "gR01"), [3, 0.75, 0, 1])
        self.convert(self.write_image("in.png", np.full((8, 8, 3), (40, 90, 200))), "in.dds", "--format", "bc5")
        self.assertEqual(self.convert("in.dds", "a.dds", "--flip-green"), "")
        self.assert_close(self.pixels("a.dds", "--level", 2), [40, 165, 0, 255])
        self.assertIn("more channels", self.convert("in.dds", "a.dds", "--swizzle", "rrrg"))
        self.assert_close(self.pixels("a.dds"), [40, 40, 40, 90])

    def test_alpha_as_data_weighs_nothing_and_hides_nothing(self):
        self.write_image("in.png", [[[255, 0, 0, 255], [0, 255, 0, 0], [9, 9, 200, 0], [9, 9, 200, 0]]])
        for options in "--level 1", "--resize 2x1":
            self.assert_close(self.pixels("in.png", "--alpha", "data", *options.split()), [[[188, 188, 0, 128], [9, 9, 200, 0]]], 1)
        self.refused("convert", "in.png", "a.png", "--alpha", "data", "--pad-edges", "on", saying=["--alpha data"])


class Normals(ShippingTest):
    NORMALS = as_bytes(bumps())

    def test_blue_is_rebuilt_however_x_and_y_are_stored(self):
        x, y, _ = np.moveaxis(self.NORMALS, 2, 0)
        for planes, output, name in [((x, y, 0, 255), "a.png", "rgb8"), ((x, y, 0, 255), "a.dds", "bc5"), ((x, y, 0, 255), "a.ktx2", "rg8"),
                                     ((255, y, 0, x), "a.dds", "bc3"), ((255, y, y, x), "a.png", "rgba8"), ((y, y, y, x), "a.dds", "bc3"),
                                     ((x, x, x, y), "a.ktx2", "astc4x4")]:
            with self.subTest(name):
                self.convert(self.write_image("in.png", np.dstack(np.broadcast_arrays(*planes))), output, "--format", name, "--usage", "data")
                self.assert_close(self.pixels(output, "--usage", "normal"), np.dstack([self.NORMALS, np.full_like(x, 255)]), 8)
                shown = self.frame("--shape", "quad", "--normal-map", output, "--normal-green", "up", "--view", "normals")
                self.write_image("plain.png", self.NORMALS)
                self.assert_close(shown, self.frame("--shape", "quad", "--normal-map", "plain.png", "--normal-green", "up", "--view", "normals"), 8)

    def test_a_height_in_alpha_is_no_x(self):
        source = np.dstack([self.NORMALS, waves(64, 64, 1)])
        self.convert(self.write_image("in.png", source), "a.dds", "--format", "bc3", "--usage", "normal")
        flagged = bytearray((self.dir / "a.dds").read_bytes())
        flagged[83] |= 0x80
        self.assert_close(self.pixels(self.write("a.dds", flagged), "--usage", "normal"), self.read_image("a.dds"), 1)

    def test_a_swizzle_can_make_dxt5nm_and_undo_it(self):
        self.write_image("in.png", self.NORMALS)
        self.convert("in.png", "a.dds", "--usage", "normal", "--swizzle", "1g0r")
        mip = self.pixels("in.png", "--usage", "normal", "--level", 2)
        self.assert_close(self.pixels("a.dds", "--level", 2)[..., [3, 1]], mip[..., :2])
        self.assert_close(self.pixels("a.dds", "--usage", "normal", "--swizzle", "ag01", "--level", 2, "--mip-filter", "box")[..., :2], mip[..., :2], 1)

    def test_roughness_takes_up_the_bumps_that_mips_lose(self):
        tilt = 0.4
        stripes = np.array([[np.sin(tilt), 0, np.cos(tilt)], [-np.sin(tilt), 0, np.cos(tilt)]])[np.indices((16, 16))[1] % 2]
        length = np.cos(tilt)
        wanted = 255 * (0.2**4 + 2 * (1 - length**2) / (length * (3 - length**2))) ** 0.25
        self.write_image("grey.png", np.full((16, 16), 51))
        self.write_image("orm.png", np.full((16, 16, 4), (200, 51, 90, 51)))
        for normals in stripes, np.tile(stripes, (2, 2, 1)):
            self.write_image("n.png", as_bytes(normals))
            for source, options, texel in [("grey.png", [], [wanted] * 3 + [255]), ("orm.png", [], [200, wanted, 90, 51]),
                                           ("orm.png", ["--roughness-channel", "a"], [200, 51, 90, wanted])]:
                self.convert(source, "a.dds", "--normal-map", "n.png", *options)
                self.assert_close(self.pixels("a.dds"), self.read_image(source))
                self.assert_close(self.pixels("a.dds", "--level", 2), texel, 2)
        self.refused("convert", "orm.png", "a.dds", "--normal-map", "lost.png", saying=["lost.png"])
        self.refused("convert", "orm.png", "a.dds", "--roughness-channel", "g", saying=["--normal-map"])


class Cubes(ShippingTest):
    def test_every_layout(self):
        cross = np.array([[0, 3, 0, 0], [2, 5, 1, 6], [0, 4, 0, 0]])
        for cells in cross, np.arange(1, 7)[None], np.arange(1, 7)[:, None]:
            self.convert(self.write_image("in.png", 40 * cells.repeat(8, 0).repeat(8, 1)), "a.dds", "--cube", "--resize", "4x4", "--format", "bc7")
            self.assertEqual(self.facts("a.dds", "faces", "width", "levels"), [6, 4, 3])
            self.assertEqual([self.pixels("a.dds", "--face", face)[1, 1, 0] for face in range(6)], [40, 80, 120, 160, 200, 240])
        self.assert_close(self.pixels("in.png", "--cube", "--face", 3)[..., 0], 160)
        self.refused("convert", self.write_image("in.png", waves(10, 10)), "a.dds", "--cube", saying=["10 x 10", "cross"])

    def test_a_panorama_keeps_its_light(self):
        sky = np.where(np.indices((16, 32, 3))[0] < 8, 20.0, 0.5)
        self.convert(self.write_floats("in.dds", sky), "a.ktx2", "--cube")
        self.assert_close(self.floats("a.ktx2", "--face", 2)[..., :3], 20)
        self.assert_close(self.floats("a.ktx2", "--face", 3)[..., :3], 0.5)


class Pack(ShippingTest):
    def setUp(self):
        super().setUp()
        self.write_image("rgba.png", NOISE)
        self.write_image("grey é.png", NOISE[..., 1])

    def packed(self, *options):
        self.assertEqual(self.mipwalk("pack", "out.png", *options).stderr, "")
        return self.read_image("out.png")

    def test_sources(self):
        _, g, b, a = np.moveaxis(NOISE, 2, 0)
        for options, planes in [(["--r", "grey é.png", "--g", "rgba.png:A", "--b", "0.2", "--a", "rgba.png:b"], (g, 255 - a, 51, b)),
                                (["--g", "grey é.png:R"], (0, 255 - g, 0, 255)), (["--r", "1", "--a", "grey é.png"], (255, 0, 0, g)),
                                (["--b", "rgba.png:1", "--a", "rgba.png"], (0, 0, 255, a))]:
            self.assert_close(self.packed(*options), np.dstack(np.broadcast_arrays(*planes)))

    def test_it_is_data_and_takes_the_options_of_convert(self):
        self.write_image("checker.png", np.indices((8, 8)).sum(0) % 2 * 255)
        self.mipwalk("pack", "a.dds", "--r", "checker.png", "--g", "1", "--a", "checker.png:R", "--preset", "desktop", "--max-levels", 2)
        self.assertEqual(self.facts("a.dds", "format", "color_space", "levels"), ["BC7", "linear", 2])
        self.assert_close(self.pixels("a.dds", "--level", 1), [127.5, 255, 0, 127.5], 0.5)

    def test_the_largest_and_the_deepest_decide(self):
        self.write_deep_grey("deep.png", [[1234]])
        self.assertIn("deep.png: enlarged", self.mipwalk("pack", "a.dds", "--r", "deep.png", "--b", "grey é.png").stderr)
        self.assert_close(self.dds_texels("a.dds", "<u2", 4)[..., [0, 2]], np.dstack([np.full((12, 20), 1234), NOISE[..., 1] * 257]))

    def test_a_colour_file_with_no_channel_gets_a_warning(self):
        self.assertIn("rgba.png:g", self.mipwalk("pack", "out.png", "--g", "rgba.png").stderr)
        self.assert_close(self.read_image("out.png")[..., 1], NOISE[..., 1])

    def test_one_channel_in_red_is_a_grey(self):
        self.write("red.ktx2", f.ktx2(1, 1, [bytes([77])], vulkan=9))
        self.assert_close(self.packed("--b", "red.ktx2"), [0, 0, 77, 255])

    def test_wrong_requests(self):
        for options, words in [("", "--r FILE"), ("--r 2", "--r:"), ("--a 2", "--a:"), ("--r lost.png", "lost.png"), ("--g rgba.png:x", '"x"'), ("--r 0.5", "--resize")]:
            self.refused("pack", "out.png", *options.split(), saying=[words])
        self.assertFalse((self.dir / "out.png").exists())
        self.assertEqual(self.packed("--r", "0.5", "--resize", "3x2").shape, (2, 3, 4))
