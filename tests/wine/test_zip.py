"""The zip, unpacked into a folder with accents, against the Linux build."""

import os
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

import numpy as np

from support.program import IMAGES, MODELS, ROOT, needs_images, needs_models
from support.window import WindowTest

LINUX = os.environ["MIPWALK_LINUX"]
ASSETS = ROOT / "assets"


class Zip(WindowTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        scratch = tempfile.TemporaryDirectory(prefix="mipwalk-Téléchargements 木-")
        cls.addClassCleanup(scratch.cleanup)
        [archive] = Path(os.environ["MIPWALK_EXE"]).parent.glob("mipwalk-*.zip")
        with zipfile.ZipFile(archive) as unpacked:
            unpacked.extractall(scratch.name)
        [cls.folder] = Path(scratch.name).iterdir()
        cls.unpacked = {"MIPWALK_EXE": str(cls.folder / "mipwalk.exe")}

    def on_both(self, *args, status=0):
        """Each system writes out/, which then takes its name. They must print the same."""
        results = []
        for system in "linux", "windows":
            shutil.rmtree(self.dir / system, ignore_errors=True)
            (self.dir / "out").mkdir()
            result = self.mipwalk(*args, env=self.unpacked, status=status) if system == "windows" else subprocess.run(
                [LINUX, *map(str, args)], cwd=self.dir, env={**os.environ, "XDG_CACHE_HOME": str(self.home)},
                capture_output=True, text=True, check=False)
            results.append((result.returncode, result.stdout, result.stderr))
            (self.dir / "out").rename(self.dir / system)
        self.assertEqual(*results)
        return results[0][1]

    def assert_same_frame(self, *args):
        self.on_both(*args, "--output", "out/frame.png")
        linux, windows = (self.read_image(f"{system}/frame.png") for system in ("linux", "windows"))
        self.assertGreater(linux.std(axis=(0, 1)).max(), 5)
        self.assertGreaterEqual((np.abs(linux - windows).max(axis=2) <= 2).mean(), 0.999)

    def assert_same_files(self, least):
        files = [path.relative_to(self.dir / "linux") for path in (self.dir / "linux").rglob("*.*")]
        self.assertGreaterEqual(len(files), least)
        self.assertEqual([str(name) for name in files
                          if (self.dir / "linux" / name).read_bytes() != (self.dir / "windows" / name).read_bytes()], [])

    def art(self, source):
        return shutil.copytree(source, self.dir / "décor").name

    def test_the_demo(self):
        self.assert_same_frame("--time", 3)

    def test_an_image_with_labels(self):
        self.assert_same_frame(self.art(ASSETS / "textures") + "/brick.png", "--compare", "format=rgba8,bc7")

    def test_a_terrain(self):
        self.assert_same_frame("--example", "terrain", "--resolution", "640x360")

    @needs_models
    def test_a_lit_model(self):
        self.assert_same_frame(self.art(MODELS / "WaterBottle") + "/WaterBottle.glb")

    def test_convert(self):
        art = self.art(ASSETS / "textures")
        for options in ["--type", "dds", "--preset", "desktop"], ["--type", "ktx2", "--mip-filter", "kaiser", "--zstd"], \
                ["--type", "png", "--resize", "50%"]:
            with self.subTest(options):
                self.on_both("convert", art, "--to", "out", *options)
                self.assert_same_files(20)

    @needs_images
    def test_convert_of_real_materials(self):
        art = self.art(IMAGES / "materials")
        self.on_both("convert", art, "--to", "out", "--type", "dds", "--preset", "desktop")
        self.assert_same_files(5)

    def test_check(self):
        art = shutil.copytree(ASSETS / "textures", self.dir / "art").name
        self.assertIn('"command":"mipwalk convert', self.on_both("check", art, "--json", status=None))

    def test_the_window_answers_keys_and_reloads_a_saved_file(self):
        self.open(self.plain("é.png", (200, 90, 0)), "--shape", "quad", env=self.unpacked)
        self.wait_for_color(240, 180, (200, 90, 0))
        self.plain("é.png", (30, 90, 200))
        self.wait_for_color(240, 180, (30, 90, 200))
        self.key("v")
        self.wait_for_color(240, 180, 30)
        self.quit()

    def test_every_library_has_its_licence(self):
        recipes = (ROOT / "scripts/windows-libraries").read_text().splitlines()
        names = {line.split()[1].split("/")[0] for line in recipes if line.startswith(("library ", "headers "))}
        self.assertGreater(len(names), 20)
        for name in names - {"cmocka"} | {"fonts-dejavu-core"}:
            self.assertIn("copyright", (self.folder / f"licences/{name}.txt").read_text().lower(), name)

    def test_the_program_needs_only_windows_own_dlls_and_asks_for_the_faster_gpu(self):
        headers = self.tool("objdump", "-p", *self.folder.glob("*.exe"), *self.folder.glob("*.dll"))
        needed = {line.split()[-1].lower() for line in headers.splitlines() if "DLL Name" in line}
        self.assertEqual({name for name in needed if not name.startswith("api-ms-win-crt-")},
                         {f"{name}.dll" for name in ("advapi32", "gdi32", "kernel32", "ole32", "shell32", "user32", "ws2_32")})
        for name in "NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance":
            self.assertIn(name, headers)

    def test_it_has_an_icon_a_version_and_its_manifest(self):
        program = self.folder / "mipwalk.exe"
        self.assertRegex(self.tool("wrestool", "--list", program), "--name='GLFW_ICON'.*group_icon")
        self.assertIn("PerMonitorV2", self.tool("wrestool", "--extract", "--raw", "--type=24", program))
        version = subprocess.run(["wrestool", "--extract", "--raw", "--type=16", program], capture_output=True, check=True).stdout
        self.assertIn(self.mipwalk("--version").stdout.split()[1].encode("utf-16-le"), version)

    def test_a_missing_dll_is_named(self):
        (self.folder / "libassimp.dll").rename(self.folder / "away")
        self.addCleanup((self.folder / "away").rename, self.folder / "libassimp.dll")
        (self.dir / "a.fbx").write_bytes(b"Kaydara FBX Binary  \0\x1a\0" + bytes(100))
        self.refused("info", "a.fbx", env=self.unpacked, saying=["libassimp.dll", "missing"])
