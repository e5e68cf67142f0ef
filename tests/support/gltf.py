"""Writes glTF files from the specification, with no code in common with mipwalk's reader."""

import base64
import json
import struct

import numpy as np

COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = range(7)
NEAREST, LINEAR, CLAMP, MIRROR = 9728, 9729, 33071, 33648

# A square from -1 to 1, counter-clockwise from its bottom left.
SQUARE = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
UVS = np.array([(0, 1), (1, 1), (1, 0), (0, 0)])
HALVES = [0, 1, 2, 0, 2, 3]


def base_color(index, **keys):
    return {"pbrMetallicRoughness": {"baseColorTexture": {"index": index, **keys}}}


def plain(*rgba, **keys):
    return {"pbrMetallicRoughness": {"baseColorFactor": [*rgba, 1][:4]}, **keys}


class Gltf:
    """Each method adds something and returns its index. `json` is there to be edited."""

    def __init__(self):
        self.json = {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}
        self.data = bytearray()

    def add(self, kind, item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def view(self, content, **keys):
        self.data += bytes(-len(self.data) % 4)
        index = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(content), **keys})
        self.data += content
        return index

    def accessor(self, values, kind="f4", stride=0, **keys):
        rows = np.asarray(values).astype("<" + kind).reshape(len(values), -1)
        content = b"".join(row.tobytes().ljust(stride, b"\xff") for row in rows) if stride else rows.tobytes()
        view = self.view(content, **({"byteStride": stride} if stride else {}))
        if rows.shape[1] == 3 and kind == "f4" and np.isfinite(rows).all():
            keys = {"min": rows.min(0).tolist(), "max": rows.max(0).tolist(), **keys}
        return self.add("accessors", {"bufferView": view, "componentType": COMPONENT_TYPES[kind], "count": len(rows),
                                      "type": SHAPES[rows.shape[1]], **keys})

    def texture(self, image, **sampler):
        """`image` is a file's bytes, or its URI."""
        source = {"uri": image} if isinstance(image, str) else {"bufferView": self.view(image), "mimeType": "image/png"}
        return self.add("textures", {
            "source": self.add("images", source),
            "sampler": self.add("samplers", {"magFilter": NEAREST, "minFilter": NEAREST, **sampler})})

    def primitive(self, material=None, indices=HALVES, mode=TRIANGLES, **attributes):
        """An attribute is an accessor's index, or its values as floats. The default is the square."""
        attributes = attributes if "POSITION" in attributes else {"POSITION": SQUARE, "TEXCOORD_0": UVS, **attributes}
        primitive = {"mode": mode, "attributes": {
            key: values if isinstance(values, int) else self.accessor(values) for key, values in attributes.items()}}
        if indices is not None:
            primitive["indices"] = indices if isinstance(indices, int) else self.accessor(np.ravel(indices), "u4")
        if material is not None:
            primitive["material"] = self.add("materials", material)
        return primitive

    def node(self, *primitives, shown=True, **keys):
        if primitives:
            keys["mesh"] = self.add("meshes", {"primitives": list(primitives)})
        index = self.add("nodes", keys)
        if shown:
            self.json["scenes"][0]["nodes"].append(index)
        return index

    def require(self, extension):
        for key in "extensionsUsed", "extensionsRequired":
            self.json.setdefault(key, []).append(extension)

    def text(self, uri=None):
        """A .gltf file. Its buffer is the file at `uri`, or else inside it."""
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        return json.dumps({**self.json, "buffers": [{"byteLength": len(self.data), "uri": uri}]}).encode()

    def glb(self):
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.data)}]}, separators=",:").encode()
        text += b" " * (-len(text) % 4)
        data = self.data + bytes(-len(self.data) % 4)
        return (struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON") + text
                + struct.pack("<I4s", len(data), b"BIN") + data)
