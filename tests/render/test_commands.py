"""The calls that reach the driver: their order, their limits and their names."""

import re

import numpy as np

from render.test_batching import BatchingTest, cubes
from support import driver
from support.drawing import quad
from support.program import ROOT


class Commands(BatchingTest):
    def traced(self, scene, *options, **settings):
        frame = self.counted(scene, *options, env=driver.fake_driver(trace="trace.txt", **settings))[0]
        return frame, driver.read_trace(self.dir / "trace.txt")

    def everything(self):
        materials = {"a": {"texture": self.textures(1, 3)[0]}, "b": {"color": "#40c080", "lit": True},
                     "glass": {"color": "#ffffff10"}}
        scene = cubes(6300, materials, reach=15)
        scene["materials"] = {**materials, "mirror": {"mirror": True, "cull": "none"}, "water": {"mirror": "water"},
                              "mask": {"stencil": {"ref": 1, "write": True}}, "masked": {"stencil": {"ref": 1}, "shading": "pbr"}}
        scene["objects"] += [quad("mirror", -9, z=16, size=8), quad("mirror", 9, z=16, size=8),
                             quad("mirror", z=50, size=80),  # behind the camera, for the others to show
                             quad("water", y=-9, z=16, size=4), quad("mask", z=17), quad("masked", z=18)]
        scene["objects"].append({"mesh": self.write_bytes("wire.obj", b"v 0 0 19\nv 1 1 19\nl 1 2\n")})
        scene["environment"] = self.write_image("sky.png", np.full((4, 8), 90))
        return {**scene, "shadows": True}

    def test_a_barrier_parts_each_dispatch_from_the_draws_before_and_after_it(self):
        trace = self.traced(self.everything(), "--culling", "gpu", "--frames", 2)[1]
        calls = [(call, rest) for call, rest in trace if call in ("draw", "dispatch", "barrier")]
        dispatches = [index for index, (call, _) in enumerate(calls) if call == "dispatch"]
        self.assertGreater(len(dispatches), 20)
        after = driver.STORAGE_BARRIER | driver.VERTEX_BARRIER | driver.COMMAND_BARRIER
        for index in dispatches:
            for (call, bits), needed in (calls[index - 1], driver.STORAGE_BARRIER), (calls[index + 1], after):
                self.assertEqual(call, "barrier")
                self.assertEqual(int(bits, 16) & needed, needed)

    def test_all_work_lies_in_groups_that_the_architecture_page_names(self):
        groups, seen = [], set()
        for call, rest in self.traced(self.everything(), "--culling", "gpu")[1]:
            if call == "begin":
                groups.append(rest)
            elif call == "end":
                groups.pop()
            elif call in ("draw", "dispatch"):
                self.assertGreater(len(groups), 1)
                seen.update(groups)
        self.assertEqual(groups, [])
        page = (ROOT / "docs/architecture.md").read_text()
        table = page[page.index("| Group |"):].split("\n\n")[0]
        self.assertCountEqual(seen, re.findall(r"^\| (?:↳ )*`([a-z ]+)`", table, re.M))

    def test_work_is_split_to_fit_a_small_storage_block(self):
        limit, scene = 100_000, self.everything()
        options = "--culling", "gpu", "--frames", 3
        frame, trace = self.traced(scene, *options, limit=f"{driver.MAX_STORAGE_BLOCK_SIZE}={limit}")
        self.assertIn(max(int(rest.split()[1]) for call, rest in trace if call == "range"), range(limit // 2, limit + 1))
        self.assert_same_picture(frame, self.counted(scene, *options)[0], edges=8)

    def test_materials_are_split_to_fit_a_small_storage_block(self):
        limit = 10_000
        scene = cubes(600, {str(i): {"color": f"#{i * 25_000:06x}"} for i in range(600)}, reach=6)
        frame, trace = self.traced(scene, "--culling", "off", limit=f"{driver.MAX_STORAGE_BLOCK_SIZE}={limit}")
        self.assertIn(max(int(rest.split()[1]) for call, rest in trace if call == "range"), range(limit // 2, limit + 1))
        self.assert_same_picture(frame, self.counted(scene, "--culling", "off")[0], edges=8)

    def test_a_material_gets_as_many_texture_units_as_the_driver_has(self):
        white, sky = self.flat_image(255, 255, 255), self.write_image("sky.png", np.full((4, 8), 90))
        material = {"texture": white, "layers": [{"texture": white}] * 7, "light_map": white, "height_map": white}
        scene = self.write_scene({"materials": {"busy": material}, "objects": [quad("busy")], "environment": sky})
        options = scene, "--resolution", "16x16", "--output", "frame.png"
        ten, nine = (driver.fake_driver(limit=f"{driver.MAX_TEXTURE_UNITS}={units}") for units in (10, 9))
        self.mipwalk(*options, env=ten)
        self.mipwalk(*options, "--light-map", "none", env=nine)
        self.refused(*options, env=nine, saying=['"busy" reads 10 images,', "takes 9 textures"])
        self.refused(*options, "--reflectivity", 1, env=ten, saying=["10 images and the sky", "takes 10 textures"])
        self.refused(*options, "--shadows", "on", env=ten, saying=["10 images and the shadows"])
        self.refused(*options, "--shading", "pbr", "--light-map", "none", env=ten, saying=["9 images and the sky"])

    def test_two_million_objects_are_all_drawn(self):
        # More than fit the least storage block, which is Mesa's. The second texture's come last.
        field = self.flat_image(255, 0, 0), self.flat_image(0, 255, 0), "--count", 2_000_000, "--shape", "quad"
        gpu, cpu = (self.frame(*field, "--culling", stage, size=(256, 256)) for stage in ("gpu", "cpu"))
        self.assertGreater((cpu[..., 1] > 200).mean(), 0.05)
        self.assertLess((np.abs(gpu - cpu).max(2) > 2).mean(), 0.002)

    def test_blocks_lie_at_the_alignment_that_the_driver_asks_for(self):
        trace = self.traced(self.everything(), limit=f"{driver.UNIFORM_OFFSET_ALIGNMENT}=256")[1]
        offsets = {int(rest.split()[0]) for call, rest in trace if call == "range"}
        self.assertGreater(len(offsets), 5)
        self.assertEqual({offset % 256 for offset in offsets}, {0})
