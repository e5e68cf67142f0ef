"""The tangents that a model lacks, against MikkTSpace's definition and against ones that Blender baked."""

import json
import shutil

import numpy as np

from support import gltf as g
from support.drawing import unit
from support.gltf import SQUARE, UVS
from support.models import ModelTest
from support.program import MODELS, needs_models

TILT = (204, 166, 222)


def mikktspace(positions, normals, uvs, triangles):
    """For a patch whose triangles all join, and whose UVs nowhere turn over."""
    sums = np.zeros((len(positions), 3))
    for triangle in triangles:
        along_u = np.linalg.solve(uvs[triangle[1:]] - uvs[triangle[0]], positions[triangle[1:]] - positions[triangle[0]])[0]
        for i, vertex in enumerate(triangle):
            vectors = np.array([along_u, *(positions[np.roll(triangle, -i)[1:]] - positions[vertex])])
            tangent, first, second = unit(vectors - np.outer(vectors @ normals[vertex], normals[vertex]))
            sums[vertex] += tangent * np.arccos(first @ second)
    return np.hstack([unit(sums), np.ones((len(sums), 1))])


class Tangents(ModelTest):
    def bumps(self, indices, **attributes):
        model = self.begin(self.flat_image(*TILT))
        model.node(model.primitive({"normalTexture": {"index": 0}}, indices, **attributes))
        return self.show(model, "--view", "normals", size=(64, 64))

    def test_an_uneven_patch_whether_its_vertices_are_shared_or_not(self):
        random = np.random.default_rng(1)
        grid = np.stack(np.meshgrid(*[np.linspace(-1, 1, 4)] * 2), -1).reshape(-1, 2)
        positions = np.hstack([grid, np.zeros((16, 1))]) + random.uniform(-0.15, 0.15, (16, 3))
        normals = unit((0, 0, 1) + random.uniform(-0.5, 0.5, (16, 3)))
        uvs = grid * (1, -1) + random.uniform(-0.16, 0.16, (16, 2))
        triangles = np.array([np.add(cell, half) for cell in (0, 1, 2, 4, 5, 6, 8, 9, 10) for half in ((0, 1, 5), (0, 5, 4))])
        given = {"POSITION": positions, "NORMAL": normals, "TEXCOORD_0": uvs}
        expected = self.bumps(triangles, **given, TANGENT=mikktspace(positions, normals, uvs, triangles))
        self.assertGreater(np.abs(self.bumps(triangles, **given, TANGENT=[(1, 0, 0, 1)] * 16) - expected).max(), 15)
        self.assert_close(self.bumps(triangles, **given), expected, 1)
        self.assert_close(self.bumps(None, **{key: values[triangles.ravel()] for key, values in given.items()}), expected, 1)

    def test_vertices_on_a_mirror_seam_are_split(self):
        positions = [(x, y, 0) for y in (-1, 1) for x in (-1, 0, 1)]
        for normals in {"NORMAL": [(0, 0, 1)] * 6}, {}:
            frame = self.bumps([0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4], POSITION=positions, **normals,
                               TEXCOORD_0=[(1 - abs(x), -y) for x, y, _ in positions])
            self.assert_close(frame[:, :32], TILT, 1)
            self.assert_close(frame[:, 32:], (255 - TILT[0], *TILT[1:]), 1)

    def test_uvs_with_no_area_still_give_a_normal(self):
        self.assert_close(self.bumps(g.HALVES, TEXCOORD_0=UVS * 0)[..., 2], TILT[2], 1)

    def test_a_map_that_an_option_adds_gets_them_too(self):
        model = self.gltf(POSITION=SQUARE, TEXCOORD_0=np.roll(UVS, 1, 0))
        frame = self.show(model, "--normal-map", self.flat_image(*TILT), "--view", "normals")
        self.assert_close(frame, (255 - TILT[1], TILT[0], TILT[2]), 1)

    @needs_models
    def test_they_match_those_that_blender_exported(self):
        folder = shutil.copytree(MODELS / "NormalTangentMirrorTest", self.dir / "copy", copy_function=shutil.copyfile)
        folder.chmod(0o700)
        path = next(folder.glob("*.gltf"))
        expected = self.frame(path, "--view", "normals", size=(512, 512))
        document = json.loads(path.read_text())
        del document["meshes"][0]["primitives"][0]["attributes"]["TANGENT"]
        path.write_text(json.dumps(document))
        self.assert_close(self.frame(path, "--view", "normals", size=(512, 512)), expected, 2)
