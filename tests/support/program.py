"""Runs the real program in a scratch folder and reads what it wrote."""

import json
import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
MIPWALK = os.environ.get("MIPWALK", str(ROOT / "build" / "mipwalk"))
SANITIZED = os.environ.get("MIPWALK_SANITIZE") == "1"
WINDOWS = "MIPWALK_EXE" in os.environ  # then MIPWALK runs that under Wine
INTERRUPTED = 0xC000013A & 0xFF if WINDOWS else -signal.SIGINT  # the status after Ctrl+C
IMAGES = Path(os.environ["MIPWALK_TEST_IMAGES"]) if os.environ.get("MIPWALK_TEST_IMAGES") else None
MODELS = Path(os.environ["MIPWALK_TEST_MODELS"]) if os.environ.get("MIPWALK_TEST_MODELS") else None

# OpenGL on Vulkan on the CPU. Vulkan's loader complains on standard error without the last.
ZINK = {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "zink", "XDG_RUNTIME_DIR": tempfile.gettempdir()}
ON_ZINK = os.environ.get("MIPWALK_TEST_ZINK") == "1"
if ON_ZINK:
    os.environ.update(ZINK)

# A debug context, in which undefined behaviour fails a run too.
os.environ.setdefault("MIPWALK_GL_DEBUG", "1")

QUOTE = "'" if WINDOWS else '"'  # the most awkward one that a file's name can hold

# The options of a run that draws next to nothing.
SMALL = "--count", 1, "--resolution", "16x16", "--output", "frame.png"

needs_images = unittest.skipUnless(IMAGES, "MIPWALK_TEST_IMAGES is not set")
needs_models = unittest.skipUnless(MODELS, "MIPWALK_TEST_MODELS is not set")


def linux_only(what):
    """For a test of something that Windows lacks, or that Wine does not pass on."""
    return unittest.skipIf(WINDOWS, f"needs Linux's {what}")


def require_linux(what):
    """The same, from inside a test or a helper."""
    if WINDOWS:
        raise unittest.SkipTest(f"needs Linux's {what}")


def to_linear(srgb):
    """0..255 sRGB to 0..1 linear light."""
    c = np.asarray(srgb, float) / 255
    return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)


def to_srgb(linear):
    """0..1 linear light to 0..255 sRGB, not rounded."""
    c = np.clip(np.asarray(linear, float), 0, 1)
    return 255 * np.where(c <= 0.0031308, c * 12.92, 1.055 * c ** (1 / 2.4) - 0.055)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="mipwalk-test-")
        self.addCleanup(scratch.cleanup)
        self.dir = Path(scratch.name)

    def mipwalk(self, *args, status=0, env=None, **options):
        """Runs with no display, and fails unless the exit status is `status` (None takes any)."""
        environment = {k: v for k, v in os.environ.items() if not k.endswith("DISPLAY")}
        if args[:1] == ("convert",):  # a batch notes what it wrote; the driver's shader cache stays shared
            environment["XDG_CACHE_HOME"] = str(self.dir / ".cache")
        if {"preexec_fn", "user"} & set(options):
            require_linux("limits and users")
        if WINDOWS and "--new-terrain" in args and not {"--output", "--record", "--explain"} & set(args):
            args += "--frames", 1, "--resolution", "16x16"  # Windows always has a display, so the window opens
        result = subprocess.run(
            [MIPWALK, *map(str, args)], cwd=self.dir, env={**environment, **(env or {})},
            capture_output=True, text=True, errors="replace", timeout=600, **options)
        if status is not None:
            self.assertEqual(result.returncode, status, f"{args}\n{result.stderr}")
        return result

    def refused(self, *args, saying=(), **options):
        """Expects exit status 2 and one line that holds each of `saying`."""
        message = self.mipwalk(*args, status=2, **options).stderr
        self.assertEqual(message.count("\n"), 1, message)
        for words in saying:
            self.assertIn(words, message)
        return message

    def assert_interrupted(self, process):
        """After Ctrl+C, the process must end and leave no temporary file."""
        self.assertEqual(process.wait(60), INTERRUPTED)
        # A deleted file goes when its handle closes, which Wine's server does only after the process has ended.
        deadline = time.monotonic() + (60 if WINDOWS else 0)
        while left := list(self.dir.glob(".mipwalk-??????")):
            self.assertLess(time.monotonic(), deadline, f"{left} stayed")
            time.sleep(0.01)

    def renderer(self, *options, env=None):
        """OpenGL's name for what draws."""
        return json.loads(self.mipwalk(*SMALL, "--stats", *options, env=env).stdout)["renderer"]

    def write_image(self, name, pixels):
        Image.fromarray(np.asarray(pixels).astype(np.uint8)).save(self.dir / name)
        return name

    def read_image(self, name, mode="RGBA"):
        with Image.open(self.dir / name) as image:
            return np.asarray(image.convert(mode)).astype(int)

    def write_scene(self, scene, name="scene.json"):
        (self.dir / name).write_text(json.dumps({"version": 1, **scene}))
        return name

    def frame(self, *args, size=(64, 64)):
        """The RGB frame for a command line; a dict among the arguments is a scene."""
        args = [self.write_scene(arg) if isinstance(arg, dict) else arg for arg in args]
        self.mipwalk(*args, "--resolution", "%dx%d" % size, "--output", "frame.png")
        return self.read_image("frame.png", "RGB")

    def assert_close(self, actual, expected, tolerance=0):
        np.testing.assert_allclose(
            actual, np.broadcast_to(expected, np.shape(actual)), rtol=0, atol=tolerance)
