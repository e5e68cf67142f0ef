"""The Debian package, unpacked away from the source and the build."""

import configparser
import gzip
import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.program import MIPWALK, ROOT, SANITIZED, ProgramTest, linux_only


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@unittest.skipIf(SANITIZED, "only the plain build is packaged")
@linux_only("package")
class Package(ProgramTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="mipwalk-package-")
        cls.addClassCleanup(scratch.cleanup)
        output("cpack", "--config", Path(MIPWALK).parent / "CPackConfig.cmake", "-B", scratch.name)
        [cls.deb] = Path(scratch.name).glob("mipwalk_*.deb")
        output("dpkg-deb", "--extract", cls.deb, Path(scratch.name) / "any wh\u00e9re")
        cls.usr = Path(scratch.name) / "any wh\u00e9re" / "usr"

    def test_it_runs_from_any_folder_and_through_a_link(self):
        (self.dir / "link").symlink_to(self.usr / "bin/mipwalk")
        for arguments in ["--count", 20], ["--example", "model"]:
            output("./link", *map(str, arguments), "--resolution", "64x64", "--output", "a.png", cwd=self.dir)
            self.assert_close(self.read_image("a.png", "RGB"), self.frame(*arguments))
        output("./link", "convert", "a.png", "a.dds", "--format", "bc1", cwd=self.dir)
        self.assertEqual(json.loads(output("./link", "info", "a.dds", "--json", cwd=self.dir))[0]["levels"], 7)

    def test_the_program_knows_no_path_in_the_checkout(self):
        self.assertFalse(bytes(ROOT / "assets") in (self.usr / "bin/mipwalk").read_bytes())

    def test_dependencies(self):
        depends = re.findall(r"(?:^|, )([\w.+-]+)", output("dpkg-deb", "--field", self.deb, "Depends"))
        for start in "libglfw3", "libegl1", "libgl1", "libassimp", "libtiff", "libheif1", "liblcms2", "fonts-dejavu-core":
            self.assertTrue(any(name.startswith(start) for name in depends), start)
        self.assertFalse([name for name in depends if name.endswith("-dev")])

    def completed(self, *words):
        script = 'source "$0"; COMP_WORDS=(mipwalk "$@"); COMP_CWORD=$#; ' \
                 '_mipwalk mipwalk "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"'
        return output("bash", "-c", script, self.usr / "share/bash-completion/completions/mipwalk", *words,
                      cwd=self.dir).split()

    def test_the_man_page_and_the_completion_have_every_option(self):
        page = gzip.decompress((self.usr / "share/man/man1/mipwalk.1.gz").read_bytes()).decode()
        for command in [], ["info"], ["convert"], ["check"], ["measure"], ["bake"]:
            options = re.findall(r"^  (--\S+)", self.mipwalk(*command, "--help").stdout, re.MULTILINE)
            self.assertEqual(self.completed(*command, "--"), options)
            for option in options:
                self.assertIn(option.replace("-", "\\-") + "\\fR", page)

    def test_completion_of_commands_and_values(self):
        self.assertEqual(self.completed("con"), ["convert"])
        self.assertEqual(self.completed("convert", "--format", "as"), ["astc4x4", "astc6x6", "astc8x8"])
        self.assertEqual(self.completed("convert", "--format", "=", "as"), ["astc4x4", "astc6x6", "astc8x8"])
        self.assertEqual(self.completed("a.png", "--filter", "near"), ["nearest", "nearest-mipmap"])
        self.assertEqual(self.completed("convert", "--zstd", ""), [])

    def test_the_desktop_entry_names_what_is_installed(self):
        entries = configparser.ConfigParser(interpolation=None)
        entries.read(self.usr / "share/applications/mipwalk.desktop")
        entry = entries["Desktop Entry"]
        self.assertTrue((self.usr / "bin" / entry["Exec"].split()[0]).exists())
        self.assertTrue((self.usr / f"share/icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists())
