"""Paths and patterns as Windows users type them, and the terminal."""

import json
import os
import pty
import select
import subprocess
import termios

import numpy as np

from support.drawing import RED, DrawingTest
from support.program import MIPWALK, ZINK


class CommandLineTest(DrawingTest):
    def images(self, *names):
        for name in names:
            (self.dir / name).parent.mkdir(parents=True, exist_ok=True)
            self.write_image(name, np.full((4, 4, 3), RED))

    def whole(self, name):
        return "Z:" + str(self.dir / name).replace("/", "\\")

    def listed(self, *args):
        return [file["file"] for file in json.loads(self.mipwalk("info", "--json", *args).stdout)]


class Paths(CommandLineTest):
    def test_drives_and_backslashes(self):
        self.images("my art/é.png")
        whole = self.whole("my art/é.png")
        for typed in ".\\my art\\é.png", whole, whole.upper(), "Z:my art\\é.png", "\\\\?\\" + whole:
            self.mipwalk("convert", typed, self.whole("out.png"))
            self.assert_close(self.read_image("out.png", "RGB"), RED)
        self.assertEqual(self.listed("my art\\"), ["my art/é.png"])

    def test_a_folder_that_tab_has_completed_keeps_the_words_after_it(self):
        self.images("my art/a.png")
        (self.dir / "run.bat").write_text('@"%1" convert ".\\my art\\" --to "my out\\" --type dds\r\n')
        subprocess.run(["wine", "cmd", "/c", "run.bat", "Z:" + os.environ["MIPWALK_EXE"].replace("/", "\\")], cwd=self.dir,
                       check=True, capture_output=True)
        self.assertTrue((self.dir / "my out/a.dds").exists())

    def test_a_scene_may_name_a_drive(self):
        self.images("new/b.png")
        path = self.whole("new/b.png")
        for written in json.dumps(path), f'"{path}"', json.dumps(path.replace("\\", "/")):
            (self.dir / "s.json").write_text(
                '{"version": 1, "materials": {"m": {"texture": ' + written + '}}, "objects": [{"shape": "quad", "material": "m"}]}')
            self.assert_close(self.frame("s.json")[32, 32], RED)

    def test_a_terrain_names_a_layer_on_another_drive_whole(self):
        other = os.path.join(os.environ["WINEPREFIX"], "drive_c", self.dir.name + ".png")
        self.addCleanup(os.remove, self.dir / self.write_image(other, np.full((4, 4, 3), RED)))
        self.assert_close(self.frame("--new-terrain", "map.json", f"C:\\{self.dir.name}.png")[32, 32], RED, 1)
        self.assertEqual(json.loads((self.dir / "map.json").read_text())["terrain"]["layers"][0]["texture"], f"C:/{self.dir.name}.png")

    def test_a_path_of_over_260_characters(self):
        deep = "/".join(["a long name of a folder"] * 20)
        self.images(f"in/{deep}/a.png")
        self.mipwalk("convert", "in", "--to", "out", "--type", "png")
        self.assert_close(self.read_image(f"out/{deep}/a.png", "RGB"), RED)

    def test_no_spelling_of_an_input_is_written_over(self):
        self.images("a.png")
        self.refused("a.png", "--output", self.whole("A.PNG"), saying=["would replace"])

    def test_a_models_texture_in_another_case_is_one_file_with_the_folders(self):
        self.images("art/Maps/Wood.png")
        (self.dir / "art/m.obj").write_text("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n")
        (self.dir / "art/m.mtl").write_text("newmtl m\nmap_Kd maps\\WOOD.PNG\n")
        files = [file["file"] for file in json.loads(self.mipwalk("check", "art", "--models", "--json", status=None).stdout)]
        self.assertEqual([name for name in files if name.lower().endswith(".png")], ["art/Maps/Wood.png"])

    def test_a_read_only_file_and_a_forbidden_name(self):
        self.images("a.png", "b.png")
        (self.dir / "b.png").chmod(0o444)
        self.refused("convert", "a.png", "b.png", saying=["b.png", "read-only"])
        self.refused("convert", "a.png", "what|.png", saying=["what|.png", "Windows allows none of"])


class Wildcards(CommandLineTest):
    def test_they_match_as_a_shell_would_in_any_case(self):
        self.images("a10.png", "a2.PNG", ".hidden.png", "b.bmp", "one/x.png", "two/x.png", "two/y.png")
        self.assertEqual(self.listed("*.png"), ["a2.PNG", "a10.png"])
        self.assertEqual(self.listed("A?.png", "b.*"), ["a2.PNG", "b.bmp"])
        self.assertEqual(self.listed("*\\x.png"), ["one/x.png", "two/x.png"])
        self.assertEqual(len(self.listed(self.whole("two/*"))), 2)

    def test_one_that_matches_nothing_says_so(self):
        self.refused("info", "*.dds", saying=["*.dds", "no file matches"])

    def test_an_options_pattern_is_left_to_the_option(self):
        self.images("a.png", "b.png", "art/c.png")
        self.assertIn("1 excluded", self.mipwalk("check", "art", "--exclude", "*.png").stdout)


class Terminal(CommandLineTest):
    def start_in_terminal(self, *args):
        self.screen, terminal = pty.openpty()
        self.addCleanup(os.close, self.screen)
        termios.tcsetwinsize(terminal, (24, 100))
        self.process = subprocess.Popen(["env", "--default-signal=INT", "setsid", "--ctty", MIPWALK, *args], cwd=self.dir,
                                        stdin=terminal, stdout=terminal, stderr=terminal)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        os.close(terminal)

    def await_text(self, text):
        shown = b""
        while text.encode() not in shown:
            self.assertLess(len(shown), 10000, shown)
            self.assertTrue(select.select([self.screen], [], [], 60)[0], shown)
            shown += os.read(self.screen, 100)

    def test_accents_and_the_status(self):
        self.start_in_terminal("info", "ü木.png")
        self.await_text("ü木.png: cannot read")
        self.assertEqual(self.process.wait(), 2)

    def test_the_bar_and_ctrl_c(self):
        (self.dir / "a.webp").write_text("earlier")
        self.start_in_terminal("--count", "1", "--resolution", "200x200", "--seconds", "3600", "--record", "a.webp")
        self.await_text("recording [")
        os.write(self.screen, b"\x03")
        self.assert_interrupted(self.process)
        self.assertEqual([path.name for path in self.dir.iterdir()], ["a.webp"])
        self.assertEqual((self.dir / "a.webp").read_text(), "earlier")


class Drivers(CommandLineTest):
    def test_without_mesa_software_says_where_to_put_it(self):
        # Mesa's own variable, which mipwalk.exe cannot change from inside Wine.
        self.refused("--software", "--output", "a.png", env=ZINK, saying=["mesa/opengl32.dll"])

    def test_another_gpu_is_chosen_in_the_settings(self):
        self.refused("--gpu", "2", "--output", "a.png", saying=["1: llvmpipe", "Settings"])

    def test_an_old_driver_is_named(self):
        self.refused("--output", "a.png", env={"MESA_GL_VERSION_OVERRIDE": "3.3"}, saying=["OpenGL 3.3", "GPU's maker"])
