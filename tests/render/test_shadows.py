"""Shadows from the directional light, against where the geometry says that they lie."""

import numpy as np

from support.drawing import DrawingTest, quad
from support.program import to_srgb

SIDE = 64
SLANT = {"direction": [1, 0, 1]}
LIT, SHADED = to_srgb(0.15 + 0.85 * np.sqrt(0.5)), to_srgb(0.15)
X, Y = np.meshgrid(*[(np.arange(SIDE) + 0.5) / SIDE * 2 - 1] * 2)
Y = -Y


class Shadows(DrawingTest):
    def wall(self, caster, *options, wall=None, shape="quad", **scene):
        """The caster is behind the camera, and its shadow covers x from -0.5 to 0 and y from 0 to 0.5."""
        objects = [quad("wall"), {**quad("caster", 1.75, 0.25, 2, [0.5, 0.5, 0.001]), "shape": shape}]
        materials = {"wall": wall or {"lit": True}, "caster": caster}
        return self.draw(materials, objects, *options, **{"light": SLANT, "shadows": True, **scene})[..., 1]

    def assert_shadow(self, frame, left=-0.5, shaded=SHADED, lit=LIT):
        self.assert_close(frame, np.where((X > left) & (X < 0) & (Y > 0) & (Y < 0.5), shaded, lit), 2)

    def test_it_lies_where_the_light_is_blocked_with_any_culling(self):
        for shape, culling in ("quad", "cpu"), ("cube", "gpu"), ("cube", "off"):
            with self.subTest(shape=shape, culling=culling):
                self.assert_shadow(self.wall({}, "--culling", culling, shape=shape))

    def test_it_is_off_by_default_and_the_option_wins(self):
        self.assert_close(self.draw({"wall": {"lit": True}}, [quad("wall"), quad("wall", 2, z=2)], light=SLANT), LIT, 1)
        self.assert_close(self.wall({}, "--shadows", "off"), LIT, 1)
        self.assert_shadow(self.wall({}, "--shadows", "on", shadows=False))

    def test_a_face_that_is_culled_still_casts(self):
        self.assert_shadow(self.wall({"cull": "front"}))

    def test_holes_and_glass_let_the_light_through(self):
        half = self.write_image("half.png", [[(255, 255, 255, 0), (255, 255, 255, 255)]])
        for blend in "cutout", "coverage", "alpha":
            with self.subTest(blend):
                self.assert_shadow(self.wall({"texture": half, "filter": "nearest", "blend": blend}), left=-0.25)
        for caster in {"color": "#ffffff40"}, {"blend": "additive"}, {"stencil": {"ref": 1, "compare": "equal"}}:
            with self.subTest(caster):
                self.assert_close(self.wall(caster), LIT, 1)

    def test_pbr_loses_the_light_and_keeps_the_sky(self):
        wall = {"shading": "pbr", "color": "#808080", "roughness": 1}
        sky_alone = self.wall({}, "--light-intensity", 0, wall=wall)
        both = self.wall({}, "--shadows", "off", wall=wall)
        self.assertGreater((both - sky_alone).min(), 20)
        self.assert_shadow(self.wall({}, wall=wall), shaded=sky_alone, lit=both)

    def test_shadows_switch_on_a_light_that_has_no_direction(self):
        scene = {"it": {"shading": "pbr"}}, [quad("it")]
        self.assert_close(self.draw(*scene, shadows=True), self.draw(*scene, "--light-intensity", 3), 1)

    def test_no_surface_shades_itself(self):
        for shape in "sphere", "cube", "cylinder":
            for size in 0.001, 1, 1000:
                with self.subTest(shape=shape, size=size):
                    scene = {"materials": {"it": {"lit": True}}, "light": {"direction": [1, 0.3, 0.2]},
                             "objects": [{"shape": shape, "material": "it", "scale": size, "rotation": [20, 30, 0]}]}
                    self.assert_close(self.frame(scene, "--shadows", "on", size=(200, 200)), self.frame(scene, size=(200, 200)), 3)

    def test_a_vast_floor_takes_a_sharp_shadow_of_a_moving_thing(self):
        objects = [{"shape": "plane", "material": "it", "scale": 5000},
                   {"shape": "cube", "material": "it", "position": [0.25, 2, 0.25], "scale": 0.5, "orbit": {"speed": 90}}]
        frame = self.draw({"it": {"lit": True}}, objects, "--time", 2, shadows=True, light={"direction": [0, 1, 0]},
                          camera={"position": [0, 1, 0], "target": [0, 0, 0], "fov": 90})
        self.assert_shadow(frame[..., 1], lit=255)

    def test_a_mirror_shows_it(self):
        objects = [quad("mirror"), quad("wall", z=3, size=8, rotation=[0, 180, 0]), quad("wall", 5, 1, 2, 2)]
        scene = {"mirror": {"mirror": True}, "wall": {"lit": True}}, objects
        frame = self.draw(*scene, shadows=True, light={"direction": [4, 0, -1]})[..., 1]
        self.assert_close(frame[[24, 40, 24], [40, 40, 24]], to_srgb(0.15 + 0.85 * np.array([0, 1, 1]) / np.sqrt(17)), 2)

    def test_with_nothing_lit_there_is_a_warning(self):
        result = self.mipwalk(self.flat_image(9, 9, 9), "--shadows", "on", "--resolution", "8x8", "--output", "frame.png")
        self.assertIn("--lit on", result.stderr)
