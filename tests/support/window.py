"""Drives the real window under an X server of its own, and waits on what it shows."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import ImageGrab

from support import desktop
from support.program import MIPWALK, WINDOWS, ProgramTest, require_linux

PATIENCE = 120  # seconds; only a failing test waits this long
SCREEN = (1400, 900)
# A window with room for the panel, and the x, y, width and height of its frame beside that.
WORKBENCH, DOCKED = (800, 600), (0, 34, 500, 522)


class WindowTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "%dx%dx24" % SCREEN, "-noreset", "-nolisten", "tcp"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        number = server.stdout.readline().strip()
        assert number, "Xvfb did not start"
        cls.display = ":" + number
        cls.environment = {**os.environ, "DISPLAY": cls.display}
        cls.environment.pop("WAYLAND_DISPLAY", None)
        if WINDOWS:
            cls.start_wine()

    @classmethod
    def start_wine(cls):
        """Another server, on the same drive C:, since one has only one screen and one window with the focus."""
        scratch = tempfile.TemporaryDirectory(prefix="mipwalk-test-wine-")
        cls.addClassCleanup(scratch.cleanup)
        shared, own = Path(os.environ["WINEPREFIX"]), Path(scratch.name)
        for path in [*shared.glob("*.reg"), shared / ".update-timestamp"]:
            shutil.copy2(path, own)
        for name in "drive_c", "dosdevices":
            (own / name).symlink_to(shared / name)
        cls.environment["WINEPREFIX"] = scratch.name
        quietly = {"env": cls.environment, "stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        cls.addClassCleanup(subprocess.run, "wineserver -k; wineserver -w", shell=True, **quietly)
        subprocess.run("wineserver -p && wineboot", shell=True, check=True, **quietly)

    def setUp(self):
        super().setUp()
        home = tempfile.TemporaryDirectory(prefix="mipwalk-test-home-")
        self.addCleanup(home.cleanup)
        self.home = Path(home.name)
        self.environment = {**self.environment, "HOME": home.name, "XDG_STATE_HOME": str(self.home / "state")}

    def set_dpi(self, dpi):
        """For the windows that the test opens from now on."""
        self.addCleanup(self.store_dpi, 96)
        self.store_dpi(dpi)

    def store_dpi(self, dpi):
        if WINDOWS:
            self.tool("wine", "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD", "/d", dpi, "/f")
        else:
            desktop.set_dpi(self.display, dpi)

    def plain(self, name, color):
        return self.write_image(name, np.full((4, 4, 3), color))

    def tool(self, *command, check=True):
        return subprocess.run([str(word) for word in command], env=self.environment, check=check,
                              capture_output=True, text=True, timeout=PATIENCE).stdout.strip()

    def xdotool(self, *args):
        return self.tool("xdotool", *args)

    def wait_for(self, condition, what="the condition"):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            self.assertIsNone(self.process.poll(), f"ended before {what}: {self.errors()}")
            self.assertLess(time.monotonic(), deadline, f"timed out before {what}: {self.errors()}")
            time.sleep(0.02)
        return value

    def start(self, *args, size=(480, 360), **options):
        """As `launch`, with --stats."""
        self.launch(*args, "--resolution", "%dx%d" % size, "--stats", **options)

    def launch(self, *args, env=None, **options):
        """Waits for the window; a dict among the arguments is a scene."""
        if "preexec_fn" in options:
            require_linux("limits and users")
        args = [self.write_scene(arg) if isinstance(arg, dict) else str(arg) for arg in args]
        self.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)
        with open(self.dir / ".errors", "w") as errors:
            self.process = subprocess.Popen(
                [MIPWALK, *args], cwd=self.dir,
                env={**self.environment, **(env or {})}, stdout=subprocess.PIPE, stderr=errors, text=True,
                **options)
        self.addCleanup(self.process.communicate)
        self.addCleanup(self.process.kill)
        self.window = self.wait_for(lambda: self.tool(
            "xdotool", "search", "--all", "--onlyvisible", "--pid", self.process.pid, "--class", "mipwalk",
            check=False), "the window opened")
        self.xdotool("windowfocus", "--sync", self.window)
        if WINDOWS:  # Wine would drop a move to the very place where it last saw the pointer
            self.move(1, 1)
            self.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)

    def open(self, *args, **options):
        """As `start`, and waits until the first scene is on the screen."""
        self.start(*args, **options)
        self.wait_for(lambda: self.title() != "mipwalk", "the scene was loaded")

    def quit(self, status=0):
        """Presses Escape. Returns the statistics, which show the effect of all earlier input."""
        self.key("Escape")
        return self.ended(status)

    def ended(self, status=0):
        output = self.process.communicate(timeout=PATIENCE)[0]
        self.assertEqual(self.process.returncode, status, self.errors())
        return json.loads(output)

    def errors(self):
        return (self.dir / ".errors").read_text(errors="replace")

    def title(self):
        return self.xdotool("getwindowname", self.window)

    def clipboard(self):
        return self.tool("xclip", "-o", "-selection", "clipboard", check=False)

    def geometry(self):
        """x, y, width and height."""
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        values = dict(line.split("=") for line in lines)
        return tuple(int(values[key]) for key in ("X", "Y", "WIDTH", "HEIGHT"))

    def screen(self):
        """The window's RGB pixels, overlay and all."""
        x, y, width, height = self.geometry()
        image = ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.display)
        return np.asarray(image.convert("RGB")).astype(int)

    def docked_frame(self):
        x, y, width, height = DOCKED
        return self.screen()[y:y + height, x:x + width]

    def wait_for_color(self, x, y, color, tolerance=2):
        self.wait_for(lambda: np.abs(self.screen()[y, x] - color).max() <= tolerance,
                      f"pixel {x},{y} became {color}")

    def shows_error(self):
        """Whether the dark red card of an error is on the screen."""
        return (np.abs(self.screen() - [128, 28, 34]).max(axis=2) < 3).sum() > 1000

    def key(self, *keys):
        self.xdotool("key", *keys)

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y)

    def click(self, x, y, button=1):
        """Buttons 1 to 3 are left, middle and right; 4 and 5 turn the wheel."""
        self.move(x, y)
        self.xdotool("click", button)

    def drag(self, start, end, button=1):
        self.move(*start)
        self.xdotool("mousedown", button)
        self.move(*end)
        self.xdotool("mouseup", button)

    def screenshot(self):
        """Presses F12, and returns the picture: the frame without the overlay."""
        before = set(self.dir.glob("mipwalk-*.png"))
        self.key("F12")
        (path,) = self.wait_for(lambda: set(self.dir.glob("mipwalk-*.png")) - before, "the screenshot")
        return self.read_image(path.name, "RGB")
