"""Whole processes, from launch to the first frame in a window: one small image, and 16 large."""

import os
import subprocess
import time

import numpy as np
from harness import Bench
from PIL import Image, ImageGrab


def write_photo(bench: Bench, name: str, side: int, seed: int) -> str:
    """Smooth shapes under grain, which compress about as a photograph does."""
    random = np.random.default_rng(seed)
    coarse = Image.fromarray(random.integers(8, 248, (side // 16, side // 16, 3), np.uint8))
    smooth = np.asarray(coarse.resize((side, side), Image.BILINEAR))
    grain = random.integers(0, 8, (side, side, 1), np.uint8)
    Image.fromarray(smooth + grain).save(bench.dir / name, compress_level=3)
    return name


def against_baseline(bench: Bench, files: list[str], rounds: int) -> dict[str, float]:
    return bench.medians({
        "ours": lambda: bench.wall_ms(bench.mipwalk, *files, "--frames", 1),
        "theirs": lambda: bench.wall_ms(bench.program("textured_quad"), *files)}, rounds)


def slowest_answer_ms(bench: Bench, files: list[str]) -> tuple[float, int]:
    """Presses H again and again while the files load, and times each change on the screen."""
    def xdotool(*words: str) -> str:
        return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()

    def corner_of_keys() -> bytes:
        return ImageGrab.grab((430, 300, 434, 304), xdisplay=os.environ["DISPLAY"]).tobytes()

    answers = []
    with subprocess.Popen([bench.mipwalk, *files], cwd=bench.dir) as process:
        blank = bytes(len(corner_of_keys()))
        while corner_of_keys() == blank and process.poll() is None:
            time.sleep(0.01)
        window = xdotool("search", "--pid", str(process.pid))
        xdotool("windowfocus", window)
        while xdotool("getwindowname", window) == "mipwalk":
            before = corner_of_keys()
            start = time.perf_counter()
            xdotool("key", "--delay", "0", "h")
            while corner_of_keys() == before and time.perf_counter() < start + 5:
                pass
            answers.append((time.perf_counter() - start) * 1000)
        process.terminate()
    return max(answers, default=float("inf")), len(answers)


def run(bench: Bench) -> None:
    small = [write_photo(bench, "small.png", 256, 0)]
    large = [write_photo(bench, "large0.png", 2048, 1)]
    for i in range(1, 16):
        large.append(f"large{i}.png")
        (bench.dir / large[i]).write_bytes((bench.dir / large[0]).read_bytes())

    with bench.display():
        against_baseline(bench, small, 1)  # fills the driver's shader cache for both
        times = against_baseline(bench, small, 3 * bench.rounds)
        ratio = times["ours"] / times["theirs"]
        bench.report("launch to first frame",
                     f"{times['ours']:8.1f} ms  {'a window with a quad':<24} {times['theirs']:8.1f} ms  "
                     f"{ratio:5.2f}x its time (target under 2x)", ratio < 2)

        times = against_baseline(bench, large, bench.rounds)
        bench.speedup("open 16 PNGs of 2048 x 2048", times["ours"], "serial stb_image", times["theirs"], 1.7)

        slowest, count = slowest_answer_ms(bench, large)
        bench.report("a key press while they load",
                     f"{slowest:8.1f} ms  the slowest of {count}, screen capture included (target 250 ms)",
                     slowest < 250)
