"""Lambert's law, normal maps and height maps."""

import numpy as np

from support import formats
from support.drawing import FACES, DrawingTest, camera_facing, quad, unit
from support.program import to_linear, to_srgb

LIGHT = {"direction": [0.3, 0.8, 0.5]}


def lambert(normal, light=LIGHT["direction"], color=255):
    return to_srgb(to_linear(color) * (0.15 + 0.85 * np.maximum(unit(normal) @ unit(light), 0)))


class Lambert(DrawingTest):
    def test_light_falls_off_with_the_cosine_down_to_the_ambient(self):
        for light in (0, 0, 7), (1, 0, 1), (0, 1, 0), (0, 1, -1):
            with self.subTest(light=light):
                lit, unlit = self.swatches([{"color": "#ffc080", "lit": True}, {"color": "#ffc080"}],
                                           light={"direction": light})
                self.assert_close(lit, lambert((0, 0, 1), light, (255, 192, 128)), 1)
                self.assert_close(unlit, (255, 192, 128))

    def test_a_back_face_is_lit_on_the_side_that_is_seen(self):
        frame = self.draw({"m": {"lit": True, "cull": "none"}}, [quad("m", rotation=[0, 180, 0])], light=LIGHT)
        self.assert_close(frame, lambert((0, 0, 1)), 1)

    def test_normals_stay_upright_under_any_scale(self):
        self.write_bytes("slope.obj", b"v -1 -1 1\nv 1 -1 1\nv 0 1 -1\nf 1 2 3\n")  # its normal is (0, 1, 1)
        for scale, normal in ([1, 1, 0.25], (0, 1, 4)), ([-1, 1, 0.25], (0, 1, 4)), ([1, -1, 0.5], (0, -1, 2)):
            with self.subTest(scale=scale):
                frame = self.draw({"m": {"lit": True}}, [{"mesh": "slope.obj", "material": "m", "scale": scale}],
                                  light=LIGHT)
                self.assert_close(frame[32, 32], lambert(normal), 1)

    def test_a_mirrored_quad_with_no_thickness_faces_as_any_other(self):
        for scale in [2, 2, 0], [-2, 2, 0], [-2, -2, 0]:
            with self.subTest(scale=scale):
                frame = self.draw({"m": {"lit": True}}, [quad("m", size=scale)], light=LIGHT)
                self.assert_close(frame, lambert((0, 0, 1)), 1)


class Bumps(DrawingTest):
    def test_a_normal_map_follows_its_convention_its_strength_and_its_tiling(self):
        x, y, z = np.array([179, 191, 225]) / 127.5 - 1
        file = self.flat_image(179, 191, 225)
        bc5 = self.write_bytes("bc5.dds", formats.dds(4, 4, bytes([179, 179, *[0] * 6, 191, 191, *[0] * 6]), dxgi=83))
        signed = self.write_bytes("signed.dds", formats.dds(4, 4, bytes([51, 51, *[0] * 6, 63, 63, *[0] * 6]), dxgi=84))
        cases = [({}, (x, y, z)), ({"normal_green": "down"}, (x, -y, z)), ({"bump_strength": 2}, (2 * x, 2 * y, z)),
                 ({"bump_strength": 0}, (0, 0, 1)), ({"tiling": [-1, 1]}, (-x, y, z)), ({"tiling": [3, -1]}, (x, -y, z)),
                 ({"uv_origin": "bottom-left"}, (x, y, z)), ({"normal_map": bc5}, (x, y, z)),
                 ({"normal_map": signed}, (x, y, z)), ({"tiling": 0}, (x, y, z))]
        pictures = self.swatches([{"normal_map": file, **keys} for keys, _ in cases], light=LIGHT)
        for picture, (keys, normal) in zip(pictures, cases):
            with self.subTest(keys=keys):
                self.assert_close(picture, lambert(normal), 2)

    def test_a_height_map_rises_a_32nd_of_its_width(self):
        rising = np.tile(np.arange(16) * 17, (16, 1))
        material = {"wrap": "clamp", "bump_strength": 30}  # 15 steps of 16 make the slope 1
        cases = [(rising, (-1, 0, 1)), (rising.T, (0, 1, 1))]
        pictures = self.swatches([{**material, "height_map": self.write_image(f"{i}.png", pixels), "normal_green": "down"}
                                  for i, (pixels, _) in enumerate(cases)], light=LIGHT)
        for picture, (_, normal) in zip(pictures, cases):
            self.assert_close(picture, lambert(normal), 2)

    def test_a_bump_lit_from_above_is_bright_on_top_on_all_six_faces(self):
        # A pyramid, lit from the top of each face and a little from its right.
        x, y = np.meshgrid(*[np.linspace(-1, 1, 32)] * 2)
        sides = np.dstack([np.sign(x) * (abs(x) > abs(y)), -np.sign(y) * (abs(x) <= abs(y)), np.ones_like(x)])
        material = {"m": {"normal_map": self.write_image("pyramid.png", np.rint(unit(sides) * 127.5 + 127.5))}}
        expected = lambert([(0, 1, 1), (1, 0, 1), (-1, 0, 1), (0, -1, 1)], (0.4, 1, 0.7))
        self.assertTrue((np.diff(expected) < -10).all())
        for normal, right, top in FACES:
            for culling in "off", "cpu":
                with self.subTest(normal=normal, culling=culling):
                    frame = self.draw(material, [{"shape": "cube", "material": "m"}], "--culling", culling,
                                      camera=camera_facing(normal, 1),
                                      light={"direction": (0.4 * right + top + 0.7 * normal).tolist()})
                    self.assert_close(frame[[8, 32, 32, 56], [32, 56, 8, 32], 0], expected, 2)

    def test_round_shapes_have_tangents(self):
        material = {"m": {"normal_map": self.flat_image(179, 191, 225)}}
        for shape in "sphere", "cylinder", "torus":
            with self.subTest(shape=shape):
                frame = self.draw(material, [{"shape": shape, "material": "m"}], light=LIGHT, size=(65, 65))
                self.assert_close(frame[32, 32], lambert((0.404, 0.498, 0.765)), 2)
