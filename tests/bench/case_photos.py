"""A folder of fifty 12-megapixel JPEGs in a window, by what is on the screen and when."""

import ctypes
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from harness import Bench
from PIL import Image

COUNT, WIDTH, HEIGHT = 50, 4032, 3024
EXIF_ORIENTATION = 0x112
ADOBE_RGB = Path("/usr/share/color/icc/colord/AdobeRGB1998.icc")
# The screen's rows that cross the cubes, which are grey until their pictures have come.
LONE_CUBE, WALL_ROWS = 360, (125, 245, 360, 470, 540)

X11 = ctypes.CDLL("libX11.so.6")
X11.XOpenDisplay.restype = ctypes.c_void_p
X11.XGetImage.restype = ctypes.POINTER(ctypes.c_void_p)


class Screen:
    """Reads single rows, since capturing all of it would take a core from what is timed."""

    def __init__(self) -> None:
        self.display = ctypes.c_void_p(X11.XOpenDisplay(os.environ["DISPLAY"].encode()))
        self.root = X11.XDefaultRootWindow(self.display)

    def row(self, y: int) -> np.ndarray:
        all_planes, z_pixmap, data_field = ctypes.c_ulong(-1), 2, 2
        image = X11.XGetImage(self.display, self.root, 0, y, 1280, 1, all_planes, z_pixmap)
        pixels = ctypes.string_at(image[data_field], 4 * 1280)
        X11.XDestroyImage(image)
        return np.frombuffer(pixels, np.uint8).reshape(-1, 4).astype(int)

    def pictures_in_row(self, y: int) -> int:
        bgra = self.row(y)
        return int((np.diff((bgra[:, 2] - bgra[:, 0] > 20).astype(int)) == 1).sum())

    def shows_a_picture(self) -> bool:
        return self.pictures_in_row(LONE_CUBE) + self.pictures_in_row(WALL_ROWS[0]) > 0

    def shows_all(self) -> bool:
        return all(self.pictures_in_row(y) >= COUNT // len(WALL_ROWS) for y in reversed(WALL_ROWS))


def write_folder(bench: Bench, name: str, turned_and_profiled: bool) -> str:
    """Reddish shapes of three sizes under grain, in files of 2 MB."""
    random = np.random.default_rng(0)
    pixels = np.zeros((HEIGHT, WIDTH, 3), np.uint8) + np.array([110, 20, 0], np.uint8)
    for size, strength in (252, 80), (28, 36), (4, 16), (1, 10):
        noise = Image.fromarray(random.integers(0, strength, (HEIGHT // size, WIDTH // size, 3), np.uint8))
        pixels += np.asarray(noise.resize((WIDTH, HEIGHT), Image.BILINEAR))
    (bench.dir / name).mkdir()
    first = bench.dir / name / "0.jpg"
    exif = Image.Exif()
    exif[EXIF_ORIENTATION] = 6 if turned_and_profiled else 1
    Image.fromarray(pixels).save(first, quality=92, exif=exif,
                                 icc_profile=ADOBE_RGB.read_bytes() if turned_and_profiled else None)
    for i in range(1, COUNT):
        (bench.dir / name / f"{i}.jpg").write_bytes(first.read_bytes())
    return name


def launch_ms(bench: Bench, screen: Screen, file: str, is_done: Callable[[], bool], pause: float) -> float:
    while screen.shows_a_picture():
        time.sleep(0.01)
    start = time.perf_counter()
    with subprocess.Popen([bench.mipwalk, file], cwd=bench.dir, stderr=subprocess.DEVNULL) as process:
        while not is_done():
            if process.poll() is not None or time.perf_counter() > start + 120:
                sys.exit(f"{file} never showed")
            time.sleep(pause)
        taken = (time.perf_counter() - start) * 1000
        process.kill()
    return taken


def time_folder(bench: Bench, screen: Screen, folder: str) -> dict[str, float]:
    files = sorted((bench.dir / folder).iterdir())
    launch_ms(bench, screen, folder, screen.shows_all, 0.01)  # fills the driver's shader cache
    return bench.medians({
        "empty": lambda: launch_ms(bench, screen, "tiny.png", screen.shows_a_picture, 0.002),
        "first": lambda: launch_ms(bench, screen, folder, screen.shows_a_picture, 0.002),
        "all": lambda: launch_ms(bench, screen, folder, screen.shows_all, 0.01),
        "file": lambda: bench.wall_ms(bench.mipwalk, folder, "--output", "frame.png"),
        "in turn": lambda: bench.json(bench.program("jpegs"), *files)["ms"]})


def run(bench: Bench) -> None:
    Image.new("RGB", (4, 3), (200, 40, 30)).save(bench.dir / "tiny.png")
    with bench.display():
        screen = Screen()
        for folder, kind in ("plain", "JPEGs"), ("phone", "turned, profiled"):
            times = time_folder(bench, screen, write_folder(bench, folder, folder == "phone"))
            one = times["in turn"] / COUNT
            first = (times["first"] - times["empty"]) / one
            bench.report(f"the first of {COUNT} {kind}",
                         f"{times['first']:8.1f} ms  {'an empty launch':<24} {times['empty']:8.1f} ms  "
                         f"and {first:.2f}x the {one:.1f} ms of decoding one (target 1.5x)", first <= 1.5)
            share = times["all"] / times["in turn"]
            bench.report(f"all {COUNT} {kind}",
                         f"{times['all']:8.1f} ms  {'libjpeg, one by one':<24} {times['in turn']:8.1f} ms  "
                         f"{share:5.2f}x its time (target 0.6x)", share <= 0.6)
            print(f"     {'the same to a file, so no drafts':<34} {times['file']:8.1f} ms")
