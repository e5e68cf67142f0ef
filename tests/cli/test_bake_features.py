"""The bake against the live terrain with each feature on, and its normals, shadows and occlusion against formulas."""

import numpy as np

from support.program import to_linear, to_srgb
from support.terrain import TerrainTest, as_heightmap, clouds, flat, noise, normals_of, stone

SPLAT = noise(1, 7, 7, 3) ** 3 >> 16
GREY = [(flat(200, 200, 200), 4)]


def hills(x, z):
    """Up to 65 degrees."""
    return 2.2 * np.sin(0.9 * x + 1) * np.cos(0.7 * z) + 0.1 * z


def features(index):
    relief = clouds(20 + index, 64)
    return {"detile": True, "triplanar": True, "normal_map": normals_of(1.5 * relief), "height_map": (128 + 35 * relief).clip(0, 255)}


class ParityTest(TerrainTest):
    def write(self, *keys, scene=None):
        layers = [(stone(3 * i), tile, {key: features(i)[key] for key in keys}) for i, tile in enumerate([4, 5.3, 3.1])]
        self.write_terrain(layers, [SPLAT], heights=as_heightmap(hills), height=1, chunks=2, scene=scene)

    def test_each_feature_alone_and_all_together(self):
        for keys in [[key] for key in features(0)] + [list(features(0))]:
            with self.subTest(keys):
                self.write(*keys)
                self.assertLess(max(self.verify("map.glb", 700)), 2)

    def test_an_image_and_its_normal_map(self):
        self.write(*features(0))
        self.assertLess(max(self.verify("color.png", 1400) + self.verify("normals.ktx2", 1400, "--map", "normal")), 2)
        self.assertIn("--map normal", self.mipwalk("bake", "map.json", "color.png", "--size", 512).stderr)

    def test_layers_that_lie_plainly_beside_those_that_do_not(self):
        self.write_terrain([(stone(1), 4), (stone(5), 3, features(0)), (stone(9), 5, {"height_map": features(1)["height_map"]})],
                           [SPLAT], heights=as_heightmap(hills), height=1, scene={"shading": "pbr"})
        self.assertLess(max(self.verify("map.glb", 1100)), 2)

    def test_a_shaded_bake_lit_or_not(self):
        for keys in [], ["normal_map"]:
            self.write(*keys, scene={"light": {"direction": [1, 0.5, 0.3]}})
            self.assertLess(max(self.verify("map.glb", 700, "--shade")), 2)

    def test_a_simplified_mesh_keeps_the_light_of_the_whole_one(self):
        def rough(x, z):
            return 0.03 * np.sin(4 * x) * np.sin(5 * z) + 0.1 * x

        self.write_terrain(GREY, [], heights=as_heightmap(rough, 129), height=1, material="land",
                           scene={"materials": {"land": {"lit": True}}, "light": {"direction": [1, 0.5, 0.3]}})
        self.mipwalk("bake", "map.json", "map.glb", "--size", 256, "--max-error", 0.1)
        view = ["--camera-position", "0,12,0.01", "--camera-target", "0,0,0", "--light-direction", "1,0.5,0.3"]
        live = self.frame("map.json", *view, size=(128, 128))
        self.assertGreater(live.std(), 5)
        self.assertLess(np.abs(self.frame("map.glb", *view, size=(128, 128)) - live).mean(), 1)


class MapTest(TerrainTest):
    def baked(self, formula, *options, sun=(1, 1, 0), lit=False):
        scene = {"light": {"direction": sun}, "materials": {"land": {"lit": lit}}}
        self.write_terrain(GREY, [], heights=as_heightmap(formula, 129), height=1, scene=scene, material="land")
        self.mipwalk("bake", "map.json", "out.png", "--size", 128, *options)
        return self.read_image("out.png", "RGB")

    def test_normals_have_red_along_x_and_green_towards_the_top(self):
        normal = np.array([-0.5, 0.25, 1]) / np.linalg.norm([0.5, 0.25, 1])
        self.assert_close(self.baked(lambda x, z: 0.5 * x + 0.25 * z, "--map", "normal"), 127.5 + 127.5 * normal, 1)
        self.mipwalk("bake", "map.json", "out.ktx2", "--size", 8, "--map", "normal")
        self.assertIn('"linear"', self.mipwalk("info", "out.ktx2", "--json").stdout)

    def test_a_wall_casts_a_shadow_as_long_as_the_sun_says(self):
        for sun, turned in ((1, 0.5, 0), False), ((0, 0.5, 1), True):
            shadow = self.baked(lambda x, z, turned=turned: 2.0 * ((z if turned else x) >= 0), "--map", "shadow", sun=sun)[..., 0]
            shadow = shadow.T if turned else shadow
            # Two metres high, it shades four: columns 32 to 64.
            self.assert_close(shadow[:, :29], 255)
            self.assert_close(shadow[:, 35:63], 0)
            self.assert_close(shadow[:, 66:], 255)

    def test_the_sun_overhead_or_under_the_horizon(self):
        self.assert_close(self.baked(hills, "--map", "shadow", sun=(0, 1, 0)), 255)
        self.assert_close(self.baked(lambda x, z: 0, "--map", "shadow", sun=(1, -0.2, 0)), 0)

    def test_a_plane_is_open_and_a_pit_sees_the_squared_cosine_of_its_rim(self):
        self.assert_close(self.baked(lambda x, z: x - 0.3 * z, "--map", "occlusion"), 255, 1)
        pit = self.baked(lambda x, z: np.clip(np.hypot(x, z) - 0.5, 0, None), "--map", "occlusion")
        self.assert_close(pit[63:65, 63:65], 255 * np.cos(np.arctan(7.5 / 8)) ** 2, 6)

    def test_light_is_what_simple_shading_lacks_and_shade_multiplies_it_in(self):
        def wall(x, z):
            return 1.0 * (x >= 6)

        sunny = 0.15 + 0.85 * np.sin(np.arctan(0.125))
        for lit, scale in (False, 1), (True, sunny):
            light = self.baked(wall, "--map", "light", sun=(1, 0.125, 0), lit=lit)
            self.assert_close(light[64, 8], to_srgb(sunny / scale), 2)
            self.assert_close(light[64, 64], to_srgb(0.15 / scale), 3)
            shaded = self.baked(wall, "--shade", sun=(1, 0.125, 0), lit=lit)
            self.assert_close(shaded[:, :100], to_srgb(to_linear(light[:, :100]) * to_linear(200)), 2)

    def test_shade_is_refused_over_a_light_map(self):
        self.write_terrain(GREY, [], material="land", scene={"materials": {"land": {"light_map": "layer0.png"}}})
        self.refused("bake", "map.json", "out.png", "--shade", saying=["light_map"])
