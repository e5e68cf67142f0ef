"""Small models that fill a frame, so that each pixel can be worked out by hand."""

import json

from support.drawing import CORNERS, DrawingTest, enlarge
from support.gltf import Gltf, base_color

CORNER_LINES = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
OBJ = CORNER_LINES + "usemtl m\nf 1/1 2/2 3/3 4/4\n"
TEXTURED = base_color(0)
UPRIGHT = enlarge(CORNERS, 8)


class ModelTest(DrawingTest):
    def setUp(self):
        super().setUp()
        self.write_image("corners.png", CORNERS)

    def begin(self, image="corners.png", **sampler):
        """A glTF whose texture 0 is that image."""
        model = Gltf()
        model.texture((self.dir / image).read_bytes(), **sampler)
        return model

    def save(self, model, name="model.glb"):
        return self.write_bytes(name, model.glb() if name.endswith(".glb") else model.text())

    def gltf(self, name="model.glb", material=TEXTURED, sampler=None, node=None, image="corners.png", uri=None,
             **attributes):
        """The square. Without a `uri`, the image and the vertices are inside the file."""
        model = Gltf()
        model.texture(uri or (self.dir / image).read_bytes(), **(sampler or {}))
        model.node(children=[model.node(model.primitive(material, **attributes), shown=False)], **(node or {}))
        if not uri:
            return self.save(model, name)
        return self.write_bytes(name, model.text(self.write_bytes("the square.bin", model.data).replace(" ", "%20")))

    def obj(self, mtl="map_Kd corners.png", name="model.obj", text=OBJ):
        self.write_bytes("model.mtl", f"newmtl m\n{mtl}\n".encode())
        return self.write_bytes(name, ("mtllib model.mtl\n" + text).encode())

    def show(self, model, *options, size=(16, 16), **scene):
        name = self.save(model) if isinstance(model, Gltf) else model
        return self.draw({}, [{"mesh": name}], *options, size=size, **scene)

    def warnings(self, model, status=0):
        name = self.save(model) if isinstance(model, Gltf) else model
        return self.mipwalk(name, "--resolution", "16x16", "--output", "frame.png", status=status).stderr

    def info(self, model, status=0):
        name = self.save(model) if isinstance(model, Gltf) else model
        return json.loads(self.mipwalk("info", name, "--json", status=status).stdout)[0]
