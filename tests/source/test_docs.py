"""The pages about the code name only files and functions that are there."""

import re
import unittest

from support.program import ROOT

PAGES = "opengl.md", "architecture.md"
FOLDERS = "src", "shaders", "tests", "scripts", "cmake", "third_party", "packaging", "docs", ".ci"
FILES = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*")
         if path.is_file() and not {"node_modules", "__pycache__"} & set(path.parts)]
PATHS = ["/" + path.relative_to(ROOT).as_posix() for path in [*FILES, *ROOT.iterdir()]]

# A name that only a comment or this test still has is gone.
CODE = "\n".join(re.sub(r"(^|\s)(//|# ).*", "", path.read_text(errors="replace")) for path in FILES
                 if path.suffix != ".md" and path.name != "test_docs.py")
WORDS = set(re.findall(r"\w+", CODE))

# The calls that the tour tells its reader to leave behind.
OLD_OPENGL = {"glActiveTexture", "glBindTexture", "glBufferData", "glGenTextures", "glGetUniformLocation",
              "glTexImage2D", "glTexParameteri", "glUniform4fv", "glVertexAttribPointer"}


def exists(name):
    if "NAME" in name or name in OLD_OPENGL:  # NAME stands for what the reader adds
        return True
    if re.fullmatch(r"[\w./-]*/", name):
        return any("/" + name in path for path in PATHS)
    if re.fullmatch(r"[\w.-]+(/[\w.-]+)+|[\w-]+\.(c|h|py|md|txt|glsl|vert|frag|comp)", name):
        return any(path.endswith("/" + name) or f"/{name}/" in path for path in PATHS)
    return not re.fullmatch(r"\w+(\(\))?", name) or name.removesuffix("()") in WORDS


def names_in(text):
    return re.findall(r"`([^`\n]+)`", re.sub(r"(?s)```.*?```", "", text))


class Docs(unittest.TestCase):
    def test_what_is_not_there_is_noticed(self):
        there = "`frame_draw`, `render/frame.c`, `frame.h`, `gpu/`, `scripts/test`, `--view mip` and `Frame`"
        gone = ["frame_paint", "gpu/frame.c", "rame.h", "app/", "scripts/tests", "Frames2"]
        found = names_in(there + "".join(f" `{name}`" for name in gone))
        self.assertEqual([name for name in found if not exists(name)], gone)

    def test_each_file_and_function_that_a_page_names_exists(self):
        for page in PAGES:
            with self.subTest(page):
                names = names_in((ROOT / "docs" / page).read_text())
                self.assertGreater(len(names), 50)
                self.assertEqual([name for name in names if not exists(name)], [])
