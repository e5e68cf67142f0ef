"""Planar mirrors against geometry that is reflected by hand."""

import numpy as np

from support.drawing import (BACKGROUND, BLUE, CAMERA, GREEN, RED, SkyTest, enlarge, quad, random_pixels,
                             rays, sky_color, unit)
from support.program import to_linear, to_srgb

MATERIALS = {
    "mirror": {"mirror": True}, "red": {"color": "#ff0000"}, "green": {"color": "#00ff00", "cull": "none"},
    "noise": {"texture": "noise.png", "filter": "nearest"}, "lit": {"color": "#80c0ff", "lit": True},
    "glass": {"color": "#ff800080", "cull": "none"}, "smoke": {"color": "#0040ff60"},
    "holes": {"texture": "holes.png", "filter": "nearest", "blend": "cutout"},
}


def reflected(thing, axis):
    """In the plane through the origin across `axis`. Turns about the other two axes are reversed."""
    flip = np.where(np.arange(3) == axis, -1, 1)
    return {**thing, "position": (flip * thing["position"]).tolist(), "scale": (flip * thing["scale"]).tolist(),
            "rotation": (-flip * thing.get("rotation", 0)).tolist()}


class Mirrors(SkyTest):
    def setUp(self):
        super().setUp()
        self.write_image("noise.png", random_pixels(3, 3, 3))
        self.write_image("holes.png", random_pixels(4, 4, 4))

    def assert_alike(self, frame, expected):
        """But for a few pixels on edges, which rounding may give to either side."""
        self.assertGreater(len(np.unique(expected.reshape(-1, 3), axis=0)), 10)
        self.assertLessEqual((abs(frame - expected).max(2) > 2).sum(), 6)

    def test_a_mirror_equals_reflected_geometry(self):
        # Behind the camera, so seen only in the mirror.
        random = np.random.default_rng(1)
        things = [{"shape": shape, "material": material, "position": random.uniform((-5, -5, 3), (5, 5, 7)).tolist(),
                   "scale": 2, "rotation": random.uniform(0, 360, 3).tolist()}
                  for material in ("noise", "lit", "glass", "smoke", "holes") for shape in ("cube", "cube", "torus")]
        for options in ("--culling", "off"), ("--culling", "cpu"), ("--culling", "gpu"), ("--msaa", 4):
            with self.subTest(options=options):
                frame = self.draw(MATERIALS, [quad("mirror", size=3), *things], *options,
                                  light={"direction": [1, 2, -3]})
                expected = self.draw(MATERIALS, [reflected(thing, 2) for thing in things], *options,
                                     light={"direction": [1, 2, 3]})
                self.assert_alike(frame, expected)

    def test_a_floor_that_runs_behind_the_camera_reflects_what_stands_on_it(self):
        things = [{"shape": "cube", "material": material, "position": [x, 1.3, -2], "scale": 1, "rotation": [20, 30, 40]}
                  for x, material in ((-1.5, "noise"), (0, "glass"), (1.5, "holes"))]
        camera = {"position": [0.3, 1, 2], "target": [0, 0, -2], "fov": 60}
        floor = {"shape": "plane", "material": "mirror", "scale": 100}
        self.assert_alike(self.draw(MATERIALS, [floor, *things], camera=camera),
                          self.draw(MATERIALS, things + [reflected(thing, 1) for thing in things], camera=camera))

    def test_what_stands_behind_never_shows_and_what_stands_before_hides(self):
        # The far wall shows round the mirror; the green one would be reflected to before the glass.
        objects = [quad("mirror", size=1), quad("green", z=-0.3, size=0.9), quad("glass", z=-0.2, size=0.9),
                   quad("red", z=-3, size=9), quad("green", 0.125, 0.125, 0.5, size=0.25)]
        expected = np.tile(RED, (64, 64, 1))
        expected[16:48, 16:48] = BACKGROUND
        expected[16:32, 32:48] = GREEN
        self.assert_close(self.draw(MATERIALS, objects), expected)

    def test_an_object_that_pierces_the_glass_is_cut_off_there(self):
        # A floor from z = -1 to 1/3. Its near end is seen at y = -3/4, and reflected at y = -3/8.
        floor = {"shape": "plane", "material": "green", "position": [0, -0.5, -1 / 3], "scale": [2, 1, 4 / 3]}
        column = self.draw(MATERIALS, [quad("mirror"), floor])[:, 32]
        self.assert_close(column, [BACKGROUND] * 44 + [GREEN] * 12 + [BACKGROUND] * 8)

    def test_the_colour_tints_the_reflection_of_the_sky_and_glass_before_it_blends(self):
        materials = {**MATERIALS, "mirror": {"mirror": True, "color": "#ffc080"}}
        # The glass faces the camera, so its own reflection is culled.
        frame = self.draw(materials, [quad("smoke", 0.25, z=0.5, size=[0.5, 1, 1]), quad("mirror")], environment=self.sky)
        light = to_linear(sky_color(rays(CAMERA, 64) * (1, 1, -1))) * to_linear((255, 192, 128))
        light[:, 32:] += (to_linear((0, 64, 255)) - light[:, 32:]) * 96 / 255
        self.assert_close(frame, to_srgb(light), 3)

    def test_each_of_several_mirrors_has_its_own_view_and_the_nearer_hides_the_farther(self):
        tilted = quad("mirror", z=0.3, size=0.5, rotation=[-20, 0, 0])
        normal = unit((0, np.sin(np.radians(20)), np.cos(np.radians(20))))
        incoming = rays(CAMERA, 64)
        for objects in [quad("mirror"), tilted], [tilted, quad("mirror")]:
            frame = self.draw(MATERIALS, objects, environment=self.sky)
            turned = incoming - 2 * (incoming @ normal)[..., None] * normal
            self.assert_close(frame[26:38, 26:38], sky_color(turned)[26:38, 26:38], 3)
            self.assert_close(frame[:, :16], sky_color(incoming * (1, 1, -1))[:, :16], 3)

    def test_a_mirror_in_a_mirror_shows_the_sky_and_no_objects(self):
        # Each faces away from the mirror ahead, so only a second bounce could show the red one.
        objects = [quad("mirror"), quad("mirror", z=2, size=9, rotation=[0, 180, 0]), quad("red", z=1.5, size=9)]
        self.assert_close(self.draw(MATERIALS, objects, environment=self.sky), sky_color(rays(CAMERA, 64)), 3)

    def test_the_nearest_sixteen_reflect_objects_and_the_rest_the_background(self):
        cells = [(column, row) for row in range(5) for column in range(5)]
        objects = [quad("mirror", 0.4 * column - 0.8, 0.8 - 0.4 * row, -1e-4 * i, size=0.4)
                   for i, (column, row) in enumerate(cells)]
        frame = self.draw(MATERIALS, [*objects[::-1], quad("green", z=2, size=9)], size=(40, 40))
        self.assert_close(frame, enlarge(np.reshape([GREEN] * 16 + [BACKGROUND] * 9, (5, 5, 3)), 8))

    def test_the_back_of_a_mirror_follows_cull(self):
        objects = [quad("mirror", rotation=[0, 180, 0]), quad("green", z=2, size=9), quad("red", z=-1, size=4)]
        self.assert_close(self.draw(MATERIALS, objects), RED)
        self.assert_close(self.draw(MATERIALS, objects, "--cull", "none"), GREEN)

    def test_stencil_masks_work_inside_a_mirror(self):
        materials = {**MATERIALS, "mask": {"color": "#00000000", "cull": "none", "stencil": {"ref": 1, "write": True}},
                     "tested": {"color": "#0000ff", "cull": "none", "stencil": {"ref": 1, "compare": "equal"}}}
        objects = [quad("mirror"), quad("mask", -5, z=2, size=10), quad("tested", z=3, size=20)]
        self.assert_close(self.draw(materials, objects), [BLUE] * 32 + [BACKGROUND] * 32)
