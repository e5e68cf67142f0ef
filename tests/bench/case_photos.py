"""A folder of fifty 12-megapixel JPEGs in a window, by what is on the screen and when."""

import os
import subprocess
import time
from pathlib import Path

import numpy as np
from harness import Bench
from PIL import Image, ImageGrab

COUNT, WIDTH, HEIGHT = 50, 4032, 3024
EXIF_ORIENTATION = 0x112
ADOBE_RGB = Path("/usr/share/color/icc/colord/AdobeRGB1998.icc")
# Across the first row of cubes. Its pixels are grey until a picture lies on one of them.
ROW = (0, 150, 1280, 152)


def write_folder(bench: Bench, name: str, turned_and_profiled: bool) -> str:
    """Reddish shapes of three sizes under grain: about 3 MB each, as a phone's are."""
    random = np.random.default_rng(0)
    pixels = np.zeros((HEIGHT, WIDTH, 3), np.uint8) + np.array([110, 20, 10], np.uint8)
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


def shows_a_picture() -> bool:
    row = np.asarray(ImageGrab.grab(ROW, xdisplay=os.environ["DISPLAY"])).astype(int)
    return bool((row[..., 0] - row[..., 2] > 50).any())


def first_picture_ms(bench: Bench, *arguments: str) -> float:
    while shows_a_picture():
        time.sleep(0.01)
    start = time.perf_counter()
    with subprocess.Popen([bench.mipwalk, *arguments], cwd=bench.dir, stderr=subprocess.DEVNULL) as process:
        while not shows_a_picture() and process.poll() is None:
            time.sleep(0.005)
        taken = (time.perf_counter() - start) * 1000
        process.kill()
    return taken


def all_pictures_ms(bench: Bench, folder: str) -> float:
    """The window takes its name just before it draws them all, so one frame's time is added."""
    start = time.perf_counter()
    with subprocess.Popen([bench.mipwalk, folder], cwd=bench.dir, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not subprocess.run(
                ["xdotool", "search", "--name", f"{COUNT} images"], capture_output=True).stdout:
            time.sleep(0.05)
        taken = (time.perf_counter() - start) * 1000
        process.kill()
    return taken


def run(bench: Bench) -> None:
    plain = write_folder(bench, "plain", False)
    Image.new("RGB", (4, 3), (200, 40, 30)).save(bench.dir / "tiny.png")
    files = [f"{plain}/{i}.jpg" for i in range(COUNT)]
    with bench.display():
        for folder in plain, write_folder(bench, "phone", True):
            all_pictures_ms(bench, folder)  # fills the driver's shader cache
            times = bench.medians({
                "empty": lambda: first_picture_ms(bench, "tiny.png", "--count", str(COUNT)),
                "first": lambda: first_picture_ms(bench, folder),
                "all": lambda: all_pictures_ms(bench, folder),
                "in turn": lambda: bench.json(bench.program("jpegs"), *files)["ms"]})
            print(times)
