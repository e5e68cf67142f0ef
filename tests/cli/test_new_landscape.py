"""`--new-terrain` with `--heightmap`, `--auto-paint` and texture sets."""

import json

import numpy as np
from PIL import Image

from support.terrain import TerrainTest, flat

GRASS, ROCK, SNOW = (0, 200, 0), (200, 0, 0), (255, 255, 255)


def mesa(side):
    """From 0 to 1, with its slope in degrees at 64 x 8 metres: half a cosine wave from 8 to 20 metres out."""
    radius = np.hypot(*(np.mgrid[:side, :side] / (side - 1) - 0.5)) * 64
    turn = np.clip((radius - 8) / 12, 0, 1) * np.pi
    return (1 + np.cos(turn)) / 2, np.degrees(np.arctan(8 * np.sin(turn) * np.pi / 24))


class LandscapeTest(TerrainTest):
    def setUp(self):
        super().setUp()
        Image.fromarray(np.round(mesa(257)[0] * 65535).astype(np.uint16)).save(self.dir / "h.png")
        self.images = [self.write_image(f"{name}.png", flat(*color)) for name, color in
                       [("grass", GRASS), ("rock", ROCK), ("snow", SNOW)]]

    def create(self, *args, name="map.json"):
        self.warnings = self.mipwalk("--new-terrain", name, *args).stderr
        return json.loads((self.dir / name).read_text())["terrain"]

    def test_one_command_puts_rock_on_the_slopes_and_snow_on_top(self):
        Image.fromarray(np.round(mesa(513)[0] * 255).astype(np.uint8)).save(self.dir / "h8.png")
        heights, slopes = mesa(512)
        for heightmap in "h.png", "h8.png":
            with self.subTest(heightmap):
                terrain = self.create("--heightmap", heightmap, "--auto-paint", *self.images, name=f"{heightmap}.json")
                self.assertEqual((terrain["size"], terrain["height"], self.warnings), ([64, 64], 8, ""))
                steep, snowline = terrain["layers"][1]["slope"][0], terrain["layers"][2]["altitude"][0]
                weights = self.read_image(terrain["splat"][0], "RGB")
                is_low = heights * 8 < snowline - 0.5
                self.assert_close(weights[(slopes > steep + 10) & is_low], (0, 255, 0), 1)
                self.assert_close(weights[(slopes < steep - 11) & is_low], (255, 0, 0), 1)
                self.assert_close(weights[heights > 0.98], (0, 0, 255), 1)
                self.assertGreater(((slopes > steep + 10) & is_low).mean(), 0.02)

    def test_the_first_frame_shows_all_of_it_lit(self):
        frame = self.frame("--new-terrain", "map.json", "--heightmap", "h.png", "--auto-paint", *self.images, size=(320, 180))
        is_land = (frame != frame[0, 0]).any(axis=2)
        self.assertFalse(is_land[[0, -1]].any() or is_land[:, [0, -1]].any())
        self.assertGreater(is_land.mean(), 0.25)
        reds = frame[(frame[..., 1] < 5) & is_land][:, 0]
        self.assertGreater(reds.max() - reds.min(), 80)

    def test_without_auto_paint_the_first_layer_shows(self):
        terrain = self.create("--heightmap", "h.png", "--detile", "off", *self.images)
        self.assertEqual(terrain["layers"][1], {"texture": "rock.png", "tile_size": 4, "triplanar": True})
        self.assert_close(self.read_image("map-splat0.png", "RGB"), (255, 0, 0))

    def test_a_sets_folder_gives_its_normal_and_height_maps(self):
        for folder, names in [("Felsen ä", ["Rock030_1K_Color.PNG", "Rock030_1K_NormalDX.png", "Rock030_1K_Displacement.png",
                                            "Rock030_1K_Roughness.png", "Rock030_PREVIEW.png"]),
                              ("paving", ["albedo.png"])]:
            (self.dir / folder).mkdir()
            for name in names:
                self.write_image(f"{folder}/{name}", flat(128, 128, 255))
        rock, grass, paving = self.create("--heightmap", "h.png", "--auto-paint", "Felsen ä/", "grass.png", "paving")["layers"]
        self.assertEqual([rock[key] for key in ("texture", "normal_map", "normal_green", "height_map")],
                         ["Felsen ä/Rock030_1K_Color.PNG", "Felsen ä/Rock030_1K_NormalDX.png", "down",
                          "Felsen ä/Rock030_1K_Displacement.png"])
        self.assertEqual(grass["slope"], [0, rock["slope"][0]])
        self.assertEqual(paving, {"texture": "paving/albedo.png", "tile_size": 4, "triplanar": True})
        self.assertRegex(self.warnings, r"^[^\n]*leaves out Rock030_1K_Roughness.png\n$")
        self.frame("map.json")

    def test_what_would_surprise_gets_a_warning(self):
        Image.fromarray((mesa(33)[0] * 900 + 300).astype(np.float32)).save(self.dir / "metres.tif")
        for number, (options, words) in enumerate([(["--heightmap", "metres.tif", "--auto-paint"], "from 300 to 1200"),
                                                   (["--heightmap", "grass.png", "--auto-paint"], "flat"),
                                                   (["--height-map", "h.png"], "--heightmap for the shape")]):
            self.create(*options, *self.images, name=f"{number}.json")
            self.assertIn(words, self.warnings)

    def test_a_refusal_leaves_nothing(self):
        (self.dir / "maps").mkdir()
        (self.dir / "empty").mkdir()
        self.write_image("maps/rock_normal.png", flat(128, 128, 255))
        before = self.files()
        for *args, words in [("--heightmap", "h.png", "grass.png", "--new-terrain"), ("--auto-paint", "grass.png", "Ctrl+P"),
                             ("--new-terrain", "map.json", "--auto-paint", "grass.png", "--heightmap"),
                             ("--new-terrain", "map.json", "--heightmap", "lost.png", "grass.png", "lost.png"),
                             ("--new-terrain", "map.json", "--heightmap", "h.png", "grass.png", "--output", "h.png", "h.png"),
                             ("--new-terrain", "map.json", "maps", "base colour"), ("--new-terrain", "map.json", "empty", "empty")]:
            with self.subTest(args):
                self.refused(*args, saying=[words])
        self.assertEqual(self.files(), before)
