"""Water: a mirror whose strength goes by Schlick's curve, and whose normal map bends what it shows."""

import numpy as np

from support.drawing import BLUE, RED, DrawingTest, quad, rays
from support.program import to_srgb

WATER = {"mirror": "water", "lit": False, "reflectivity": 1}
BEHIND = {"red": {"color": "#ff0000", "cull": "none"}, "blue": {"color": "#0000ff", "cull": "none"}}
HALVES = [quad("red", -10, z=3, size=20), quad("blue", 10, z=3, size=20)]


class Water(DrawingTest):
    def test_its_share_of_the_reflection_follows_the_angle(self):
        camera = {"position": [0, 1, 0], "target": [0, 0, -1.2], "fov": 70}
        facing = -rays(camera, 64)[..., 1]
        for head_on, given in (0.02, 0), (0.3, 0.3):
            frame = self.draw({"it": {**WATER, "color": "#ff0000", "reflectivity": given}},
                              [{"shape": "plane", "material": "it", "scale": 200}], camera=camera, background="#00ff00")
            share = head_on + (1 - head_on) * (1 - facing) ** 5
            self.assert_close(frame, to_srgb(np.dstack([1 - share, share, 0 * share])), 2)

    def test_flat_water_shows_what_a_mirror_does(self):
        for options in [], ["--msaa", 4], ["--culling", "gpu"]:
            frame = self.draw({"it": WATER, **BEHIND}, [quad("it"), *HALVES], *options, size=(63, 63))
            self.assert_close(frame[:, :29], RED, 1)
            self.assert_close(frame[:, 34:], BLUE, 1)

    def test_a_slope_bends_the_reflection_towards_itself(self):
        for red, side in (148, -1), (107, 1):
            frame = self.draw({"it": {**WATER, "normal_map": self.flat_image(red, 128, 253)}, **BEHIND},
                              [quad("it"), *HALVES], size=(400, 400))
            # The ray turns by twice the slope, over a fifth of its way so far: 1 / 6 of the whole.
            expected = 200 + side * 200 * np.tan(2 * np.arctan(20.5 / 125.5)) / 6
            self.assertAlmostEqual((frame[200, :, 0] > 187).sum(), expected, delta=2)

    def test_each_strip_of_a_comparison_equals_its_own_frame(self):
        scene = {"it": {**WATER, "normal_map": self.flat_image(160, 128, 250)}, **BEHIND}, [quad("it"), *HALVES]
        compared = self.draw(*scene, "--compare", "bump_strength=1,-1", size=(128, 128))
        for strength, columns in (1, slice(0, 61)), (-1, slice(67, 128)):
            alone = self.draw(*scene, "--bump-strength", strength, size=(128, 128))
            self.assert_close(compared[50:70, columns], alone[50:70, columns])

    def test_it_shares_a_frame_with_a_mirror_and_further_water_shows_the_sky(self):
        materials = {"water": WATER, "mirror": {"mirror": True}, **BEHIND}
        objects = [quad("water", -0.6, z=0.1, size=0.4), quad("mirror", 0.6, size=0.4), quad("water", 0, 0.6, size=0.4), *HALVES]
        frame = self.draw(materials, objects, background="#00ff00")
        self.assert_close(frame[[32, 32, 13], [11, 51, 32]], [RED, BLUE, (0, 255, 0)], 1)
