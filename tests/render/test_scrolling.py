"""uv_offset and uv_scroll."""

import numpy as np

from support.drawing import BLACK, DrawingTest, enlarge, quad, random_pixels

TEXELS = random_pixels(8, 8, 3)
DOUBLED = enlarge(TEXELS, 2)


class Scrolling(DrawingTest):
    def setUp(self):
        super().setUp()
        self.sharp = {"texture": self.write_image("texels.png", TEXELS), "filter": "nearest"}

    def shown(self, *options, **keys):
        return self.swatches([{**self.sharp, **keys}], *options)[0]

    def assert_rolled(self, frame, left, up, texels=DOUBLED):
        self.assert_close(frame, np.roll(texels, (-up, -left), (0, 1)))

    def test_the_offset_comes_after_the_tiling(self):
        self.assert_rolled(self.shown(uv_offset=[0.25, 0.125]), 4, 2)
        self.assert_rolled(self.shown(uv_offset=[0.25, 0.125], tiling=2), 2, 1, np.tile(TEXELS, (2, 2, 1)))
        self.assert_rolled(self.shown(uv_offset=[0.25, 0.125], uv_origin="bottom-left"), 4, -2)

    def test_the_scroll_is_an_offset_for_each_second_even_after_years(self):
        for time in 3, -5, 3 + 8e8:
            for wrap in "repeat", "mirror":
                with self.subTest(time=time, wrap=wrap):
                    self.assert_close(self.shown("--time", time, uv_scroll=[0.25, -0.5], uv_offset=[0.125, 0], wrap=wrap),
                                      self.shown(uv_offset=[0.875, -1.5], wrap=wrap))

    def test_an_image_that_does_not_repeat_stays_away(self):
        self.assert_close(self.shown("--time", 64, uv_scroll=[1, 0], wrap="border"), BLACK)

    def test_materials_that_share_a_draw_keep_their_own(self):
        speeds = [0, 0], [0.25, 0], [0, 0.5]
        frames = self.swatches([{**self.sharp, "uv_scroll": speed} for speed in speeds], "--time", 1)
        for frame, (u, v) in zip(frames, speeds):
            self.assert_rolled(frame, int(16 * u), int(16 * v))

    def test_tiled_maps_go_along_and_layers_and_light_maps_stay(self):
        for key, moves in ("opacity_map", True), ("light_map", False), ("layers", False):
            material = {key: [{"texture": "texels.png"}] if key == "layers" else "texels.png", "filter": "nearest"}
            still, shifted = self.swatches([material, {**material, "uv_offset": [0.5, 0]}])
            self.assert_close(shifted, np.roll(still, 8 * moves, 1), 1)

    def test_a_picture_on_the_command_line_then_repeats(self):
        picture = "texels.png", "--shape", "quad"
        for options in ["--uv-offset", "0.5,0.5"], ["--uv-scroll", "0.1,-0.1", "--time", 3]:
            self.assert_close(self.frame(*picture, *options), self.frame(*picture, *options, "--wrap", "repeat"))

    def test_a_strip_goes_round_within_its_face(self):
        strip = np.hstack([TEXELS, np.zeros((8, 40, 3))])
        material = {"texture": self.write_image("strip.png", strip), "filter": "nearest", "cube_layout": "strip"}
        for keys in {"uv_offset": [0.25, 0]}, {"uv_scroll": [0.25, 0]}:
            self.assert_rolled(self.draw({"it": {**material, **keys}}, [quad("it")], "--time", 1, size=(16, 16)), 4, 0)
