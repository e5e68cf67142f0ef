"""glTF, GLB and OBJ models, with files written here from the formats' specifications."""

import base64
import json
import struct

import numpy as np

from support.drawing import BACKGROUND, BLUE, CORNERS, GREEN, RED, DrawingTest, enlarge
from support.formats import padded
from support.program import to_srgb

# A square that fills the frame, counter-clockwise from its bottom left.
SQUARE = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
UVS = np.array([(0, 1), (1, 1), (1, 0), (0, 0)])
OBJ = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 4/4\n"
NEAREST, LINEAR, CLAMP, MIRROR = 9728, 9729, 33071, 33648
TEXTURED = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}


class ModelTest(DrawingTest):
    def setUp(self):
        super().setUp()
        self.write_image("corners.png", CORNERS)

    def gltf(self, name="model.glb", material=TEXTURED, sampler=None, node=None, image="corners.png", uri=None,
             **attributes):
        """The square. Without a `uri`, the image and the vertices are inside the file."""
        views, accessors, data = [], [], b""

        def add_view(content):
            nonlocal data
            views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(content)})
            data += padded(content)
            return len(views) - 1

        attributes = {"POSITION": SQUARE, "TEXCOORD_0": UVS, **attributes}
        for values in attributes.values():
            accessors.append({"bufferView": add_view(np.array(values, "<f4").tobytes()), "componentType": 5126,
                              "count": 4, "type": f"VEC{len(values[0])}"})
        accessors.append({"bufferView": add_view(bytes([0, 1, 2, 0, 2, 3])), "componentType": 5121,
                          "count": 6, "type": "SCALAR"})
        source = {"uri": uri} if uri else {"bufferView": add_view((self.dir / image).read_bytes()), "mimeType": "image/png"}
        buffer = {"byteLength": len(data)}
        if uri:
            buffer["uri"] = self.write_bytes("the square.bin", data).replace(" ", "%20")
        elif not name.endswith(".glb"):
            buffer["uri"] = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
        text = json.dumps({
            "asset": {"version": "2.0"}, "extensionsUsed": ["KHR_texture_transform"], "scene": 0,
            "scenes": [{"nodes": [0]}], "nodes": [{"children": [1], **(node or {})}, {"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {key: i for i, key in enumerate(attributes)},
                                        "indices": len(attributes), "material": 0}]}],
            "materials": [material], "textures": [{"source": 0, "sampler": 0}], "images": [source],
            "samplers": [{"magFilter": NEAREST, "minFilter": NEAREST, **(sampler or {})}],
            "accessors": accessors, "bufferViews": views, "buffers": [buffer]}).encode()
        if name.endswith(".glb"):
            text += b" " * (-len(text) % 4)
            text = (struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON") + text
                    + struct.pack("<I4s", len(data), b"BIN") + data)
        return self.write_bytes(name, text)

    def obj(self, mtl="map_Kd corners.png", name="model.obj", text=OBJ):
        self.write_bytes("model.mtl", f"newmtl m\n{mtl}\n".encode())
        return self.write_bytes(name, ("mtllib model.mtl\n" + text).encode())

    def show(self, model, *options, **scene):
        return self.draw({}, [{"mesh": model}], *options, size=(16, 16), **scene)


class Gltf(ModelTest):
    def test_the_texture_is_upright_whether_embedded_or_beside_the_file(self):
        self.write_image("façade one.png", CORNERS)
        for model in self.gltf(), self.gltf("inline.gltf"), self.gltf("apart.gltf", uri="fa%C3%A7ade%20one.png"):
            with self.subTest(model=model):
                self.assert_close(self.show(model), enlarge(CORNERS, 8))

    def test_samplers_give_the_wraps_and_the_filter(self):
        wrapped = self.show(self.gltf(sampler={"wrapS": MIRROR, "wrapT": CLAMP}, TEXCOORD_0=UVS * 2))
        self.assert_close(wrapped, enlarge(CORNERS[np.ix_([0, 1, 1, 1], [0, 1, 1, 0])], 4))
        smooth = self.show(self.gltf(sampler={"magFilter": LINEAR, "wrapS": CLAMP, "wrapT": CLAMP}))
        self.assert_close(smooth[0, :, 1], to_srgb((np.arange(16) + 0.5) / 8 - 0.5), 2)

    def test_the_factor_and_vertex_colours_are_linear_and_unlit(self):
        material = {"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0.2, 1]}}
        frame = self.show(self.gltf(material=material, COLOR_0=[(1, 0.25, 0.5)] * 4))
        self.assert_close(frame, to_srgb((0.5, 0.25, 0.1)), 1)

    def test_alpha_modes(self):
        material = {"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.4]}}
        for keys, expected in (({}, 255), ({"alphaMode": "BLEND"}, 170), ({"alphaMode": "MASK"}, 0),
                               ({"alphaMode": "MASK", "alphaCutoff": 0.3}, 255)):
            with self.subTest(keys=keys):
                self.assert_close(self.show(self.gltf(material={**material, **keys}), background="#000000"), expected, 1)

    def test_nodes_place_mirror_and_turn_the_mesh(self):
        turned = {"rotation": [0, 1, 0, 0]}
        self.assert_close(self.show(self.gltf(node=turned)), BACKGROUND)
        for model in (self.gltf("both.glb", {**TEXTURED, "doubleSided": True}, node=turned),
                      self.gltf(node={"scale": [-1, 1, 1]})):
            self.assert_close(self.show(model), enlarge(CORNERS[:, ::-1], 8))
        moved = self.show(self.gltf(node={"translation": [1, -1, 0]}))
        self.assert_close(moved[8:, 8:], RED)
        self.assert_close(moved[:8], BACKGROUND)

    def test_a_texture_transform_and_a_second_set_of_coordinates(self):
        texels = np.arange(48).reshape(4, 4, 3) * 5
        self.write_image("texels.png", texels)
        # By the extension's formula, a quarter turn takes (u, v) to (v, -u).
        for keys, expected in (
                ({"extensions": {"KHR_texture_transform": {"offset": [0.25, 0.5], "scale": [0.5, 0.5]}}}, texels[2:, 1:3]),
                ({"extensions": {"KHR_texture_transform": {"rotation": np.pi / 2}}}, np.rot90(texels, -1)),
                ({"texCoord": 1}, texels[:2, :2])):
            with self.subTest(keys=keys):
                material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, **keys}}}
                frame = self.show(self.gltf(material=material, image="texels.png", TEXCOORD_1=UVS / 2))
                self.assert_close(frame, enlarge(expected, 16 // len(expected)))

    def test_a_normal_texture_is_green_up_and_waits_for_lit(self):
        bumpy = {"material": {"normalTexture": {"index": 0}}, "image": self.flat_image(179, 191, 225),
                 "NORMAL": [(0, 0, 1)] * 4}
        for tangents in {}, {"TANGENT": [(1, 0, 0, 1)] * 4}:
            with self.subTest(tangents=tangents):
                model = self.gltf(**bumpy, **tangents)
                self.assert_close(self.show(model, "--view", "normals"), (179, 191, 225), 1)
        self.assert_close(self.show(model), 255)
        self.assert_close(self.show(model, "--lit", "on", light={"direction": [0, 1, 0]}), to_srgb(0.15 + 0.85 * 0.498), 1)


class Obj(ModelTest):
    def test_the_texture_is_upright_and_uv_origin_turns_it_over(self):
        self.assert_close(self.show(self.obj(), "--filter", "nearest"), enlarge(CORNERS, 8))
        flipped = self.show(self.obj(), "--filter", "nearest", "--uv-origin", "top-left")
        self.assert_close(flipped, enlarge(CORNERS[::-1], 8))

    def test_its_colour_is_srgb(self):
        self.assert_close(self.show(self.obj("Kd 1 0.4 0")), (255, 102, 0))

    def test_norm_is_a_normal_map_and_bump_is_not_guessed_at(self):
        image = self.flat_image(179, 191, 225)
        self.assert_close(self.show(self.obj(f"norm {image}"), "--view", "normals"), (179, 191, 225), 1)
        warning = self.mipwalk(self.obj(f"map_Bump -bm 1.0 {image}"), "--output", "frame.png").stderr
        self.assertRegex(warning, f"{image}.*--normal-map or --height-map")

    def test_files_as_exporters_and_windows_write_them(self):
        (self.dir / "Maps").mkdir()
        self.write_image("Maps/Façade one.PNG", CORNERS)
        for path in "Maps/Façade one.PNG", "maps\\façade one.png", "C:\\Users\\art\\corners.png":
            with self.subTest(path=path):
                model = self.obj(f"Kd 0.8 0.8 0.8\nmap_Kd {path}", "Modèle 1.OBJ")
                for file in self.dir / model, self.dir / "model.mtl":
                    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
                self.assert_close(self.show(model, "--filter", "nearest"), enlarge(CORNERS, 8))

    def test_a_missing_material_file_is_a_warning(self):
        model = self.obj()
        (self.dir / "model.mtl").unlink()
        self.assertIn("model.mtl", self.mipwalk(model, "--output", "frame.png").stderr)


class AnyModel(ModelTest):
    def test_a_given_image_or_material_lies_upright_on_either_format(self):
        self.write_image("other.png", CORNERS[::-1])
        for model, origin in (self.gltf(), "top-left"), (self.obj(), "bottom-left"):
            with self.subTest(model=model):
                frame = self.frame("other.png", "--mesh", model, "--filter", "nearest",
                                   "--camera-position", "0,0,3", "--camera-target", "0,0,0")
                self.assert_close(frame[16::32, 16::32], CORNERS[::-1])
                materials = {"m": {"texture": "other.png", "filter": "nearest", "uv_origin": origin}}
                self.assert_close(self.draw(materials, [{"mesh": model, "material": "m"}])[16::32, 16::32], CORNERS[::-1])

    def test_it_stays_at_its_own_coordinates_and_is_framed_whatever_its_size(self):
        for size in 1e-4, 1, 1e5:
            with self.subTest(size=size):
                model = self.gltf(node={"translation": [10 * size, 0, 0], "scale": [size] * 3})
                result = self.mipwalk(model, "--stats", "--resolution", "64x64", "--output", "frame.png")
                self.assert_close(np.divide(json.loads(result.stdout)["camera"]["target"], size), (10, 0, 0), 1e-3)
                frame = self.read_image("frame.png", "RGB")
                self.assert_close(frame[[24, 24, 40], [24, 40, 24]], [RED, GREEN, BLUE])
                self.assert_close(frame[[0, -1]], BACKGROUND)

    def test_the_content_decides_the_format(self):
        (self.dir / self.gltf()).rename(self.dir / "misnamed.obj")
        self.assert_close(self.show("misnamed.obj"), enlarge(CORNERS, 8))

    def test_broken_models_are_refused_in_one_line(self):
        whole = (self.dir / self.gltf()).read_bytes()
        self.gltf("lost.gltf", uri="corners.png")
        (self.dir / "the square.bin").unlink()
        cases = {
            self.write_bytes("cut.glb", whole[:-40]): "", self.write_bytes("empty.obj", b""): "empty",
            "lost.gltf": "square.bin", self.obj(name="lines.obj", text="v 0 0 0\nv 1 1 1\nl 1 2\n"): "no triangles",
            self.obj(name="index.obj", text="v 0 0 0\nf 1 2 9\n"): "index",
            self.gltf("nan.glb", POSITION=[(np.nan, 0, 0)] * 4): "not a number",
        }
        for model, cause in cases.items():
            with self.subTest(model=model):
                self.refused(model, "--output", "frame.png", saying=[model, cause])
