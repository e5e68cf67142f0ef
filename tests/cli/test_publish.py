"""`mipwalk bake` to GLB: what the file holds, and that it looks like the live terrain."""

import io
import json

import numpy as np
from PIL import Image

from support.program import ROOT
from support.terrain import TerrainTest, expected_bake, flat, noise, read_glb, waves

CAMERA = ["--camera-position", "3,11,12", "--camera-target", "0,0,1"]


class PublishTest(TerrainTest):
    def setUp(self):
        super().setUp()
        tiles = [4, 3, 5.3, 2.5, 7, 3.3, 6, 4.4]
        self.layers = [(waves(i, 16 + 4 * i), tile) for i, tile in enumerate(tiles)]
        self.splats = [noise(1, 6, 6, 4) ** 3 >> 16, noise(2, 5, 7, 3) ** 3 >> 16]
        self.heights = (noise(3, 5, 7) * 257).astype(np.uint16)
        self.write_map(self.layers)

    def write_map(self, layers):
        self.write_terrain(layers, self.splats, (18, 12), self.heights, height=1.5, chunks=[3, 2])

    def test_khronos_validator_finds_nothing(self):
        for options in [["--size", 64], ["--size", 37, "--jpeg"]]:
            self.mipwalk("bake", "map.json", "map.glb", *options)
            self.validate_glb("map.glb")

    def test_each_chunk_has_its_mesh_and_its_part_of_the_bake_with_gutters(self):
        self.mipwalk("bake", "map.json", "map.glb", "--size", 64)
        document, view = read_glb(self.dir / "map.glb")
        self.assertNotIn("uri", json.dumps(document))
        self.assertEqual(len(document["meshes"]), 6)
        for index, mesh in enumerate(document["meshes"]):
            column, row = index % 3, index // 3
            primitive, = mesh["primitives"]
            surface = document["materials"][primitive["material"]]["pbrMetallicRoughness"]
            source = document["textures"][surface["baseColorTexture"]["index"]]["source"]
            image = Image.open(io.BytesIO(view(document["images"][source]["bufferView"])))
            self.assertEqual((image.format, image.mode), ("PNG", "RGB"))
            window = (60 * column - 2, 60 * row - 2, 64, 64)
            self.assert_close(np.asarray(image),
                              expected_bake(self.layers, self.splats, (18, 12), (180, 120), window),
                              0.75)
            accessor = document["accessors"][primitive["attributes"]["POSITION"]]
            x, y, z, _, _, _, u, v = np.frombuffer(view(accessor["bufferView"]), "<f4").reshape(-1, 8).T
            self.assert_close(u * 64, (x + 9) * 10 - window[0], 1e-3)
            self.assert_close(v * 64, (z + 6) * 10 - window[1], 1e-3)
            corners = self.heights[2 * row:2 * row + 3, 2 * column:2 * column + 3]
            self.assert_close(y, corners.ravel() / 65535 * 1.5, 1e-6)

    def test_jpeg_is_near_the_png(self):
        images = []
        for options, kind in [([], "PNG"), (["--jpeg"], "JPEG")]:
            self.mipwalk("bake", "map.json", "map.glb", "--size", 300, *options)
            document, view = read_glb(self.dir / "map.glb")
            image = Image.open(io.BytesIO(view(document["images"][4]["bufferView"])))
            self.assertEqual(image.format, kind)
            images.append(np.asarray(image).astype(int))
        self.assertLess(np.abs(images[0] - images[1]).mean(), 1)

    def error_on_terrain(self, live, name):
        published = self.frame(name, *CAMERA, size=(320, 240))
        on_terrain = (live != live[0, 0]).any(axis=2)
        self.assertGreater(on_terrain.mean(), 0.3)
        return np.abs(live - published)[on_terrain].mean()

    def test_published_looks_like_live_unless_the_tiling_is_ignored(self):
        live = self.frame("map.json", *CAMERA, size=(320, 240))
        self.mipwalk("bake", "map.json", "right.glb", "--size", 256)
        # What a baker that forgot the tiling would make: each layer once over the terrain.
        self.write_map([(pixels, 18) for pixels, _ in self.layers])
        self.mipwalk("bake", "map.json", "wrong.glb", "--size", 256)
        for source in [*self.dir.glob("*.png"), self.dir / "map.json"]:
            source.unlink()
        self.assertLess(self.error_on_terrain(live, "right.glb"), 2)
        self.assertGreater(self.error_on_terrain(live, "wrong.glb"), 10)

    def test_a_published_terrain_keeps_its_anisotropy_light_and_tint(self):
        checker = np.kron(np.indices((4, 4)).sum(axis=0) % 2, np.ones((8, 8)))[..., None] * (200, 90, 30)
        light = self.write_image("light.png", waves(1, 16))
        for material in [{}, {"lit": True, "color": "#c0ff80", "light_map": light}]:
            self.write_terrain([(checker, 2)], [], (16, 16), self.heights, {"materials": {"land": material}},
                               height=1.5, chunks=[2, 2], material="land")
            self.mipwalk("bake", "map.json", "map.glb", "--size", 132)
            self.assertLess(self.error_on_terrain(self.frame("map.json", *CAMERA, size=(320, 240)), "map.glb"), 1)

    def test_chunks_show_no_seams(self):
        frames = []
        for chunks, size in [(1, 486), (4, 124)]:  # 480 texels across, either way
            self.write_terrain([(noise(1, 32, 32, 3), 1.3)], [], chunks=chunks)
            self.mipwalk("bake", "map.json", "map.glb", "--size", size)
            frames.append(self.frame("map.glb", "--camera-position", "0,1,0.5", "--camera-target", "0,0,0",
                                     "--anisotropy", 1, size=(256, 256)))
        self.assert_close(frames[0], frames[1], 3)

    def test_a_large_chunk_and_many_small_ones(self):
        for chunks, size in [([1, 1], 4100), ([64, 32], 8)]:
            self.write_terrain([(flat(10, 200, 30), 4)], [], chunks=chunks)
            self.mipwalk("bake", "map.json", "map.glb", "--size", size)
            document, view = read_glb(self.dir / "map.glb")
            self.assertEqual([node["mesh"] for node in document["nodes"]], list(range(chunks[0] * chunks[1])))
            image = Image.open(io.BytesIO(view(document["images"][-1]["bufferView"])))
            self.assertEqual((max(image.size), image.getcolors()[0][1]), (size, (10, 200, 30)))

    def test_block_compressed_layers_verify(self):
        self.write_map(self.layers[:2])
        self.mipwalk("convert", "layer1.png", "layer1.dds", "--format", "bc1")
        (self.dir / "layer1.dds").replace(self.dir / "layer1.png")
        self.assertLess(max(self.verify("map.ktx2", 512)), 2)

    def test_the_shipped_example_verifies(self):
        scene = ROOT / "assets" / "scenes" / "terrain.json"
        *from_afar, close_up = self.verify("example.glb", 1024, scene=scene)
        self.assertLess(max(from_afar), 2)
        self.assertGreater(close_up, 2)  # its layers are far finer than that

    def test_verify_tells_a_large_bake_from_a_small_one(self):
        self.assertLess(max(self.verify("map.glb", 256)), 2)
        self.assertLess(max(self.verify("map.png", 768)), 2)
        self.assertGreater(min(self.verify("map.png", 12)), 4)
