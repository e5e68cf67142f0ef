"""The live terrain, against the formula that bakes are held to, and `--new-terrain`."""

import json
import resource

import numpy as np

from support.program import QUOTE
from support.terrain import TerrainTest, expected_bake, flat, noise, obey_permissions, waves

# Straight down on 16 x 16 metres, which fill the frame.
ABOVE = {"camera": {"position": [0, 8, 0], "target": [0, 0, 0], "fov": 90}}


class LiveTest(TerrainTest):
    def check(self, layers, splats, **keys):
        scene = self.write_terrain(layers, splats, scene=ABOVE, **keys)
        # Magnified and without anisotropy, sampling is plain bilinear on any GPU.
        frame = self.frame(scene, "--anisotropy", 1, size=(128, 128))
        self.assert_close(frame, expected_bake(layers, splats, (16, 16), (128, 128)), 3)

    def test_eight_layers_in_chunks(self):
        layers = [(waves(i, 8 + i), 2 + 0.7 * i) for i in range(8)]
        self.check(layers, [noise(1, 6, 6, 3), noise(2, 9, 4, 4)], chunks=[3, 2])

    def test_channels_with_no_layer_weigh_nothing(self):
        self.check([(waves(1, 8), 4), (waves(2, 8), 3)], [noise(1, 6, 6, 4)])

    def test_layers_with_no_splat_map_weigh_nothing(self):
        self.check([(waves(i, 8), 4) for i in range(6)], [noise(1, 6, 6, 4)])

    def test_no_weight_shows_layer_0(self):
        self.check([(waves(1, 8), 4), (waves(2, 8), 3)], [flat(0, 0, 0)])

    def test_alpha_hides_neither_a_weight_nor_a_layer(self):
        clear = np.dstack([waves(2, 8), np.zeros((8, 8))])
        self.check([(waves(1, 8), 4), (clear, 3)], [flat(50, 200, 0, 0)])

    def test_a_light_maps_alpha_means_nothing_live_or_baked(self):
        # Baked light often has black under alpha 0. The larger map is seen through its mips.
        for side in 128, 512:
            light = np.full((side, side, 4), 255)
            light[:, :side // 2] = 0
            light[::2, side // 2:] = 0
            land = {"materials": {"land": {"light_map": self.write_image("light.png", light)}}}
            scene = self.write_terrain([(flat(255, 255, 255), 4)], [flat(255, 0, 0)], scene={**ABOVE, **land},
                                       material="land")
            self.mipwalk("bake", scene, "baked.png", "--size", 128)
            live = self.frame(scene, size=(128, 128))
            self.assert_close(live[:, :60], 0)
            self.assert_close(live, self.read_image("baked.png", "RGB"), 3)

    def test_anisotropy_is_16_by_default(self):
        scene = self.write_terrain([(noise(1, 64, 64, 3), 2)], [])
        low = [scene, "--camera-position", "0,1,8", "--camera-target", "0,0,0"]
        self.assert_close(self.frame(*low), self.frame(*low, "--anisotropy", 16))
        self.assertTrue((self.frame(*low) != self.frame(*low, "--anisotropy", 1)).any())

    def test_a_heightmap_of_8_or_16_bits_lifts_the_ground(self):
        for heights in [np.full((3, 3), 51, np.uint8), np.full((3, 3), 13107, np.uint16)]:
            scene = self.write_terrain([(flat(255, 255, 255), 4)], [flat(255, 0, 0)], (8, 8),
                                       heights, ABOVE, height=10)
            # A fifth of 10 m up, the ground is 6 m away, where the frame is 12 m wide.
            white = (self.frame(scene, size=(60, 60)) > 250).all(axis=2)
            self.assertEqual(white.sum(), 40 * 40)


class NewTerrainTest(TerrainTest):
    def setUp(self):
        super().setUp()
        (self.dir / "maps").mkdir()
        self.images = [self.write_image(f"sól {QUOTE}{i}{QUOTE}.png", flat(200, 30 * i, 0)) for i in range(5)]

    def test_a_new_map_shows_its_first_layer_from_wherever_it_is_opened(self):
        frame = self.frame("--new-terrain", "maps/isle.json", *self.images)
        self.assert_close(frame[32, 32], (200, 0, 0), 1)
        terrain = json.loads((self.dir / "maps/isle.json").read_text())["terrain"]
        self.assertEqual([layer["texture"] for layer in terrain["layers"]],
                         ["../" + name for name in self.images])
        self.assertEqual(terrain["splat"], ["isle-splat0.png", "isle-splat1.png"])
        self.assert_close(self.read_image("maps/isle-splat0.png"), (255, 0, 0, 0))
        self.assert_close(self.read_image("maps/isle-splat1.png", "RGB"), 0)

    def refuses(self, *args, saying, **options):
        before = self.files()
        self.refused("--new-terrain", *args, "--output", "frame.png", saying=[saying], **options)
        self.assertEqual(self.files(), before)

    def test_nothing_is_overwritten(self):
        for name in ["map.json", "map-splat1.png"]:
            (self.dir / name).write_text("mine")
            self.refuses("map.json", *self.images, saying=f"{name}: already exists")
            (self.dir / name).unlink()

    def test_a_failure_leaves_nothing(self):
        self.refuses("map.json", saying="1 to 8")
        self.refuses("map.json", *self.images * 2, saying="1 to 8")
        self.refuses("map.json", "missing.png", saying="missing.png")
        self.refuses(*self.images, saying=".json")
        self.refuses("none/map.json", *self.images, saying="folder")
        self.refuses("map.json", *self.images, saying="too large",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)))
        self.dir.chmod(0o555)
        self.addCleanup(self.dir.chmod, 0o755)
        self.refuses("map.json", *self.images, saying="Permission denied", preexec_fn=obey_permissions)
