"""mipwalk doctor passes on this driver, and fails on one that is broken."""

import json
import re

from support.driver import fake_driver
from support.program import ON_ZINK, ROOT, ProgramTest


class Doctor(ProgramTest):
    def failures(self, *options, env=None):
        report = json.loads(self.mipwalk("doctor", "--json", *options, env=env, status=2).stdout)
        self.assertFalse(report["passed"])
        return {check["name"]: check["detail"] for check in report["checks"] if not check["passed"]}

    def with_shader(self, name, old, new):
        text = (ROOT / "shaders" / name).read_text()
        self.assertIn(old, text)
        (self.dir / name).write_text(text.replace(old, new))
        return "--shader-dir", "."

    def test_an_edited_shader_is_not_blamed_on_the_driver(self):
        edited = self.with_shader("base_color.glsl", "color *= sample_map(0);", "color *= 0.5 * sample_map(0);")
        advice = self.mipwalk("doctor", *edited, status=2).stdout.splitlines()[-1]
        self.assertIn("leave out --shader-dir", advice)

    def test_every_check_passes_and_every_shader_is_tried(self):
        result = self.mipwalk("doctor", "--json", status=None)
        report = json.loads(result.stdout)
        self.assertEqual([check for check in report["checks"] if not check["passed"]], [])
        self.assertEqual((result.returncode, report["passed"]), (0, True))
        self.assertIn(report["renderer"], [gpu["renderer"] for gpu in report["gpus"]])
        self.assertEqual(report["software"], report["renderer"].startswith("llvmpipe"))
        self.assertEqual(report["renderer"].startswith("zink"), ON_ZINK)
        self.assertGreaterEqual(report["limits"]["storage_block_bytes"], 1 << 27)
        shaders = {path.name for path in (ROOT / "shaders").iterdir() if path.suffix in (".frag", ".comp")}
        self.assertLessEqual(shaders | {"block layouts"}, {check["name"] for check in report["checks"]})

    def test_a_feature_that_does_not_compile_and_a_moved_member_are_named(self):
        self.with_shader("lighting.glsl", "#ifdef MIRROR\n", "#ifdef MIRROR\nnonsense\n")
        options = self.with_shader("cull.glsl", "    int phase;", "    int phase;\n    int spare;")
        failures = self.failures(*options)
        self.assertRegex(failures["surface.frag"], r"^with every feature: lighting\.glsl:\d+: .* refuses the shader$")
        self.assertRegex(failures["block layouts"], r"Cull\.(spare|level) is ")

    def test_the_text_says_which_probes_fail_when_a_driver_does_not_clear(self):
        text = self.mipwalk("doctor", env=fake_driver(idle="glClearBufferfv"), status=2).stdout
        self.assertRegex(text, r"FAIL +sRGB clear +pixel 8,8 is .*, not 128 128 128")
        self.assertRegex(text, r"ok +surface.frag")
        self.assertIn(f"{len(re.findall('^FAIL', text, re.M))} of ", text)

    def test_cube_maps_that_a_driver_leaves_empty_fail(self):
        failures = self.failures(env=fake_driver(idle="glCompressedTextureSubImage3D"))
        self.assertIn("as a cube map", failures["format BC1"])
        self.assertNotIn("format RGBA8", failures)
