"""Filters, mip levels, wraps and texture coordinates, against the OpenGL specification's formulas."""

import numpy as np

from support import formats
from support.drawing import (BLUE, CAMERA, CORNERS, GREEN, RED, WHITE, YELLOW, DrawingTest, enlarge, quad,
                             random_pixels, rays)
from support.program import to_linear, to_srgb

LEVELS = [RED, GREEN, BLUE, YELLOW, (0, 255, 255), (255, 0, 255), WHITE]


class Filters(DrawingTest):
    def level_colors(self, levels=7):
        """64 x 64, with a colour for each level."""
        data = b"".join(bytes([*color, 255]) * (64 >> i) ** 2 for i, color in enumerate(LEVELS[:levels]))
        return self.write_bytes("levels.dds", formats.dds(64, 64, data, levels=levels, dxgi=29))

    def test_magnification_is_blocky_or_linear_in_light(self):
        texture = self.write_image("pair.png", [[0, 255]])
        ramp = to_srgb((np.arange(16) + 0.5) / 8 - 0.5)
        steps = np.repeat([0, 255], 8)
        expected = {"nearest": steps, "nearest-mipmap": steps, "linear": ramp, "bilinear": ramp, "trilinear": ramp}
        pictures = self.swatches([{"texture": texture, "filter": name, "wrap": "clamp"} for name in expected])
        for picture, (name, row) in zip(pictures, expected.items()):
            with self.subTest(filter=name):
                self.assert_close(picture[..., 0], row, 2)

    def test_each_doubling_of_distance_takes_the_next_level(self):
        materials = {"m": {"texture": self.level_colors(), "filter": "bilinear"}}
        for level in range(5):
            with self.subTest(level=level):
                frame = self.draw(materials, [quad("m", z=1 - 2**level)])
                self.assert_close(frame[31:33, 31:33], LEVELS[level])

    def test_minification_picks_or_blends_levels(self):
        # 64 texels on 16 pixels is level 2, before the bias.
        texture = self.level_colors()
        cases = [("nearest", 0, RED), ("linear", 0, RED), ("nearest-mipmap", 0.25, BLUE), ("bilinear", 0.25, BLUE),
                 ("bilinear", 0.75, YELLOW), ("trilinear", 0, BLUE), ("trilinear", -1, GREEN),
                 ("trilinear", 0.5, (188, 188, 188)), ("trilinear", 0.25, (137, 137, 225)),
                 ("trilinear", 16, WHITE), ("trilinear", -16, RED)]
        pictures = self.swatches([{"texture": texture, "filter": name, "lod_bias": bias} for name, bias, _ in cases])
        for picture, (name, bias, expected) in zip(pictures, cases):
            with self.subTest(filter=name, bias=bias):
                self.assert_close(to_linear(picture), to_linear(expected), 0.02)

    def test_a_partial_chain_stops_at_its_last_level(self):
        picture, = self.swatches([{"texture": self.level_colors(levels=2), "tiling": 8}])
        self.assert_close(picture, GREEN)

    def test_a_checker_averages_to_188(self):
        texture = self.write_image("checker.png", np.indices((64, 64)).sum(0) % 2 * 255)
        for picture in self.swatches([{"texture": texture, "mip_filter": name}
                                      for name in ("box", "kaiser", "lanczos", "driver")]):
            self.assert_close(picture, 188, 1)

    def test_anisotropy_keeps_stripes_that_trilinear_loses(self):
        # Stripes 4 texels wide at a texel a pixel, squeezed 8 times along their length.
        texture = self.write_image("stripes.png", np.tile(np.arange(64) // 4 % 2 * 255, (64, 1)))
        off, on = self.swatches([{"texture": texture, "tiling": [1, 8], "anisotropy": most} for most in (1, 16)],
                                size=(64, 64))
        self.assert_close(off, 188, 2)
        self.assertGreater(on[32, 6::8].min() - on[32, 2::8].max(), 128)


class Coordinates(DrawingTest):
    def test_every_wrap_in_u_with_every_wrap_in_v(self):
        texels = random_pixels(4, 4, 3)
        bordered = np.tile([10, 200, 90], (5, 5, 1))
        bordered[:4, :4] = texels
        # The texel under each pixel when the coordinate runs from 0 to 3, and from 0 to -3. 4 is the border.
        wraps = {"repeat": ("012301230123", "321032103210"), "mirror": ("012332100123", "012332100123"),
                 "clamp": ("012333333333", "000000000000"), "border": ("012344444444", "444444444444"),
                 "mirror-once": ("012333333333", "012333333333")}
        cases = [(u, v, backwards) for u in wraps for v in wraps for backwards in (0, 1)]
        material = {"texture": self.write_image("texels.png", texels), "filter": "nearest", "border_color": "#0ac85a"}
        pictures = self.swatches([{**material, "wrap_u": u, "wrap_v": v, "tiling": (3, -3)[backwards]}
                                  for u, v, backwards in cases], size=(12, 12))
        for picture, (u, v, backwards) in zip(pictures, cases):
            with self.subTest(u=u, v=v, backwards=backwards):
                rows, columns = ([int(digit) for digit in wraps[wrap][backwards]] for wrap in (v, u))
                self.assert_close(picture, bordered[np.ix_(rows, columns)], 1)

    def test_tiles_start_at_the_uv_origin_and_stay_upright(self):
        material = {"texture": self.write_image("corners.png", CORNERS), "filter": "nearest", "tiling": [2, 1.5]}
        top, bottom = self.swatches([{**material, "uv_origin": corner} for corner in ("top-left", "bottom-left")],
                                    size=(4, 3))
        self.assert_close(top, np.tile(CORNERS, (2, 2, 1))[:3])
        self.assert_close(bottom, np.tile(CORNERS, (2, 2, 1))[1:])

    def test_affine_mapping_is_linear_across_the_frame_and_perspective_is_not(self):
        # A floor from 1 to 3 away and 1 below the eye: its near edge is the last row, its far one y = -1/3.
        floor = [{"shape": "plane", "material": "m", "position": [0, -1, -1], "scale": 2}]
        direction = rays(CAMERA, 96)[64:, 48]
        y = direction[:, 1] / -direction[:, 2]
        for mapping, v in ("perspective", (3 + 1 / y) / 2), ("affine", (-1 / 3 - y) * 1.5):
            with self.subTest(mapping=mapping):
                frame = self.draw({"m": {"mapping": mapping}}, floor, "--view", "uv", size=(96, 96))
                self.assert_close(frame[64:, 48, 1], v * 255, 1)

    def test_an_option_overrides_its_key_in_every_material(self):
        texture = self.write_image("corners.png", CORNERS)
        for picture in self.swatches([{"texture": texture}, {"texture": texture, "tiling": 5, "filter": "linear"}],
                                     "--filter", "nearest", "--tiling", "1"):
            self.assert_close(picture, enlarge(CORNERS, 8))
