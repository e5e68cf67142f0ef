"""diff's figures, against their definitions."""

import json

import numpy as np

from support.program import to_linear
from support.shipping import ShippingTest, as_bytes, bumps, psnr, waves

FIRST = waves(75, 50, 4)
SECOND = np.clip(FIRST + np.random.default_rng(1).normal(0, [3, 6, 9, 20], FIRST.shape).round(), 0, 255)


def ssim(first, second):
    """As in the paper of Wang and others."""
    window = np.exp(-np.arange(-5, 6) ** 2 / (2 * 1.5**2))
    window = np.outer(window, window) / window.sum() ** 2

    def mean(plane):
        return (np.lib.stride_tricks.sliding_window_view(plane, (11, 11), (0, 1)) * window).sum((-1, -2))

    a, b, c1, c2 = mean(first), mean(second), (0.01 * 255) ** 2, (0.03 * 255) ** 2
    spreads, together = mean(first**2) - a**2 + mean(second**2) - b**2, mean(first * second) - a * b
    return np.mean((2 * a * b + c1) * (2 * together + c2) / ((a**2 + b**2 + c1) * (spreads + c2)))


class Diff(ShippingTest):
    def setUp(self):
        super().setUp()
        self.write_image("a.png", FIRST)
        self.write_image("b.tga", SECOND)

    def diff(self, *args):
        return json.loads(self.mipwalk("diff", *args, "--json").stdout)

    def test_figures(self):
        found = self.diff("a.png", "b.tga")
        errors = np.abs(FIRST - SECOND)
        self.assert_close([found[key] for key in ("psnr", "alpha_psnr", "max_error", "alpha_max_error")],
                          [psnr(FIRST[..., :3], SECOND[..., :3]), psnr(FIRST[..., 3], SECOND[..., 3]), errors[..., :3].max(), errors[..., 3].max()], 0.001)
        self.assert_close(found["ssim"], ssim(FIRST[..., :3], SECOND[..., :3]), 1e-4)
        self.assertNotIn("mean_degrees", found)
        self.assertIn(f"{found['psnr']:.2f}", self.mipwalk("diff", "a.png", "b.tga").stdout)

    def test_equal_files(self):
        found = self.diff("a.png", "a.png", "--min-psnr", 999)
        self.assertEqual([found[key] for key in ("psnr", "ssim", "max_error")], [None, 1, 0])

    def test_the_status_is_1_under_the_least_psnr(self):
        score = psnr(FIRST[..., :3], SECOND[..., :3])
        self.mipwalk("diff", "a.png", "b.tga", "--min-psnr", score - 0.01)
        self.assertIn("PSNR", self.mipwalk("diff", "a.png", "b.tga", "--min-psnr", score + 0.01, status=1).stdout)

    def test_each_level_is_compared_with_the_mip_that_the_source_would_get(self):
        for usage in "color", "data":
            self.convert("a.png", "a.ktx2", "--usage", usage)
            levels = self.diff("a.png", "a.ktx2")["levels"]
            self.assertEqual([(level["width"], level["max_error"]) for level in levels], [(75 >> n, 0) for n in range(7)])
        self.convert("b.tga", "b.dds", "--usage", "data")
        self.assert_close(self.diff("a.ktx2", "b.dds")["levels"][2]["psnr"],
                          psnr(self.pixels("a.ktx2", "--level", 2)[..., :3], self.pixels("b.dds", "--level", 2)[..., :3]), 0.001)

    def test_degrees_between_normals(self):
        first, second = bumps(), bumps(steepness=0.9)
        self.write_image("a.png", as_bytes(first))
        self.write_image("b.png", as_bytes(second))
        degrees = np.degrees(np.arccos(np.clip((first * second).sum(2), -1, 1)))
        self.convert("b.png", "b.dds", "--format", "rg8", "--usage", "normal")
        for other, channels in ("b.png", "rgb"), ("b.dds", "rg"):
            found = self.diff("a.png", other)
            self.assert_close([found["mean_degrees"], found["max_degrees"]], [degrees.mean(), degrees.max()], 0.5)
            self.assertEqual(found["channels"], channels)
        self.assert_close(found["psnr"], psnr(as_bytes(first)[..., :2], as_bytes(second)[..., :2]), 0.001)

    def test_floats_meet_srgb_on_its_curve_and_each_other_as_halves(self):
        self.write_image("rgb.png", FIRST[..., :3])
        self.assertLess(self.diff("rgb.png", self.write_floats("a.dds", to_linear(FIRST[..., :3])))["max_error"], 0.01)
        found = self.diff(self.write_floats("a.dds", np.full((4, 4, 3), 8.0)), self.write_floats("b.dds", np.full((4, 4, 3), 16.0)))
        self.assert_close([found["psnr"], found["max_error"]], [20 * np.log10(31743 / 1024), 1024], 0.001)

    def test_the_picture_shows_where_and_how_much(self):
        changed = FIRST.copy()
        changed[3, 5, 1] += 4
        changed[40, 70, 3] ^= 128
        self.diff("a.png", self.write_image("b.png", changed), "--output", "map.png")
        wanted = np.zeros((50, 75, 3))
        wanted[3, 5], wanted[40, 70] = (200, 40, 60), 255
        self.assert_close(self.read_image("map.png", "RGB"), wanted)

    def test_wrong_requests(self):
        self.write_image("small.png", FIRST[:9])
        for arguments, words in [("a.png", "two files"), ("a.png lost.png", "lost.png"), ("a.png small.png", "75 x 9"),
                                 ("a.png b.tga --output a.png", "replace an input"), ("a.png b.tga --output map.txt", ".png")]:
            self.refused("diff", *arguments.split(), saying=[words])
