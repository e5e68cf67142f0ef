"""Triplanar layers, and layers with normal and height maps, against formulas."""

import numpy as np

from support.program import to_srgb
from support.terrain import TerrainTest, as_heightmap, clouds, flat, normals_of, stone

ABOVE = {"camera": {"position": [0, 8, 0], "target": [0, 0, 0], "fov": 90}}
RED, BLUE = flat(255, 0, 0), flat(0, 0, 255)
HALVES = [flat(128, 128, 0)]


def unit(*vector):
    return np.array(vector) / np.linalg.norm(vector)


class LayerTest(TerrainTest):
    def from_afar(self, direction, *options):
        """Four metres square, round the origin, at 32 pixels a metre and almost with no perspective."""
        position = ",".join(str(200 * part) for part in direction)
        return self.frame("map.json", "--camera-position", position, "--camera-target", "0,0,0", *options, size=(128, 128))

    def write_cliff(self, layer, rise):
        lens = {"camera": {"fov": float(np.degrees(2 * np.arctan(2 / 200)))}}
        self.write_terrain([layer], [], heights=as_heightmap(lambda x, z: rise[0] * x + rise[1] * z), height=1, scene=lens)

    def test_a_triplanar_layer_stands_upright_and_unstretched_on_a_cliff(self):
        pixels = stone(1, 128)
        expected = np.roll(pixels, (64, 64), (0, 1))  # the origin is at a tile's corner
        for rise, side, picture in [((0, -5), (0, 0, 1), expected), ((5, 0), (-1, 0, 0), expected),
                                    ((0, 5), (0, 0, -1), expected[:, ::-1])]:
            with self.subTest(side):
                self.write_cliff((pixels, 4, {"triplanar": True}), rise)
                self.assertLess(np.abs(self.from_afar(side) - picture).mean(), 1.5)
        self.write_cliff((pixels, 4), (0, -5))
        smeared = self.from_afar((0, 0, 1))
        self.assertLess(np.abs(np.diff(smeared, axis=0)).mean(), 0.4 * np.abs(np.diff(expected, axis=0)).mean())

    def test_triplanar_changes_nothing_on_gentle_ground_and_keeps_the_contrast_between(self):
        frames = {}
        for name, rise in ("gentle", (0.3, -0.4)), ("between", (1, -1)):
            for triplanar in False, True:
                self.write_cliff((stone(1), 1, {"triplanar": triplanar}), rise)
                frames[name, triplanar] = self.from_afar(unit(-rise[0], 1, -rise[1]))
        self.assert_close(frames["gentle", True], frames["gentle", False], 1)
        self.assert_close(frames["between", True].std() / frames["between", False].std(), 1, 0.15)

    def test_a_normal_map_leans_towards_the_right_and_top_of_its_image(self):
        leaning = flat(*np.round(127.5 + 127.5 * unit(0.3, 0.4, 0.866)))
        for rise, side, right, top in [((0, 0), (0, 1, 0.01), (1, 0, 0), (0, 0, -1)), ((0, -50), (0, 0, 1), (1, 0, 0), (0, 1, 0)),
                                       ((50, 0), (-1, 0, 0), (0, 0, 1), (0, 1, 0))]:
            for green, sign in ("up", 1), ("down", -1):
                with self.subTest(side=side, green=green):
                    self.write_cliff((RED, 4, {"triplanar": True, "normal_map": leaning, "normal_green": green}), rise)
                    normal = 0.3 * np.array(right) + 0.4 * sign * np.array(top) + 0.866 * unit(-rise[0], 1, -rise[1])
                    self.assert_close(self.from_afar(side, "--view", "normals"), 127.5 + 127.5 * normal, 3)

    def test_bumps_light_the_terrain_and_follow_the_paint(self):
        leaning = flat(*np.round(127.5 + 127.5 * unit(0.6, 0, 0.8)))
        splat = np.repeat([[(255, 0, 0), (0, 255, 0)]], 8, axis=1)
        self.write_terrain([(RED, 4), (RED, 4, {"normal_map": leaning})], [splat], scene=ABOVE)
        for strength, facing in (1, 0.8), (0, 1), (2, 0.8 / np.hypot(0.8, 1.2)):
            frame = self.frame("map.json", "--light-direction", "0,1,0", "--bump-strength", strength)[..., 0]
            self.assert_close(frame[:, :28], 255, 1)
            self.assert_close(frame[:, 36:], to_srgb(0.15 + 0.85 * facing), 2)

    def test_the_green_of_a_normal_map_can_be_found_from_its_content(self):
        up = normals_of(3 * clouds(1, 64))
        frames = []
        for pixels, green in (up, "up"), (up * (1, -1, 1) + (0, 255, 0), "auto"), (up, "auto"):
            self.write_terrain([(RED, 16, {"normal_map": pixels, "normal_green": green})], [], scene=ABOVE)
            frames.append(self.frame("map.json", "--view", "normals"))
        self.assert_close(frames[1:], frames[0], 1)

    def test_sand_fills_the_cracks_in_rock(self):
        cracks = np.repeat([[40, 220]], 8, axis=1)
        self.write_terrain([(RED, 4), (BLUE, 16, {"height_map": cracks})], HALVES, scene=ABOVE)
        self.mipwalk("bake", "map.json", "baked.png", "--size", 64)
        for picture in self.frame("map.json"), self.read_image("baked.png", "RGB"):
            self.assert_close(picture[:, 4:28], (255, 0, 0), 1)
            self.assert_close(picture[:, 36:60], (0, 0, 255), 1)

    def test_more_paint_covers_more_and_none_covers_nothing(self):
        ramp = np.linspace(0, 255, 64)[None].repeat(2, axis=0)
        shares = []
        for sand in 0, 64, 128, 192, 255:
            self.write_terrain([(RED, 4), (BLUE, 16, {"height_map": ramp})], [flat(sand, 255 - sand, 0)], scene=ABOVE)
            frame = self.frame("map.json")
            shares.append((frame[..., 0] > frame[..., 2]).mean())
        # An edge lies where 32 (h - 1/2) = 4 log2(sand / rock).
        self.assert_close(shares, [0, 0.3, 0.5, 0.7, 1], 0.03)

    def test_layers_without_heights_blend_as_painted_beside_one_that_has_them(self):
        self.write_terrain([(RED, 4), (BLUE, 4), (RED, 4, {"height_map": flat(9, 9, 9)})], [flat(51, 204, 0)], scene=ABOVE)
        self.assert_close(self.frame("map.json"), to_srgb((0.2, 0, 0.8)), 1)

    def test_from_afar_a_blend_by_height_keeps_its_shares(self):
        heights = (150 + 40 * clouds(1, 64, 12)).clip(0, 255)
        self.write_terrain([(RED, 4), (BLUE, 4, {"height_map": heights})], HALVES, scene=ABOVE)
        covered = (heights > 127.5).mean()
        self.assert_close(self.frame("map.json", size=(8, 8)), to_srgb((1 - covered, 0, covered)), 12)

    def test_layers_of_many_sizes_and_formats_each_keep_their_own_image(self):
        colors = [(200, 30 * i, 240 - 30 * i) for i in range(8)]
        layers = [(np.full((4 << i % 3, 8, 3), color), 4, {"height_map": np.full((2 + i % 2, 2), 128)}) for i, color in enumerate(colors)]
        weights = np.repeat(np.eye(8)[None] * 255, 8, axis=1)
        self.write_terrain(layers, [weights[..., :4], weights[..., 4:]], scene=ABOVE)
        for name, kind in ("layer1.png", "bc7"), ("layer3.png", "rgba16"), ("layer4.png", "bc7"):
            self.mipwalk("convert", name, "made.ktx2", "--format", kind)
            (self.dir / "made.ktx2").replace(self.dir / name)
        self.assert_close(self.frame("map.json")[32, 4::8], colors, 2)

    def test_an_option_that_does_nothing_to_a_terrain_says_so(self):
        self.write_terrain([(RED, 4)], [])
        for *option, words in [("--tiling", 2, "tile_size"), ("--texture", "layer0.png", "no effect"), ("--uv-scroll", "1,0", "no effect"),
                               ("--height-map", "layer0.png", "--heightmap"), ("--bump-strength", 2, "no normal map"),
                               ("--compare", "pad_edges=on,off", "--pad-edges"), ("--usage", "data", "--usage")]:
            with self.subTest(option):
                self.assertIn(words, self.mipwalk("map.json", *option, "--resolution", "8x8", "--output", "frame.png").stderr)
        heeded = ["--filter", "nearest", "--detile", "on", "--lit", "on", "--color", "#808080"]
        self.assertEqual(self.mipwalk("map.json", *heeded, "--resolution", "8x8", "--output", "frame.png").stderr, "")
