"""Small models that between them use all that the glTF and OBJ readers know."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np

from support import gltf as g
from support.models import OBJ


def textured():
    model = g.Gltf()
    turned = {"KHR_texture_transform": {"offset": [0.5, 0], "rotation": 1, "scale": [2, 3], "texCoord": 1}}
    inside, named = {"index": model.texture(b"image", wrapS=g.CLAMP)}, {"index": model.texture("a%20b.png")}
    model.json["textures"][1]["extensions"] = {"KHR_texture_basisu": {"source": model.add("images", {"uri": "data:,%41"})}}
    material = {**g.base_color(0, extensions=turned), "normalTexture": {**named, "scale": 2}, "emissiveTexture": inside,
                "alphaMode": "MASK", "alphaCutoff": 0.3, "doubleSided": True}
    glossy = {"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": named, "glossinessFactor": 0.5}}}
    model.node(model.primitive(material, TEXCOORD_1=g.UVS, NORMAL=g.SQUARE, TANGENT=np.eye(4)), scale=[-1, 1, 2])
    model.node(model.primitive(glossy, None, g.TRIANGLE_STRIP), matrix=np.eye(4).ravel().tolist())
    model.require("KHR_texture_transform")
    return model


def posed():
    model = g.Gltf()
    joint = model.node(shown=False, rotation=[0, 1, 0, 0])
    square = model.primitive(JOINTS_0=model.accessor(np.eye(4), "u1"), WEIGHTS_0=model.accessor(np.eye(4) * 99, "u2", normalized=True))
    square["targets"] = [{"POSITION": 0}]
    skin = model.add("skins", {"joints": [joint, 1], "inverseBindMatrices": model.accessor([np.eye(4)] * 2)})
    model.node(square, skin=skin, weights=[0.5], children=[joint], translation=[1, 2, 3])
    model.node(mesh=0, extensions={"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 2}}})
    return model


def sparse():
    model = g.Gltf()
    view = model.view(bytes([0, 2] + [7] * 14))
    positions = model.accessor(g.SQUARE, "i2", stride=8, sparse={
        "count": 2, "indices": {"bufferView": view, "componentType": 5121}, "values": {"bufferView": view, "byteOffset": 2}})
    indices = model.accessor([0, 1, 2, 3], "u1")
    model.node(*(model.primitive(None, indices, mode, POSITION=positions, COLOR_0=positions) for mode in range(7)))
    return model


def gltf():
    for model in textured(), posed(), sparse():
        yield model.glb()
        yield model.text()
    model = g.Gltf()
    model.node(model.primitive(NORMAL=[(0, 0, 1)] * 4))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.glb").write_bytes(model.glb())
        subprocess.run(["gltfpack", "-i", "in.glb", "-o", "out.glb", "-cc"], cwd=folder, check=True)
        yield Path(folder, "out.glb").read_bytes()


def obj():
    yield (f'mtllib "a b.mtl" c.mtl\n{OBJ}\f newmtl m\nKd 1 .5 0\nd 0.5\nTr 1\nNs 9\nPr 1\nKe 1\nmap_d -imfchan m a.png # b\n'
           'map_Kd -s 2 2 -o 1 -clamp on -mm 0 2 "a b.png"\nnorm n.png -bm 2\nbump b.png\nnewmtl n\nrefl -type sphere r').encode()
    yield (b"\xef\xbb\xbfv 0 0 0 255 0 0\r\nv 4,5 0 1e-1\r\nv 4 4 0\r\nv 2 1. +0\r\nv 0 4 0 1\r\nvn 0 nan 1\r\ns 1\r\ng a\r\n"
           b"f 1 2 3 \\\r\n 4 5\r\nusemtl b\r\nf -1 -2 -3\r\ns off\r\nf 1//1 2//1 3//-1\r\nl 1 2 3\r\np 4 5\r\ncurv 0 1")
    yield b"v 0 0 0\rv 1 1 1"
