"""The rules of docs/architecture.md, checked on the source text."""

import re
import unittest

from support.program import ROOT

LAYERS = "base image codec mip scene check terrain gpu render platform app cli".split()


def uses(pattern):
    """(layer, file name, match) for each match outside comments."""
    for path in sorted((ROOT / "src").glob("*/*.[ch]")):
        code = re.sub(r"(^|\s)//.*", "", path.read_text())
        for match in re.findall(pattern, code):
            yield path.parent.name, path.name, match


class Layers(unittest.TestCase):
    def assert_only_in(self, layers, pattern):
        found = list(uses(pattern))
        self.assertTrue(found, "the pattern finds nothing, so it proves nothing")
        self.assertEqual([use for use in found if use[0] not in layers], [])

    def test_every_folder_is_a_layer(self):
        folders = [path.name for path in (ROOT / "src").iterdir() if path.is_dir()]
        self.assertCountEqual(folders, LAYERS)

    def test_a_layer_includes_only_earlier_ones(self):
        allowed = {layer: ["shaders", *LAYERS[:index + 1]] for index, layer in enumerate(LAYERS)}
        includes = list(uses(r'#\s*include "([^/"]*)'))
        self.assertGreater(len(includes), 100)
        self.assertEqual([use for use in includes if use[2] not in allowed[use[0]]], [])

    def test_only_gpu_and_platform_see_opengl(self):
        self.assert_only_in({"gpu", "platform"}, r"<glad/|\bgl[A-Z]\w+\(|\bGL(?:uint|int|enum)\b")

    def test_only_platform_sees_the_window_system(self):
        self.assert_only_in({"platform"}, r"\b(?:glfw|egl)[A-Z]\w+\(")

    def test_only_cli_prints_or_exits(self):
        self.assert_only_in({"cli"}, r"\b(?:printf|puts|perror|g_print|g_printerr|exit|abort)\("
                                     r"|\bstd(?:out|err)\b")

    def test_no_call_takes_a_form_that_some_driver_gets_wrong(self):
        unsafe = (r"\bgl(?:ClearNamedFramebuffer\w+|NamedBufferSubData|CopyNamedBufferSubData|TextureView"
                  r"|BindImageTextures)\(|\bGL_TEXTURE_CUBE_MAP\b|\bGL_DYNAMIC_STORAGE_BIT\b")
        self.assertRegex("glClearNamedFramebufferfv(name)", unsafe)
        self.assertEqual(list(uses(unsafe)), [])
        shaders = re.sub("//.*", "", "".join(path.read_text() for path in (ROOT / "shaders").iterdir()))
        self.assertEqual((shaders.count("gl_FrontFacing"), shaders.count("gl_DrawID")), (1, 0))

    def test_objects_are_edited_by_name_and_never_through_a_binding(self):
        bind_to_edit = (r"\bgl(?:Gen[A-Z]\w+|Tex(?:Sub)?Image\w+|TexStorage\w+|TexParameter\w+"
                        r"|Buffer(?:Sub)?Data|NamedBufferData|VertexAttribI?Pointer|ActiveTexture"
                        r"|BindTexture|Uniform\d\w+)\(")
        self.assertRegex("glGenTextures(1, &name)", bind_to_edit)
        self.assertEqual(list(uses(bind_to_edit)), [])
