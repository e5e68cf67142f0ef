"""Broken and enormous models are refused in one line, before their memory is taken."""

import resource

import numpy as np

from support.models import OBJ, TEXTURED, ModelTest
from support.program import SANITIZED


def cap_memory():
    if not SANITIZED:  # whose shadow memory is far larger
        resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))


class BadModels(ModelTest):
    def assert_refused(self, model, cause):
        with self.subTest(cause=cause):
            self.refused("info", model, saying=[model, cause], preexec_fn=cap_memory)

    def edited(self, path, value):
        """The textured square, with one value of its JSON set. Accessors 0 to 2 are positions, UVs and indices."""
        model = self.begin()
        model.node(model.primitive(TEXTURED))
        *way, last = [int(key) if key.isdigit() else key for key in path.split(".")]
        holder = model.json
        for key in way:
            holder = holder[key]
        holder[last] = value
        return self.save(model)

    def test_each_index_offset_and_count_is_checked(self):
        zeros = {"componentType": 5126, "type": "VEC3", "count": 2 ** 32 - 1}
        sparse = {"count": 1, "indices": {"bufferView": 1, "componentType": 5125}, "values": {"bufferView": 1}}
        for path, value, cause in (
                ("nodes.0.children", [0], "cycle"), ("nodes.0.mesh", 1, "no index 1"), ("nodes.0.mesh", -1, "nodes[0].mesh"),
                ("nodes.0.skin", 0, "no index 0"), ("scene", 3, "no index 3"), ("textures.0.source", 7, "no index 7"),
                ("accessors.0.count", 2 ** 32 - 1, "do not fit"), ("accessors.0.count", 1e30, "accessors[0].count"),
                ("accessors.0.count", 3, "index 3"), ("accessors.1.count", 3, "fewer"),
                ("accessors.0.byteOffset", 2 ** 32 - 4, "do not fit"), ("accessors.0.type", "VEC2", "2 numbers"),
                ("accessors.2.componentType", 5126, "unsigned"), ("accessors.0.sparse", sparse, "past the 4 elements"),
                ("accessors.0", {**zeros, "sparse": sparse}, "--max-memory"),
                ("accessors.2", {**zeros, "componentType": 5125, "type": "SCALAR"}, "limit"),
                ("bufferViews.1.byteLength", 2 ** 32 - 1, "cut off"), ("bufferViews.1.byteStride", 4, "stride"),
                ("meshes.0.primitives.0.mode", 7, "mode"), ("asset.version", "1.0", "glTF 1.0"),
                ("bufferViews.1.extensions", {"EXT_meshopt_compression": {
                    "buffer": 0, "byteLength": 40, "byteStride": 12, "count": 4, "mode": "ATTRIBUTES"}}, "damaged"),
                ("meshes.0.primitives.0.extensions", {"KHR_draco_mesh_compression": {
                    "bufferView": 0, "attributes": {"POSITION": 0}}}, "Draco")):
            self.assert_refused(self.edited(path, value), cause)

    def test_nodes_that_double_at_each_level_and_billions_of_instances(self):
        self.assert_refused(self.edited("nodes", [{"children": [i + 1] * 2} for i in range(60)] + [{"mesh": 0}]), "child twice")
        model = self.begin()
        count = model.add("accessors", {"componentType": 5126, "type": "VEC3", "count": 4e9})
        model.node(model.primitive(), extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": count}}})
        self.assert_refused(self.save(model), "--max-memory")

    def test_a_long_chain_of_nodes_is_no_fault(self):
        chain = [{"children": [i + 1]} for i in range(100000)] + [{"mesh": 0}]
        self.assertEqual(self.info(self.edited("nodes", chain))["triangles"], 2)

    def test_gltf_is_strict_json(self):
        text = (self.dir / self.gltf("model.gltf")).read_bytes()
        self.assertEqual(self.info(self.write_bytes("marked.gltf", b"\xef\xbb\xbf" + text))["triangles"], 2)
        for broken in text[:-1] + b",}", text.replace(b"{", b"{\n// note\n", 1), text + b"}", text[:-9]:
            self.assert_refused(self.write_bytes("model.gltf", broken), "not valid JSON")

    def test_files_that_are_cut_off_or_lack_their_buffer(self):
        whole = (self.dir / self.gltf()).read_bytes()
        self.assert_refused(self.write_bytes("cut.glb", whole[:-40]), "cut off")
        self.assert_refused(self.write_bytes("old.glb", whole[:4] + b"\1" + whole[5:-40]), "glTF 1")
        self.assert_refused(self.write_bytes("empty.obj", b""), "empty")
        self.assert_refused(self.gltf("nan.glb", POSITION=[(np.nan, 0, 0)] * 4), "not a number")
        self.gltf("lost.gltf", uri="corners.png")
        (self.dir / "the square.bin").unlink()
        self.assert_refused("lost.gltf", "square.bin")

    def test_obj_errors_give_the_line(self):
        star = "".join(f"v {np.cos(i / 3200) * (1 + i % 2)} {np.sin(i / 3200) * (1 + i % 2)} 0\n" for i in range(20000))
        for text, cause in (
                (OBJ + "f 1 2 9\n", "line 12: the index 9"), (OBJ + "f 1/5 2/1 3/1\n", "line 12: the index 5 is past the last UV"),
                (OBJ + "f 1 2 -5\n", "line 12: a negative index"), (OBJ + "f 0 1 2\n", "line 12"),
                (OBJ + "f 1 2 1000000000\n", "line 12: the index 1000000000"), (OBJ + f"f 1 2 {10 ** 30}\n", "line 12"),
                (OBJ + "v 1 2\n", "line 12: it ends"), (OBJ + "v 1,2,3\n", "line 12"),
                (OBJ.replace("v 1 1", "v 1 1.#QNAN"), "not a number"), ("g nothing\n", "no triangles"),
                (OBJ + "f" + " 1" * (1 << 20), "line 12: its length"),
                (star + "f " + " ".join(map(str, range(1, 20001))), "not convex")):
            self.assert_refused(self.obj(text=text), cause)
        self.assert_refused(self.write_bytes("wide.obj", OBJ.encode("utf-16")), "UTF-8")
