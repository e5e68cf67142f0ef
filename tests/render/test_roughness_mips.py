"""Normal-aware roughness mips."""

import numpy as np

from support import gltf
from support.drawing import DrawingTest, quad

LEAN = np.radians(20)


def widened(roughness, lean=LEAN):
    """For normals that lean both ways by that much, by the fit of von Mises and Fisher's distribution."""
    length = np.cos(lean)
    concentration = (3 * length - length ** 3) / (1 - length ** 2)
    return 255 * (roughness ** 4 + 2 / concentration) ** 0.25


class RoughnessMips(DrawingTest):
    def setUp(self):
        super().setUp()
        column = [(np.sin(LEAN), 0, np.cos(LEAN)), (-np.sin(LEAN), 0, np.cos(LEAN))]
        self.write_image("ridges.png", np.rint(127.5 + 127.5 * np.tile(column, (64, 32, 1))))

    def roughness(self, side, **keys):
        """A quad of 64 pixels reads level 0 of the ridges, and a smaller one their mean."""
        material = {"normal_map": "ridges.png", "roughness_mips": "normal-aware", **keys}
        return self.draw({"m": material}, [quad("m")], "--view", "roughness", size=(side, side))[..., 0]

    def test_a_level_gains_what_the_normals_lose(self):
        self.assert_close(self.roughness(16, roughness=0.2), widened(0.2), 2)
        self.assert_close(self.roughness(16, roughness=0.6), widened(0.6), 2)
        self.assert_close(self.roughness(16, roughness=0, bump_strength=0.5), widened(0, np.arctan(np.tan(LEAN) / 2)), 2)

    def test_level_0_plain_mips_and_flat_normals_stay(self):
        self.assert_close(self.roughness(64, roughness=0.2), 51, 1)
        self.assert_close(self.roughness(16, roughness=0.2, roughness_mips="plain"), 51, 1)
        self.assert_close(self.roughness(2, roughness=0, normal_map=self.flat_image(140, 120, 250)), 0, 1)
        self.assert_close(self.roughness(2, roughness=0.2, normal_map=self.write_image("1.png", [[[128, 128, 255]]])), 51, 1)

    def test_a_map_of_another_size_packing_or_sense_is_read_as_before(self):
        self.write_image("large.png", np.full((96, 128), 102))
        for keys in ({"roughness_map": "large.png"}, {"orm_map": self.flat_image(9, 204, 9), "roughness": 0.5},
                     {"gloss_map": self.flat_image(9, 9, 9, 153)}):
            with self.subTest(keys=keys):
                self.assert_close(self.roughness(256, **keys), 102, 1)
                self.assert_close(self.roughness(8, **keys), widened(0.4), 2)

    def test_images_inside_a_model_will_do(self):
        model = gltf.Gltf()
        normals, packed = (model.texture((self.dir / name).read_bytes(), minFilter=9987)
                           for name in ("ridges.png", self.flat_image(9, 102, 9)))
        material = {"normalTexture": {"index": normals}, "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": packed}}}
        model.node(model.primitive(material, NORMAL=[(0, 0, 1)] * 4))
        frame = self.frame(self.write_bytes("model.glb", model.glb()), "--view", "roughness", "--roughness-mips", "normal-aware",
                           size=(16, 16))
        self.assert_close(frame[8, 8], widened(0.4), 2)
