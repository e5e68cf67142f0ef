"""Scene files as people save them, and as they get them wrong."""

import json
import unicodedata

from support.drawing import BACKGROUND, CAMERA, CORNERS, RED, WHITE, DrawingTest, enlarge, quad
from support.program import WINDOWS

TEXT = """{
  "version": 1,
  "camera": {"position": [0, 0, 1], "target": [0, 0, 0], "fov": 90},
  "materials": {"m": {"texture": "textures/brick façade.png", "filter": "nearest"}},
  "objects": [
    {"shape": "quad", "material": "m", "scale": 2}
  ]
}
"""


class Saved(DrawingTest):
    def setUp(self):
        super().setUp()
        (self.dir / "my scène/textures").mkdir(parents=True)
        self.write_image("my scène/textures/brick façade.png", CORNERS)

    def test_each_form_gives_the_same_frame(self):
        forms = {
            "clean.json": TEXT, "UPPER.JSON": TEXT, "notepad.json.txt": TEXT,
            "bom.json": "\ufeff" + TEXT, "crlf.json": TEXT.replace("\n", "\r\n"), "cr.json": TEXT.replace("\n", "\r"),
            "escaped.json": json.dumps(json.loads(TEXT)), "decomposed.json": unicodedata.normalize("NFD", TEXT),
            "commas.json": TEXT.replace("2}", "2,},").replace("  ]", "  ],"),
            "comments.json": "// mine\n" + TEXT.replace("[\n", '[ /* "a", [b */\n').replace("2}", "2} // }, {"),
            "windows.json": TEXT.replace("textures/", ".\\\\textures\\\\"),
            "backslash.json": TEXT.replace("textures/", ".\\textures\\"),
            "case.json": TEXT.replace("textures/brick façade.png", "Textures/BRICK FAÇADE.PNG").replace("quad", "Quad"),
            "unversioned.json": TEXT.replace('"version": 1,', ""),
            "fraction.json": TEXT.replace('"version": 1,', '"version": 1.0,'),
        }
        for name, text in forms.items():
            with self.subTest(name=name):
                self.assert_close(self.frame(self.write_bytes("my scène/" + name, text.encode())), enlarge(CORNERS, 32))

    def test_each_slip_is_named_with_its_line(self):
        slips = [
            (TEXT.encode("utf-16"), ["line 1", "UTF-8"]), (TEXT.encode("cp1252"), ["line 4", "UTF-8"]),
            *([] if WINDOWS else [(TEXT.replace("textures/", "C:\\art\\"), ["line 4", "Windows"])]),
            (TEXT.replace('"m", "scale"', '"m" "scale"'), ["line 6", "comma"]),
            (TEXT.replace("2}", '2}\n{"shape": "cube"}'), ["line 7", "comma"]),
            (TEXT.replace("2}", "2},,"), ["line"]), (TEXT.replace('"quad"', "“quad”"), ["line 6", "quote"]),
            (TEXT.replace('"nearest"', '"nearest'), ["line 4", "quote"]), (TEXT[:-6], ["line 6", "ends early"]),
            (TEXT + TEXT, ["line 9"]), (TEXT.replace(": 2", ": NaN"), ["line 6", "NaN"]),
            (TEXT.replace(": 2", ": -Infinity"), ["line 6", "Infinity"]),
            (TEXT.replace(": 2", ": " + "[" * 100000), ["line 6", "limit"]),
        ]
        for text, saying in slips:
            with self.subTest(saying=saying):
                self.write_bytes("slip.json", text if isinstance(text, bytes) else text.encode())
                self.refused("slip.json", "--output", "frame.png", saying=["slip.json", *saying])


class Values(DrawingTest):
    def test_each_wrong_value_is_named_with_its_place(self):
        def cube(**keys):
            return {"materials": {"wood": {}}, "objects": [{"shape": "cube"}, {"shape": "cube", **keys}]}

        def material(**keys):
            return {"materials": {"m": keys}, "objects": [quad("m")]}

        cases = [
            (cube(positon=[0, 0, 0]), "objects[1].positon", '"position"'), (cube(material="wod"), "material", '"wood"'),
            (cube(position=[0, 0]), "objects[1].position", "3 items"), (cube(scale="2"), "objects[1].scale", "number"),
            (cube(spin=[0, 1e39, 0]), "objects[1].spin[1]", "number"), (cube(shape="ball"), "shape", "sphere"),
            (cube(orbit={"axis": [0, 0, 0]}), "objects[1].orbit.axis", "[0, 0, 0]"), (cube(mesh="a.obj"), "[1]", "either"),
            (material(filtre="linear"), "materials.m.filtre", '"filter"'), (material(color="red"), "m.color", "#rrggbb"),
            (material(anisotropy=0), "m.anisotropy", "1 to 16"), (material(reflectivity=-1), "reflectivity", "0 to 1"),
            (material(lod_bias="nan"), "m.lod_bias", "number"), (material(tiling=[1, 2, 3]), "m.tiling", "one number or two"),
            (material(tiling="inf"), "m.tiling", "number"), (material(texture="absent.png"), "absent.png", "No such file"),
            (material(layers=[{"texture": "a.png"}] * 8), "m.layers", "7"), (material(layers=[{}]), "layers[0]", "texture"),
            (material(stencil={"ref": 256}), "m.stencil.ref", "255"), (material(stencil={"ref": 1.5}), "ref", "whole"),
            ({"materials": {"m": {"mirror": True}}, "objects": [{"shape": "cube", "material": "m"}]}, "[0]", "quad"),
            ({"camera": {"fov": 0}}, "camera.fov", "179"), ({"camera": {"fov": 180}}, "camera.fov", "179"),
            ({"light": {"direction": [0, 0, 0]}}, "light.direction", "[0, 0, 0]"),
            ({"environment": ["a.png"] * 5}, "environment", "6 items"), ({"version": 2, "fog": 1}, "version", "newer"),
            ({"objects": {"shape": "cube"}}, "objects", "list"), ({"%s\x1b[2J": 1}, "%s\\x1b[2J", "unknown key"),
        ]
        for scene, *saying in cases:
            with self.subTest(saying=saying):
                self.refused(self.write_scene(scene), "--output", "frame.png", saying=saying)

    def test_a_key_given_twice_is_refused(self):
        for text in '{"objects": [], "objects": [{"shape": "cube"}]}', '{"objects": [{"shape": "cube", "shape": "quad"}]}':
            self.refused(self.write_bytes("twice.json", text.encode()), "--output", "frame.png", saying=["twice"])

    def test_an_empty_scene_and_an_object_of_size_0_show_the_background(self):
        for scene in {}, {"objects": [{"shape": "cube", "scale": 0}]}, {"camera": CAMERA, "objects": []}:
            self.assert_close(self.frame(scene), BACKGROUND)

    def test_a_camera_on_its_target_looks_along_minus_z(self):
        frame = self.draw({"m": {"color": "#ff0000"}}, [quad("m")], camera={**CAMERA, "target": CAMERA["position"]})
        self.assert_close(frame, RED)

    def test_with_no_camera_everything_is_framed_at_any_size(self):
        for size in 1e-5, 1, 1e8:
            with self.subTest(size=size):
                frame = self.frame({"objects": [{"shape": "cube", "scale": size, "position": [3 * size, size, 0]}]})
                self.assert_close(frame[3:-3, 3:-3], WHITE)
                self.assert_close(frame[[0, -1]], BACKGROUND)

    def test_too_many_objects_are_refused_before_any_is_read(self):
        self.write_bytes("many.json", b'{"objects": [' + b"0," * 2000000 + b"0]}")
        self.refused("many.json", "--output", "frame.png", saying=["2000001 objects", "limit"])
