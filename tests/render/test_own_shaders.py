"""--export-shaders and --shader-dir, and the page that teaches them."""

import re

import numpy as np

from support import shader_page
from support.drawing import BACKGROUND, BLUE, RED, DrawingTest, quad
from support.program import ROOT, SMALL, to_srgb

OWN = "--shader-dir", "shaders"


class ShaderTest(DrawingTest):
    def setUp(self):
        super().setUp()
        self.assertEqual(self.mipwalk("--export-shaders", "shaders").stderr, "")
        self.shaders = self.dir / "shaders"

    def insert(self, file, before, text):
        """Returns the number of the first new line."""
        start, found, rest = (self.shaders / file).read_text().partition(before)
        self.assertTrue(found, before)
        (self.shaders / file).write_text(start + text + before + rest)
        return start.count("\n") + 1


class Export(ShaderTest):
    def test_it_gives_the_source_and_that_draws_the_same(self):
        self.assertEqual({path.name: path.read_bytes() for path in self.shaders.iterdir()},
                         {path.name: path.read_bytes() for path in (ROOT / "shaders").iterdir()})
        scene = "--example", "bump"
        self.assertEqual(self.mipwalk(*scene, *OWN, "--resolution", "16x16", "--output", "a.png").stderr, "")
        self.assert_close(self.frame(*scene, *OWN), self.frame(*scene), 1)

    def test_it_replaces_nothing_and_fills_the_gaps(self):
        (self.shaders / "pbr.glsl").write_text("// mine\n")
        (self.shaders / "lighting.glsl").rename(self.shaders / "Lighting.GLSL")
        (self.shaders / "view.glsl").unlink()
        warnings = self.mipwalk("--export-shaders", "shaders").stderr
        self.assertRegex(warnings, r"\A[^\n]*shaders/pbr.glsl: kept[^\n]*\n\Z")
        self.assertEqual((self.shaders / "pbr.glsl").read_text(), "// mine\n")
        self.assertEqual([(self.shaders / name).exists() for name in ("view.glsl", "lighting.glsl")], [True, False])

    def test_it_makes_deep_folders_and_refuses_what_it_would_drop(self):
        self.mipwalk("--export-shaders", "a/mes shaders é")
        self.assertTrue((self.dir / "a/mes shaders é/surface.frag").exists())
        self.refused("--export-shaders", "shaders/view.glsl", saying=["shaders/view.glsl", "folder"])
        self.refused("--export-shaders", "b", "--output", "a.png", saying=["--shader-dir b"])
        self.refused("--export-shaders", "b", "--record", "a.gif", saying=["--shader-dir b"])
        self.assertFalse((self.dir / "b").exists())

    def test_only_a_file_that_nothing_reads_gets_a_warning(self):
        for name in "lihgting.glsl", "noise.glsl", ".lighting.glsl.swp", "pbr.glsl~":
            (self.shaders / name).write_text("// mine\n")
        self.write_image("shaders/brick.png", [[RED]])
        self.insert("surface.frag", "void main", '#include "noise.glsl"\n')
        self.assertRegex(self.mipwalk(*SMALL, *OWN).stderr,
                         r"\Amipwalk: warning: shaders/lihgting.glsl: unused[^\n]*did you mean lighting.glsl\?\n\Z")


class Errors(ShaderTest):
    def test_each_kind_gives_the_users_file_and_line(self):
        faults = "undeclared = 1.0;", "float x = vec2(1.0);", "float x = 1.0 2.0;", "#error stop", "missing(1.0);"
        places = {"lighting.glsl": "    vec3 color = base.rgb;", "surface.frag": "    vec4 base =",
                  "surface.vert": "    read_material();", "sample.glsl": "    UnitPlace place ="}
        for file, place in places.items():
            clean = (self.shaders / file).read_text()
            for fault in faults:
                with self.subTest(file=file, fault=fault):
                    line = self.insert(file, place, fault + "\n")
                    self.refused(self.flat_image(*RED), *SMALL, *OWN, saying=[f"mipwalk: shaders/{file}:{line}: "])
                (self.shaders / file).write_text(clean)

    def test_a_file_as_windows_saves_it(self):
        line = self.insert("lighting.glsl", "    vec3 color = base.rgb;", "/* é\n*/\n#line 900\nundeclared = 1.0;\n") + 3
        text = (self.shaders / "lighting.glsl").read_text().replace("\n", "\r\n")
        (self.shaders / "lighting.glsl").unlink()
        (self.shaders / "Lighting.glsl").write_bytes(text.encode("utf-8-sig"))
        self.refused(*SMALL, *OWN, saying=[f"shaders/Lighting.glsl:{line}: ", "undeclared"])
        (self.shaders / "Lighting.glsl").write_bytes(text.encode("utf-16"))
        self.refused(*SMALL, *OWN, saying=["shaders/Lighting.glsl", "UTF-8"])

    def test_a_built_in_file_is_called_so(self):
        for path in self.shaders.iterdir():
            path.unlink()
        (self.shaders / "lighting.glsl").write_text("// no shade()\n")
        self.refused(*SMALL, *OWN, saying=["built-in ", "refuses"])

    def test_stages_that_do_not_fit_name_both(self):
        self.insert("surface.frag", "void main", "in vec4 nobodys;\n")
        self.insert("surface.frag", "#ifdef MULTIPLICATIVE", "fragment = nobodys;\n")
        self.refused(*SMALL, *OWN, saying=["shaders/surface.vert and shaders/surface.frag: ", "nobodys"])

    def test_an_indented_version_line_still_gets_the_features(self):
        self.insert("surface.frag", "#version", "// mine\n  ")
        self.assert_close(self.frame(self.flat_image(*RED), "--shape", "quad", *OWN)[32, 32], RED)


class Page(ShaderTest):
    SIDE = 96

    def edited(self, material, time, **scene):
        return self.draw({"it": material}, scene.pop("objects", [quad("it")]), *OWN, "--time", time,
                         size=(self.SIDE, self.SIDE), **scene)

    def test_ripples(self):
        shader_page.apply_edit("Ripples", self.shaders)
        ramps = np.dstack([*np.meshgrid(np.arange(256), np.arange(256)), np.zeros((256, 256))])
        material = {"texture": self.write_image("ramps.png", ramps), "wrap": "clamp", "filter": "linear"}
        outwards = np.dstack(np.meshgrid(*[(np.arange(self.SIDE) + 0.5) / self.SIDE - 0.5] * 2))
        for time in 0, 0.3:
            wave = np.sin(40 * np.linalg.norm(outwards, axis=2, keepdims=True) - 2 * np.pi * time)
            expected = np.clip((0.5 + outwards * (1 + 0.025 * wave)) * 256 - 0.5, 0, 255)
            self.assert_close(self.edited(material, time)[..., :2], expected, 2)

    def test_a_dissolve(self):
        shader_page.apply_edit("A dissolve", self.shaders)
        for time, gone in (0, 0), (1, 0.45), (2, 1), (4, 0):
            frame = self.edited({"color": "#0000ff"}, time)
            self.assertAlmostEqual((frame == BACKGROUND).all(2).mean(), gone, delta=0.08 if time == 1 else 0)
            self.assertAlmostEqual((frame[..., 0] == 255).mean(), 0.1 * (time == 1), delta=0.05)

    def test_what_lies_behind_a_hole_is_drawn(self):
        self.insert("surface.frag", "#if defined(CUTOUT)", "if (material_color.r > 0.5) { discard; }\n")
        cubes = [{"shape": "cube", "material": "red", "position": [0, 0, -1], "scale": 2},
                 {"shape": "cube", "material": "blue", "position": [0, 0, -4]}]
        self.assert_close(self.draw({"red": {"color": "#ff0000"}, "blue": {"color": "#0000ff"}}, cubes, *OWN)[32, 32], BLUE)

    def test_what_is_moved_into_view_is_drawn(self):
        self.insert("surface.vert", "    gl_Position =", "world_position.x -= 50.0;\n")
        self.assert_close(self.draw({"it": {"color": "#0000ff"}}, [quad("it", x=50)], *OWN), BLUE)

    def test_a_toon_ramp(self):
        shader_page.apply_edit("A toon ramp", self.shaders)
        frame = self.edited({"lit": True}, 0, objects=[{"shape": "sphere", "material": "it"}])
        steps = np.unique(frame[(frame != BACKGROUND).any(2)])
        self.assert_close(steps, to_srgb(0.15 + 0.85 * np.arange(4) / 3), 1.5)

    def test_all_three_together_draw_the_demo(self):
        self.assertEqual(list(shader_page.edits()), ["Ripples", "A dissolve", "A toon ramp"])
        for heading in shader_page.edits():
            shader_page.apply_edit(heading, self.shaders)
        self.assertEqual(self.mipwalk(*OWN, "--resolution", "32x18", "--output", "frame.png").stderr, "")

    def test_a_shader_can_read_all_that_the_page_lists(self):
        tables = dict(re.findall(r"\| In (both|the \w+ shader) \| Is \|\n(.*?)\n\n", shader_page.PAGE.read_text(), re.DOTALL))
        names = {stage: [name for row in table.splitlines() for name in re.findall(r"`(.+?)`", row.split("|")[1])]
                 for stage, table in tables.items()}
        for file, stage, place in ("surface.vert", "vertex", "    read_material();"), ("surface.frag", "fragment", "    vec4 base ="):
            self.assertGreater(len(names[f"the {stage} shader"]), 5)
            self.insert(file, place, "".join(f"{name};\n" for name in names["both"] + names[f"the {stage} shader"]))
        for shading in "simple", "pbr":
            self.mipwalk(self.flat_image(*RED), *SMALL, *OWN, "--shading", shading)
