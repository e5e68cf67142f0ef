"""`detile`, on any material and on a terrain's layer, live and baked."""

import json

import numpy as np

from support.program import ROOT, to_linear
from support.terrain import TerrainTest, clouds, flat, noise, normals_of, stone

TILES, SIDE = 8, 64
SIZE = (TILES * SIDE, TILES * SIDE)
ABOVE = {"camera": {"position": [0, 8, 0], "target": [0, 0, 0], "fov": 90}}


def correlation(pixels, down, across):
    apart = pixels - pixels.mean(axis=(0, 1))
    moved = apart[down:, across:]
    return (apart[:moved.shape[0], :moved.shape[1]] * moved).mean() / apart.var()


class DetileTest(TerrainTest):
    def quad(self, *options, size=SIZE, **material):
        """A texel to a pixel."""
        scene = {"camera": {"position": [0, 0, 0.5], "target": [0, 0, 0], "fov": 90},
                 "materials": {"m": {"tiling": TILES, **material}}, "objects": [{"shape": "quad", "material": "m"}]}
        return self.frame(scene, *options, size=size)

    def check(self, plain, detiled):
        for down, across in (0, SIDE), (SIDE, 0), (SIDE, SIDE):
            self.assertGreater(correlation(plain, down, across), 0.95)
            self.assertLess(abs(correlation(detiled, down, across)), 0.3)
        for measure in np.mean, np.std:
            self.assert_close(measure(detiled, axis=(0, 1)) / measure(plain, axis=(0, 1)), 1, 0.1)

    def samples(self):
        yield "soft", stone(1)
        yield "dark with sparks", np.clip(np.exp(3 + 0.8 * stone(5) / 32 - 0.8 * 130 / 32), 0, 255)
        yield "blots", 50 + 150 * (np.dstack([clouds(9, SIDE)] * 3) > 0)
        self.mipwalk("convert", ROOT / "assets/textures/rock.png", "small.png", "--resize", f"{SIDE}x{SIDE}")
        yield "rock", self.read_image("small.png", "RGB")

    def test_a_material_stops_repeating_and_keeps_its_mean_and_contrast(self):
        for name, pixels in self.samples():
            with self.subTest(name):
                texture = self.write_image("tile.png", pixels)
                self.check(self.quad(texture=texture), self.quad(texture=texture, detile=True))

    def test_a_layer_does_likewise_live_and_baked(self):
        for name, pixels in self.samples():
            with self.subTest(name):
                self.write_terrain([(pixels, 16 / TILES, {"detile": True})], [], scene=ABOVE)
                self.mipwalk("bake", "map.json", "baked.png", "--size", SIZE[0])
                plain, live = (self.frame("map.json", "--anisotropy", 1, *more, size=SIZE) for more in (["--detile", "off"], []))
                baked = self.read_image("baked.png", "RGB")
                self.check(plain, live)
                self.check(plain, baked)
                self.assertLess(np.abs(live - baked).mean(), 1)

    def test_no_cell_shows_a_seam_or_a_paler_border(self):
        detiled = to_linear(self.quad(texture=self.write_image("tile.png", stone(1)), detile=True))
        plain = to_linear(self.quad(texture="tile.png"))
        for axis in 0, 1:
            self.assertLess(np.abs(np.diff(detiled, axis=axis)).max(), 2 * np.abs(np.diff(plain, axis=axis)).max())
        # Sorted by how near they are to the middle of a cell, the pixels all have one contrast.
        v, u = (np.mgrid[:SIZE[0], :SIZE[1]] + 0.5) / SIDE * 1.7
        across, down = (u - v / 3**0.5) % 1, (v * 2 / 3**0.5) % 1
        nearness = np.max([abs(across + down - 1), np.minimum(across, 1 - down), np.minimum(down, 1 - across)], axis=0)
        for least, most in (0, 0.45), (0.45, 0.55), (0.55, 0.75), (0.75, 1):
            self.assertAlmostEqual(detiled[(nearness > least) & (nearness <= most)].std() / plain.std(), 1, delta=0.12)

    def test_mips_are_the_average_of_the_close_view(self):
        texture = self.write_image("tile.png", stone(1) / 2 + noise(2, SIDE, SIDE, 1) / 2)
        close = to_linear(self.quad(texture=texture, detile=True)).reshape(256, 2, 256, 2, 3).mean(axis=(1, 3))
        errors = np.abs(to_linear(self.quad(texture=texture, detile=True, size=(256, 256))) - close)
        self.assertLess(errors.mean(), 0.004)
        self.assertLess(errors.max(), 0.1)
        self.assert_close(to_linear(self.quad(texture=texture, detile=True, size=(4, 4))), close.mean(axis=(0, 1)), 0.01)

    def test_a_normal_map_moves_with_the_colour(self):
        heights = clouds(3, SIDE)
        normals = self.write_image("normals.png", normals_of(heights))
        material = {"texture": self.write_image("tile.png", 128 + 30 * heights), "normal_map": normals, "detile": True}
        shown = self.quad("--usage", "data", "--view", "r", **material)[..., 0]
        leaning = self.quad("--view", "normals", **material)
        down, right = np.gradient(shown.astype(float))
        self.assertLess(np.corrcoef(right.ravel(), leaning[..., 0].ravel())[0, 1], -0.85)
        self.assertGreater(np.corrcoef(down.ravel(), leaning[..., 1].ravel())[0, 1], 0.85)
        self.assert_close(leaning[..., :2].std() / self.quad("--view", "normals", normal_map=normals)[..., :2].std(), 1, 0.1)

    def test_a_plain_image_stays_plain_in_any_format(self):
        self.write_image("tile.png", np.full((8, 8, 3), (198, 101, 49)))
        for name, *options in [("a.png",), ("b.dds", "--format", "bc1", "--max-levels", 1), ("c.ktx2", "--format", "rgba16"),
                               ("d.exr",), ("e.dds", "--format", "bc4")]:
            with self.subTest(name):
                self.mipwalk("convert", "tile.png", name, *options)
                self.assert_close(self.quad(texture=name, detile=True, size=(64, 64)), self.quad(texture=name, size=(64, 64)), 1)

    def test_it_can_be_compared_on_a_floor_and_overrules_a_clamp(self):
        self.write_image("tile.png", stone(1))
        floor = ["tile.png", "--shape", "floor"]
        both = self.frame(*floor, "--compare", "detile=off,on", size=(400, 200))
        self.assert_close(both[:150, :190], self.frame(*floor, size=(400, 200))[:150, :190])
        self.assert_close(both[:150, 210:], self.frame(*floor, "--detile", "on", size=(400, 200))[:150, 210:])
        self.assertGreater(np.abs(both - self.frame(*floor, size=(400, 200)))[100:150, 210:].mean(), 10)
        self.assert_close(self.quad(texture="tile.png", detile=True, wrap="clamp"), self.quad(texture="tile.png", detile=True))

    def test_explain_names_the_texel_that_is_shown(self):
        shown = self.quad(texture=self.write_image("tile.png", stone(1)), detile=True, filter="nearest")
        x, y = round(4.5 / 1.7 * SIDE), round(3 * 3**0.5 / 2 / 1.7 * SIDE)  # the middle of a cell
        report = self.mipwalk("scene.json", "--resolution", f"{SIZE[0]}x{SIZE[1]}", "--explain", f"{x},{y}").stdout
        self.assert_close(json.loads(report)["value"][:3], shown[y, x], 1)

    def test_a_layers_own_key_wins_over_the_material_and_an_option_over_both(self):
        def drawn(layer, material, *options):
            self.write_terrain([(flat(0, 0, 0), 4), (stone(1), 2, layer)], [flat(0, 255, 0)], material="land",
                               scene={**ABOVE, "materials": {"land": material}})
            return self.frame("map.json", *options)

        plain, detiled = drawn({}, {}), drawn({"detile": True}, {})
        self.assertGreater(np.abs(plain - detiled).mean(), 10)
        self.assert_close(drawn({}, {"detile": True}), detiled)
        self.assert_close(drawn({"detile": False}, {"detile": True}), plain, 1)
        self.assert_close(drawn({"detile": False}, {}, "--detile", "on"), detiled)
