"""A simplified GLB, the names in a GLB, and `bake --to`."""

import json
import re
from collections import Counter

import numpy as np
from PIL import Image

from support.program import QUOTE
from support.terrain import TerrainTest, as_heightmap, clouds, flat, noise, normals_of, read_glb, stone

GREY = [(flat(200, 200, 200), 4)]


class SimplifyTest(TerrainTest):
    def triangles(self, heights, error, **keys):
        """[triangle, corner, (column, height, row)], at a metre to a cell."""
        rows, columns = np.array(heights.shape) - 1
        self.write_terrain(GREY, [], (int(columns), int(rows)), heights.astype(np.float32), height=1, **keys)
        report = self.mipwalk("bake", "map.json", "map.glb", "--size", 16, "--max-error", error).stdout
        document, view = read_glb(self.dir / "map.glb")
        parts = []
        for primitive in (mesh["primitives"][0] for mesh in document["meshes"]):
            vertices, indices = (view(document["accessors"][index]["bufferView"])
                                 for index in (primitive["attributes"]["POSITION"], primitive["indices"]))
            parts.append(np.frombuffer(vertices, "<f4").reshape(-1, 8)[np.frombuffer(indices, "<u4"), :3])
        found = np.concatenate(parts).reshape(-1, 3, 3).astype(float) + (columns / 2, 0, rows / 2)
        found[..., ::2] = found[..., ::2].round()
        self.assertIn(f" {len(found)} triangles, of the grid's {2 * rows * columns}", report)
        return found

    def check(self, heights, error, **keys):
        triangles = self.triangles(heights, error, **keys)
        rows, columns = np.indices(heights.shape)
        covered = np.zeros(heights.shape, bool)
        for corners in triangles:
            plan = np.column_stack([corners[:, ::2], np.ones(3)])
            self.assertLess(np.linalg.det(plan), -0.5)  # it faces up, and has an area
            shares = np.dstack([columns, rows, np.ones_like(rows)]) @ np.linalg.inv(plan)
            inside = (shares > -1e-9).all(axis=2)
            self.assert_close((shares @ corners[:, 1])[inside], heights[inside], error + 1e-5)
            covered |= inside
        self.assertTrue(covered.all())
        # With no cracks, each edge has its twin in the other direction, unless it is on the terrain's own edge.
        edges = Counter((tuple(corners[i]), tuple(corners[i - 1])) for corners in triangles for i in range(3))
        for (start, end), count in edges.items():
            is_outer = any(start[axis] == end[axis] and start[axis] in (0, heights.shape[1 - axis // 2] - 1) for axis in (0, 2))
            self.assertEqual((count, edges[end, start]), (1, 0 if is_outer else 1))
        return len(triangles)

    def test_every_height_is_within_the_error_and_no_chunks_crack(self):
        hills = 3 * clouds(1, 64, 3)[:49, :61] + 0.02 * clouds(2, 64, 30)[:49, :61]
        counts = [self.check(hills, error, chunks=[3, 4]) for error in (1, 0.3, 0.1)]
        self.assertEqual(counts, sorted(counts))
        self.assertLess(counts[-1], 2 * 48 * 60 / 3)

    def test_awkward_ground(self):
        rows, columns = np.indices((17, 21))
        for name, heights in [("noise", noise(1, 17, 21) / 255), ("steps", (rows + columns) // 5), ("spike", (rows == 8) * (columns == 10)),
                              ("checker", (rows + columns) % 2)]:
            for chunks in 1, 2, [20, 16]:
                with self.subTest(name, chunks=chunks):
                    self.check(heights, 0.01, chunks=chunks)

    def test_neighbours_agree_on_an_edge_that_could_be_split_in_many_ways(self):
        for seed in range(3):
            self.check(noise(seed, 41, 41) / 255, 0.55, chunks=2)

    def test_a_plane_takes_two_triangles_a_chunk(self):
        self.assertEqual(self.check(np.add.outer(np.arange(33) / 2, np.arange(33) / -4), 0.001, chunks=2), 8)

    def test_normal_maps_and_names_pass_the_validator(self):
        self.write_terrain([(stone(1), 4, {"normal_map": normals_of(clouds(1, 16))})], [], heights=clouds(1, 33, 3).astype(np.float32),
                           height=1, chunks=[2, 1])
        stem = f"Île {QUOTE}2{QUOTE}.v1"
        for options in [], ["--max-error", 0.05, "--jpeg"]:
            self.mipwalk("bake", "map.json", f"{stem}.glb", "--size", 32, *options)
            self.validate_glb(f"{stem}.glb")
            document, _ = read_glb(self.dir / f"{stem}.glb")
            names = [f"{stem}_chunk_0_0", f"{stem}_chunk_1_0"]
            for kind in "materials", "meshes":
                self.assertEqual([entry["name"] for entry in document[kind]], names)
            self.assertEqual([image["name"] for image in document["images"]], [name + end for name in names for end in ("", "_normal")])


class FolderTest(TerrainTest):
    def setUp(self):
        super().setUp()
        self.relief = clouds(4, 32)
        self.heights = (noise(3, 33, 33) * 257).astype(np.uint16)
        rich = {"detile": True, "triplanar": True, "slope": [30, 90], "normal_green": "down",
                "normal_map": normals_of(self.relief) * (1, -1, 1) + (0, 255, 0), "height_map": (128 + 30 * self.relief).round()}
        self.layers = [(stone(0), 4), (stone(3), 3, rich), *[(flat(9, 40 * i, 90), 2) for i in range(3)]]
        others = noise(1, 6, 6, 3) // 8
        first = np.dstack([102 - others.sum(axis=2), others[..., :2]])  # they sum to 102, and lack alpha
        self.write_terrain(self.layers, [first, others[..., 2:].repeat(3, axis=2)], (20, 16), self.heights, height=1.5)

    def export(self):
        return self.mipwalk("bake", "map.json", "--to", "für Godot/map").stdout

    def test_the_folder_alone_draws_as_the_terrain_did(self):
        live = self.frame("map.json", size=(200, 150))
        self.export()
        for name in self.files():
            (self.dir / name).unlink()
        self.assertLess(np.abs(self.frame("für Godot/map/map.json", size=(200, 150)) - live).mean(), 0.3)
        self.assertEqual(json.loads((self.dir / "für Godot/map/map.json").read_text())["terrain"]["layers"][1]["slope"], [30, 90])

    def test_the_files_hold_what_engines_expect(self):
        self.assertIn("33 x 33, from 0 to 1.5 metres", self.export())
        self.assertEqual((self.dir / "für Godot/map/map-heights.r16").read_bytes(), self.heights.astype("<u2").tobytes())
        weights = np.dstack([self.read_image(f"für Godot/map/map-splat{i}.png") for i in range(2)])
        self.assert_close(weights.sum(axis=2), 255, 2)
        self.assert_close(weights[..., [3, 5, 6, 7]], 0)
        self.assert_close(self.read_image("für Godot/map/map-layer1-color.png", "RGB"), stone(3))
        normals = self.read_image("für Godot/map/map-layer1-normal.png")
        self.assert_close(normals[..., :3], normals_of(self.relief), 3)
        self.assert_close(normals[..., 3], self.layers[1][2]["height_map"])
        self.assert_close(self.read_image("für Godot/map/map-layer1-height.png", "L"), normals[..., 3])

    def test_metres_of_any_size_become_a_square_of_a_power_of_two_and_one(self):
        ramp = as_heightmap(lambda x, z: 10 * x + 60, 50)[:20]
        self.write_terrain(self.layers[:1], [], heights=ramp, height=2)
        self.assertIn("65 x 65, from -40 to 280 metres", self.export())
        raw = np.fromfile(self.dir / "für Godot/map/map-heights.r16", "<u2").reshape(65, 65)
        self.assert_close(raw, np.linspace(0, 65535, 65), 1)
        self.assert_close(np.asarray(Image.open(self.dir / "für Godot/map/map-normals.png"))[..., 0], 0)
        report = self.mipwalk("für Godot/map/map-heights.exr", "--view", "image", "--resolution", "500x200", "--explain", "250,100").stdout
        found = json.loads(report)
        self.assert_close(found["value"][:3], 2 * ramp[found["texel"][1], found["texel"][0]], 1e-4)

    def test_the_godot_scene_names_only_files_and_uniforms_that_are_there(self):
        self.export()
        folder = self.dir / "für Godot/map"
        scene, shader = (folder / "map.tscn").read_text(), (folder / "mipwalk_terrain.shader").read_text()
        paths = re.findall(r'path="(.*?)" type="Texture"', scene)
        self.assertEqual(len(paths), 10)
        for path in paths:
            self.assertTrue((folder / path).exists())
            settings = (folder / f"{path}.import").read_text()
            self.assertIn("fix_alpha_border=false", settings)
            self.assertIn(f"repeat={int('layer' in path)}", settings)
        self.assertLessEqual(set(re.findall(r"shader_param/(\w+)", scene)), set(re.findall(r"uniform \w+ (\w+)", shader)))

    def test_a_second_bake_keeps_the_import_settings_and_a_failed_one_everything(self):
        self.export()
        folder = self.dir / "für Godot/map"
        (folder / "map-splat0.png.import").write_text("mine")
        self.export()
        before = {path: path.read_bytes() for path in folder.iterdir()}
        self.assertEqual(before[folder / "map-splat0.png.import"], b"mine")
        self.write_image("layer0.png", flat(1, 2, 3))
        (self.dir / "layer4.png").write_bytes(b"broken")
        self.refused("bake", "map.json", "--to", folder, saying=["layer4.png"])
        self.assertEqual({path: path.read_bytes() for path in folder.iterdir()}, before)
