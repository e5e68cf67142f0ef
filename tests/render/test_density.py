"""The view of texels a metre."""

import numpy as np

from support.drawing import DrawingTest, quad

LEGEND = [(230, 60, 60), (245, 150, 40), (240, 225, 70), (80, 190, 80), (60, 200, 210)]  # 16 to 256


class Density(DrawingTest):
    def density(self, keys, **placement):
        self.write_image("64.png", np.zeros((64, 64)))
        return self.draw({"m": keys}, [quad("m", **placement)], "--view", "density")[28:36, 28:36]

    def test_each_doubling_has_the_next_colour_from_any_side(self):
        self.assert_close(self.density({"texture": "64.png"}), LEGEND[1], 1)
        self.assert_close(self.density({"texture": "64.png", "tiling": 4}, z=-3, rotation=[20, 40, 10]), LEGEND[3], 1)
        self.assert_close(self.density({"normal_map": "64.png"}, size=0.25), LEGEND[4], 1)

    def test_stretched_texels_are_hatched(self):
        picture = self.density({"texture": "64.png", "tiling": [4, 1]}).reshape(-1, 3)
        self.assertEqual((np.abs(picture - LEGEND[2]).max(axis=1) <= 1).mean(), 0.75)

    def test_a_frame_with_room_has_a_legend(self):
        frame = self.draw({}, [], "--view", "density", size=(640, 160))
        for color in LEGEND:
            self.assertGreater((frame == color).all(axis=2).sum(), 200)
