"""scripts/check-shaders refuses what only some drivers forgive."""

import subprocess

from support.program import ROOT, ProgramTest


class ShaderCheck(ProgramTest):
    def check(self, expression):
        (self.dir / "part.glsl").write_text(
            f"float level(float lod, int last) {{\n#ifdef MIPS\n    lod = {expression};\n#endif\n    return lod;\n}}\n")
        (self.dir / "a.frag").write_text('#version 450 core\n#include "part.glsl"\nlayout(location = 0) out vec4 color;\n'
                                         "void main() { color = vec4(level(1.0, 2)); }\n")
        return subprocess.run([ROOT / "scripts/check-shaders", self.dir / "a.frag"], capture_output=True, text=True,
                              check=False)

    def test_an_implicit_conversion_in_one_feature_fails_with_its_place(self):
        self.assertEqual(self.check("clamp(lod, 0.0, float(last))").returncode, 0)
        for expression in "clamp(lod, 0.0, last)", "lod / last", "last":
            with self.subTest(expression=expression):
                result = self.check(expression)
                self.assertEqual(result.returncode, 1)
                self.assertIn("part.glsl:3", result.stderr)
