"""What shares a draw call, and that sharing changes no pixel."""

import json

import numpy as np

from support import driver, formats
from support.drawing import BLUE, GREEN, RED, DrawingTest, quad, random_pixels
from support.program import to_linear, to_srgb

STAGES = "off", "cpu", "gpu"


def unshared():
    """On such a driver each material is drawn on its own, with no storage buffer and no array."""
    return driver.fake_driver(limit=f"{driver.MAX_VERTEX_STORAGE_BLOCKS}=0")


def cubes(count, materials, reach=8, **more):
    random = np.random.default_rng(count)
    names = list(materials)
    objects = [{"shape": "cube", "material": names[index % len(names)],
                "position": random.uniform(-reach, reach, 3).tolist(), "spin": random.uniform(-90, 90, 3).tolist(),
                "rotation": random.uniform(-90, 90, 3).tolist(), **more} for index in range(count)]
    return {"camera": {"position": [1, 2, 3 * reach], "target": [0, 0, 0]}, "materials": materials,
            "objects": objects}


class BatchingTest(DrawingTest):
    def counted(self, scene, *options, env=None):
        """The frame, and its draw calls."""
        result = self.mipwalk(self.write_scene(scene), *options, "--stats", "--resolution", "96x96",
                              "--output", "frame.png", env=env)
        return self.read_image("frame.png", "RGB"), json.loads(result.stdout)["draw_calls"]

    def assert_same_picture(self, actual, expected, edges=0):
        self.assertGreater(len(np.unique(expected.reshape(-1, 3), axis=0)), 100)
        self.assertLessEqual((np.abs(actual - expected).max(2) > 2).sum(), edges)

    def textures(self, count, channels, side=8):
        return [self.write_image(f"{side}-{index}.png", random_pixels(side, side, channels, seed=index))
                for index in range(count)]


class Solids(BatchingTest):
    def test_thirty_thousand_tints_of_eight_textures_take_a_draw_for_each_texture(self):
        textures = self.textures(8, 3)
        materials = {str(i): {"texture": textures[i % 8], "color": f"#{i * 541:06x}"} for i in range(30_000)}
        scene = cubes(30_000, materials, reach=40)
        self.assertEqual([self.counted(scene, "--culling", stage)[1] for stage in STAGES], [8, 8, 16])

    def test_every_number_of_a_material_is_its_own_in_a_shared_draw(self):
        (texture, layer, normals), random = self.textures(3, 4), np.random.default_rng(0)
        materials = {str(i): {
            "texture": texture, "color": f"#{random.integers(1 << 24) | 0x808080:06x}", "blend": "cutout",
            "tiling": random.uniform(-3, 3, 2).tolist(), "uv_origin": ("top-left", "bottom-left")[i % 2],
            "alpha_cutoff": random.uniform(0.3, 0.6), "alpha_compare": ("less", "gequal")[i % 3 > 0],
            "layers": [{"texture": layer, "op": "add", "tiling": i + 1}], "normal_map": normals,
            "bump_strength": random.uniform(0, 2), "reflectivity": random.uniform(0.1, 0.5)} for i in range(12)}
        scene = cubes(60, materials, reach=2.5)
        expected, calls = self.counted(scene, "--culling", "off", env=unshared())
        self.assertEqual(calls, 12)
        for stage in STAGES:
            with self.subTest(stage=stage):
                frame, calls = self.counted(scene, "--culling", stage)
                self.assertEqual(calls, 1)
                self.assert_same_picture(frame, expected, edges=4)

    def test_meshes_and_mirrored_objects_share_a_draw(self):
        scene = cubes(60, {"m": {"texture": self.textures(1, 3)[0], "lit": True}}, reach=3)
        for index, thing in enumerate(scene["objects"]):
            thing.update(shape=("sphere", "torus", "cylinder")[index % 3], scale=[1, (-1) ** index, 1])
        self.assertEqual([self.counted(scene, "--culling", stage)[1] for stage in STAGES], [1, 1, 1])

    def test_at_one_depth_the_last_object_shows_in_every_frame(self):
        materials = {"red": {"color": "#ff0000"}, "green": {"color": "#00ff00"}}
        for frames in 1, 2, 3:
            frame = self.draw(materials, [quad("red")] * 1500 + [quad("green")], "--culling", "gpu",
                              "--frames", frames, size=(8, 8))
            self.assert_close(frame, GREEN)


class Blended(BatchingTest):
    def glass(self, **more):
        return {str(i): {"texture": name, **more} for i, name in enumerate(self.textures(8, 4))}

    def test_textures_of_one_size_take_one_draw_in_the_same_order(self):
        # The GPU sorts 5000 in several tiles. A cube shows its back faces first with `cull` at none.
        for count, cull in (300, "none"), (5000, "back"), (2500, "none"):
            scene = cubes(count, self.glass(cull=cull), reach=count ** (1 / 3), orbit={"speed": 20})
            expected, calls = self.counted(scene, "--culling", "off", "--time", 2, env=unshared())
            self.assertGreater(calls, count / 2)
            for stage in "cpu", "gpu":
                with self.subTest(count=count, stage=stage):
                    frame, calls = self.counted(scene, "--culling", stage, "--time", 2)
                    self.assertEqual(calls, 1)
                    self.assert_same_picture(frame, expected, edges=8)

    def test_several_meshes_take_one_draw_and_other_sizes_keep_their_place(self):
        scene = cubes(200, self.glass(), reach=4)
        for thing in scene["objects"][::3]:
            thing["shape"] = "cylinder"
        self.assertEqual(self.counted(scene)[1], 1)
        scene["materials"]["0"]["texture"] = self.textures(1, 4, side=16)[0]
        frame, calls = self.counted(scene)
        self.assertLessEqual(calls, 2 * 25 + 1)
        self.assert_same_picture(frame, self.counted(scene, env=unshared())[0])

    def test_the_gpu_keeps_the_scenes_order_at_one_depth_and_leaves_out_the_unseen(self):
        materials = {name: {"color": color, "blend": "alpha"}
                     for name, color in (("red", "#ff0000"), ("green", "#00ff0080"), ("blue", "#0000ff80"))}
        behind = [quad("red", z=50)] * 3000
        for objects, expected in (([quad("red")] * 3000 + [quad("green"), quad("blue")], (137, 137, 188)),
                                  (behind + [quad("red")], RED), (behind, BLUE)):
            frame = self.draw(materials, objects, "--culling", "gpu", size=(8, 8), background="#0000ff")
            self.assert_close(frame, expected, 1)

    def test_block_compressed_textures_share_an_array(self):
        blocks = {"red": b"\x00\xf8" + bytes(6), "green": b"\xe0\x07" + bytes(6)}
        materials = {name: {"texture": self.write_bytes(f"{name}.dds", formats.dds(4, 4, block * 3, levels=3, dxgi=72)),
                            "color": "#ffffff80", "tiling": 500} for name, block in blocks.items()}
        scene = {"camera": {"position": [0, 0, 1], "target": [0, 0, 0]}, "background": "#000000",
                 "materials": materials, "objects": [quad("red"), quad("green", z=-1, size=4)]}
        frame, calls = self.counted(scene)
        self.assertEqual(calls, 1)
        self.assert_close(frame, to_srgb(to_linear(RED) / 2 + to_linear(GREEN) / 4), 1)

    def test_the_inside_of_glass_is_lit_as_that_of_a_solid_is(self):
        normals = self.write_image("normals.png", np.tile((170, 90, 230), (4, 4, 1)))
        for scale in [4, 4, 4], [4, -4, 4]:
            solid, glass = (
                self.draw({"m": {"cull": "none", "blend": blend, "normal_map": normals}},
                          [{"shape": "cube", "material": "m", "scale": scale}], "--light-direction", "1,2,3")
                for blend in ("opaque", "alpha"))
            self.assertGreater(np.ptp(solid), 50)
            self.assert_close(glass, solid, 1)
