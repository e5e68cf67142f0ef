"""`mipwalk info` on models."""

import json

from support import gltf as g
from support.drawing import random_pixels
from support.models import TEXTURED, ModelTest


class ModelInfo(ModelTest):
    def robot(self):
        model = self.begin()
        packed = {"index": model.texture(self.write_image("packed.png", random_pixels(4, 8, 3)))}
        model.node(model.primitive({**TEXTURED, "name": "Tôle \x1b%s"}), model.primitive(None, None, g.LINE_LOOP))
        model.node(model.primitive({"name": "gears", "occlusionTexture": packed,
                                    "pbrMetallicRoughness": {"metallicRoughnessTexture": packed}}))
        model.node(mesh=1)
        return self.save(model, "robot.glb")

    def test_json_lists_meshes_triangles_materials_and_each_texture_s_slot(self):
        found = self.info(self.robot())
        self.assertEqual([found[key] for key in ("file", "container", "meshes", "vertices", "triangles", "lines", "points")],
                         ["robot.glb", "GLB", 2, 16, 6, 4, 0])
        self.assertEqual(found["materials"], [
            {"name": "Tôle \x1b%s", "triangles": 2}, {"name": "gears", "triangles": 4}, {"name": "", "triangles": 0}])
        small, large = 4 * (4 + 1), 4 * (32 + 8 + 2 + 1)
        keys = "material", "slot", "embedded", "width", "height", "gpu_bytes", "error"
        self.assertEqual([[texture[key] for key in keys] for texture in found["textures"]], [
            [0, "texture", True, 2, 2, small, None],
            *([1, slot, False, 8, 4, large, None] for slot in ("metallic_map", "roughness_map", "occlusion_map"))])
        self.assertEqual(found["texture_bytes"], small + large)
        self.assertEqual(found["gpu_bytes"], small + large + 16 * 52 + 4 * (18 + 8))

    def test_the_table_says_the_same_and_images_follow(self):
        text = self.mipwalk("info", "corners.png", self.robot()).stdout
        self.assertIn("robot.glb: GLB, 2 meshes, 6 triangles, 4 lines, 16 vertices, 3 materials, 2 textures\n", text)
        self.assertRegex(text, r"Tôle \\x1b%s +2 +texture +2 x 2 +PNG RGB8 +20 B +robot.glb#0\n")
        self.assertRegex(text, r"\n +roughness_map +8 x 4 .* 172 B .*packed.png\n")
        self.assertRegex(text, r"\n\nSIZE .*\n2 x 2 .*corners.png\n$")

    def test_a_lost_texture_is_listed_and_named_and_the_status_is_2(self):
        result = self.mipwalk("info", self.obj("map_Kd gone.png"), "corners.png", "--json", status=2)
        self.assertIn("gone.png", result.stderr)
        model, image = json.loads(result.stdout)
        self.assertEqual((model["triangles"], image["width"]), (2, 2))
        self.assertIn("gone.png", model["textures"][0]["error"])
