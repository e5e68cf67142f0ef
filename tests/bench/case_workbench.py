"""The grid on 5,000 PNGs, and how soon keys answer while thumbnails load or an export runs."""

import contextlib
import ctypes
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from case_photos import X11, Screen
from harness import Bench
from PIL import Image

COUNT, KINDS, SIDE, EXPORTED_SIDE = 5000, 20, 512, 4096
COLUMNS, PRESSES, MOST_MS, MOST_MIB = 8, 40, 150, 500
# Rows of a window of 1280 x 720: through the first names, and through each row of thumbnails.
NAME_ROW, TILE_ROWS, STATUS_ROW, MIDDLE_ROW = 226, (150, 330, 510, 660), 690, 360

XTEST = ctypes.CDLL("libXtst.so.6")


def write_picture(path: Path, side: int, seed: int) -> None:
    """Reddish shapes under grain, which compress about as a photograph does."""
    random = np.random.default_rng(seed)
    pixels = np.zeros((side, side, 3), np.uint8) + np.array([110, 20, 0], np.uint8)
    for size, strength in (64, 70), (8, 30), (1, 8):
        noise = Image.fromarray(random.integers(0, strength, (side // size, side // size, 3), np.uint8))
        pixels += np.asarray(noise.resize((side, side), Image.BILINEAR))
    Image.fromarray(pixels).save(path, compress_level=3)


def write_folder(bench: Bench) -> None:
    (bench.dir / "many").mkdir()
    for i in range(COUNT):
        path = bench.dir / "many" / f"texture{i}.png"
        if i < KINDS:
            write_picture(path, SIDE, i)
        else:
            os.link(bench.dir / "many" / f"texture{i % KINDS}.png", path)


def press(screen: Screen, keys: str) -> None:
    codes = [X11.XKeysymToKeycode(screen.display, ctypes.c_ulong(X11.XStringToKeysym(name.encode())))
             for name in keys.split("+")]
    for is_down, order in (1, codes), (0, codes[::-1]):
        for code in order:
            XTEST.XTestFakeKeyEvent(screen.display, code & 0xFF, is_down, ctypes.c_ulong(0))
    X11.XFlush(screen.display)


def wait_ms(condition: Callable[[], object], start: float) -> float:
    while not condition():
        if time.perf_counter() > start + 120:
            sys.exit("the window never showed what was waited for")
        time.sleep(0.002)
    return (time.perf_counter() - start) * 1000


def shows_names(screen: Screen) -> bool:
    return int((screen.row(NAME_ROW)[:, 1] > 150).sum()) > 10 * COLUMNS


def shows_thumbnails(screen: Screen) -> bool:
    return all(screen.pictures_in_row(y) >= COLUMNS for y in reversed(TILE_ROWS))


@contextlib.contextmanager
def window(bench: Bench, screen: Screen, *arguments: str) -> Iterator[subprocess.Popen]:
    wait_ms(lambda: not screen.row(NAME_ROW)[:, :3].any(), time.perf_counter())
    with subprocess.Popen([bench.mipwalk, *arguments], cwd=bench.dir, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def launch_ms(bench: Bench, screen: Screen, is_done: Callable[[Screen], bool], *arguments: str) -> float:
    with window(bench, screen, *arguments):
        return wait_ms(lambda: is_done(screen), time.perf_counter())


def answer_ms(screen: Screen, keys: str, look: Callable[[], np.ndarray]) -> float:
    before, start = look(), time.perf_counter()
    press(screen, keys)
    return wait_ms(lambda: (look() != before).any(), start)


def report_keys(bench: Bench, work: str, busy: list[float], idle: list[float]) -> None:
    usual = statistics.median(idle)
    bench.report(work, f"{max(busy):8.1f} ms  the slowest of {len(busy)}; median {statistics.median(busy):.1f} ms, "
                       f"{statistics.median(busy) / usual:.1f}x the {usual:.1f} ms at rest (target {MOST_MS} ms)",
                 max(busy) <= MOST_MS)


def cpu_ticks(process: subprocess.Popen) -> int:
    return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))


def wait_for_rest(process: subprocess.Popen) -> None:
    before = -100
    while (now := cpu_ticks(process)) > before + 10:
        before = now
        time.sleep(0.5)


def browse(bench: Bench, screen: Screen) -> None:
    """Each page is new, so each key comes while thumbnails load. The status line names the chosen tile."""
    def status() -> np.ndarray:
        return screen.row(STATUS_ROW)[:130]

    with window(bench, screen, "many", "--view", "grid") as process:
        wait_ms(lambda: shows_names(screen), time.perf_counter())
        busy = [answer_ms(screen, "Next", status) for _ in range(PRESSES)]
        for _ in range(COUNT // (3 * COLUMNS)):  # every thumbnail is made, and every file is checked
            press(screen, "Next")
            time.sleep(0.05)
            wait_ms(lambda: screen.pictures_in_row(TILE_ROWS[1]) >= COLUMNS, time.perf_counter())
        wait_for_rest(process)
        idle = [answer_ms(screen, ("Left", "Right")[i % 2], status) for i in range(PRESSES)]
        lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
        peak = next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024
    report_keys(bench, "keys while thumbnails load", busy, idle)
    whole = COUNT * SIDE * SIDE * 4 / 2 ** 20
    bench.report("memory, after all were seen", f"{peak:8.0f} MiB {peak / whole:.0%} of the files' texels "
                                                f"(target {MOST_MIB} MiB)", peak <= MOST_MIB)


def export(bench: Bench, screen: Screen, view: str, keys: str) -> None:
    """To ASTC, the slowest format, with the preview against the original on show."""
    def picture() -> np.ndarray:
        return screen.row(MIDDLE_ROW)[300:460]

    output = bench.dir / "large.ktx2"
    output.unlink(missing_ok=True)
    with window(bench, screen, "large.png", "--view", view, "--shape", "quad") as process:
        wait_ms(lambda: screen.pictures_in_row(MIDDLE_ROW), time.perf_counter())
        # On the Export tab, the format's list, and in that ASTC 4 x 4.
        for x, y in (1222, 51), (1160, 161), (1160, 453):
            wait_for_rest(process)
            bench.output("xdotool", "mousemove", x, y, "click", 1)
        wait_for_rest(process)
        idle = [answer_ms(screen, keys, picture) for _ in range(PRESSES)]
        press(screen, "Control_L+e")
        busy = []
        while not output.exists() and len(busy) < 50 * PRESSES:
            time.sleep(0.03)
            busy.append(answer_ms(screen, keys, picture))
        if not output.exists():
            sys.exit("nothing was exported")
    report_keys(bench, f"keys during an export, {view} view", busy, idle)


def run(bench: Bench) -> None:
    write_folder(bench)
    write_picture(bench.dir / "large.png", EXPORTED_SIDE, 0)
    Image.new("RGB", (4, 3), (200, 40, 30)).save(bench.dir / "tiny.png")
    with bench.display():
        screen = Screen()
        grid = "many", "--view", "grid"
        launch_ms(bench, screen, shows_thumbnails, *grid)  # fills the driver's shader cache
        times = bench.medians({"empty": lambda: launch_ms(bench, screen, Screen.shows_a_picture, "tiny.png"),
                               "names": lambda: launch_ms(bench, screen, shows_names, *grid),
                               "thumbnails": lambda: launch_ms(bench, screen, shows_thumbnails, *grid)})
        for name, most in ("names", 1000), ("thumbnails", 3000):
            bench.report(f"{name} of {COUNT} PNGs", f"{times[name]:8.1f} ms  {times[name] / times['empty']:.1f}x the "
                         f"{times['empty']:.0f} ms of an empty launch (target {most} ms)", times[name] <= most)
        browse(bench, screen)
        export(bench, screen, "image", "Control_L+g")
        export(bench, screen, "color", "x")
