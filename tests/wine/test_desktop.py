"""A start from the desktop, and the installer."""

import os
import re
import subprocess
from pathlib import Path

from support.window import WindowTest

EXE = Path(os.environ["MIPWALK_EXE"])
RED = 255, 0, 0


class DesktopTest(WindowTest):
    def start_as_explorer_does(self, *words):
        """With a new console. The process is the starter, which waits and passes on the status."""
        (self.dir / ".errors").touch()
        self.process = subprocess.Popen(["wine", "start", "/wait", *map(str, words)], cwd=self.dir, env=self.environment,
                                        stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.tool, "wine", "taskkill", "/f", "/im", "mipwalk.exe", check=False)

    def windows(self):
        """Of each one on the screen, its number and its title."""
        found = self.tool("xdotool", "search", "--onlyvisible", "--class", r"\.exe", check=False).split()
        return [(number, self.tool("xdotool", "getwindowname", number, check=False)) for number in found]

    def await_only_window(self, title):
        def only():
            found = self.windows()
            return len(found) == 1 and re.match(title, found[0][1]) and found[0][0]

        self.window = self.wait_for(only, f"only {title} was open")
        self.xdotool("windowfocus", "--sync", self.window)


class DoubleClick(DesktopTest):
    def test_the_demo_opens_with_no_console_beside_it(self):
        self.start_as_explorer_does("/unix", EXE)
        self.await_only_window("demo")
        self.key("Escape")
        self.assertEqual(self.process.wait(), 0)

    def test_an_error_shows_in_a_box(self):
        self.start_as_explorer_does("/unix", EXE, "missing.png")

        def dismissed():
            for number, _ in self.windows():
                # Any of them may have closed by now.
                height = re.search(r"HEIGHT=(\d+)", self.tool("xdotool", "getwindowgeometry", "--shell", number, check=False))
                if height and int(height[1]) < 200:
                    self.tool("xdotool", "windowfocus", "--sync", number, "key", "Return", check=False)
                    boxes.append(number)
            return boxes and self.process.poll() is not None

        boxes = []
        self.wait_for(dismissed, "the box was dismissed")
        self.assertEqual(self.process.returncode, 2)

    def test_a_command_with_no_window_never_waits_on_a_box(self):
        for words in ["info", "missing.png"], ["missing.png", "--output", "a.png"], ["missing.png", "--record", "a.gif"]:
            self.start_as_explorer_does("/unix", EXE, *words)
            self.assertEqual(self.process.wait(60), 2)


class Installer(DesktopTest):
    def registry(self):
        self.tool("wine", "reg", "export", "HKCU", self.dir / "user.reg", "/y")
        return (self.dir / "user.reg").read_text("utf-16")

    def path(self):
        digits = re.search(r'Environment].*?"Path"=hex\(2\):((?:\w\w,?|\\\n *)*)', self.registry(), re.DOTALL)[1]
        return bytes.fromhex(re.sub(r"\W", "", digits)).decode("utf-16-le").rstrip("\0")

    def set_path(self, path):
        self.tool("wine", "reg", "add", r"HKCU\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", path, "/f")

    def install(self):
        [setup] = EXE.parent.glob("mipwalk-*-setup.exe")
        self.folder = self.dir / "Programmé"
        self.place = "Z:" + str(self.folder).replace("/", "\\")
        self.tool("wine", setup, "/S", "/D=" + self.place)
        return setup

    def uninstall(self):
        # From a copy, as Windows runs it, but one that can be waited for.
        (self.dir / "copy.exe").write_bytes((self.folder / "uninstall-mipwalk.exe").read_bytes())
        self.tool("wine", self.dir / "copy.exe", "/S", "_?=" + self.place)

    def shortcuts(self):
        return list((Path(os.environ["WINEPREFIX"]) / "drive_c/users").glob("*/AppData/Roaming/**/mipwalk.lnk"))

    def test_it_installs_for_the_user_opens_files_and_leaves_no_trace(self):
        self.set_path(r"%USERPROFILE%\bin")
        self.install()
        setup = self.install()  # over itself
        self.assertIn('level="asInvoker"', self.tool("wrestool", "--extract", "--raw", "--type=24", setup))
        self.assertEqual(self.path(), r"%USERPROFILE%\bin;" + self.place)
        self.assertEqual(len(self.shortcuts()), 1)
        registry = self.registry()
        for extension in "png", "dds", "ktx2", "fbx":
            self.assertIn(f'\\.{extension}\\OpenWithProgids]\n"mipwalk.file"=""', registry)
        [command] = re.findall(r'mipwalk.file\\shell\\open\\command]\n@="(.*)"', registry)
        self.assertEqual(re.sub(r"\\(.)", r"\1", command), f'"{self.place}\\mipwalk.exe" "%1"')

        self.start_as_explorer_does("/unix", self.folder / "mipwalk.exe", f"Z:{self.dir}/{self.plain('my é.png', RED)}".replace("/", "\\"))
        self.await_only_window("my é.png")
        self.wait_for(lambda: (self.screen() == RED).all(axis=2).mean() > 0.02, "the image showed")
        self.key("Escape")
        self.process.wait()

        (self.folder / "share/mine.txt").write_text("mine")
        self.uninstall()
        self.assertEqual([path.name for path in self.folder.rglob("*")], ["share", "mine.txt"])
        self.assertEqual((self.path(), self.shortcuts()), (r"%USERPROFILE%\bin", []))
        self.assertNotRegex(self.registry(), r"mipwalk\.file|Uninstall\\mipwalk|OpenWithProgids")

    def test_a_path_too_long_for_it_is_left_whole(self):
        long = ";".join(f"C:\\tools\\{number}" for number in range(1000))
        self.set_path(long)
        self.install()
        self.uninstall()
        self.assertEqual(self.path(), long)
        self.assertFalse(self.folder.exists())
