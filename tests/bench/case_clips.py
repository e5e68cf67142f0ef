"""Recording against drawing alone, and a frame of the demo against that of release 1."""

from pathlib import Path

from case_models import build_release_1
from case_pbr import at_most, launches
from harness import Bench

NEEDS = "software"
BRICK = Path(__file__).resolve().parents[2] / "assets" / "textures" / "brick.png"
FRAMES = 48


def time_recording(bench: Bench, work: str, subject: tuple, name: str, limit: float | None) -> None:
    times = launches(bench, {
        "ours": (bench.mipwalk, *subject, "--record", name, "--seconds", FRAMES / 60, "--fps", 60),
        f"--frames {FRAMES}": (bench.mipwalk, *subject, "--frames", FRAMES, "--output", "frame.png")})
    if limit:
        at_most(bench, work, times, limit)
    else:
        ours, drawing = times.values()
        print(f"     {work:<34} {ours:8.2f} ms  {ours / drawing:5.2f} of drawing them (no target)", flush=True)


def run(bench: Bench) -> None:
    time_recording(bench, f"{FRAMES} PNGs of the demo", (), "f-##.png", 2)
    time_recording(bench, f"{FRAMES} PNGs of one cube", (BRICK,), "f-##.png", None)
    time_recording(bench, "the demo as WebP", (), "clip.webp", None)

    programs = {"ours": bench.mipwalk, "release 1's": build_release_1(bench)}
    at_most(bench, "a frame of the demo", bench.medians({
        name: lambda program=program: bench.json(program, "--frames", 40, "--stats", "--output", "frame.png")["frame_ms"]
        for name, program in programs.items()}), 2)
