"""Frame time against the tutorial loop and plain instancing, at 1280 x 720."""

import sys

import numpy as np
from PIL import Image

from cube_field import write_field
from harness import Bench


def compare(bench: Bench, work: str, scene: str, frames: int, targets: dict[str, float]) -> None:
    def baseline(method: str) -> float:
        return float(bench.output(bench.program("draw"), method, scene, frames, f"{method}.png"))

    times = bench.medians({
        "mipwalk": lambda: bench.frame_ms(scene, frames),
        **{method: lambda method=method: baseline(method) for method in targets}})
    ours = np.asarray(Image.open(bench.dir / "frame.png"), int)
    for method, target in targets.items():
        differing = np.abs(ours - np.asarray(Image.open(bench.dir / f"{method}.png"), int)).max(2) > 2
        if differing.mean() > 0.001:
            sys.exit(f"{work}: {method} draws another picture ({differing.sum()} pixels differ)")
        bench.speedup(work, times["mipwalk"], method, times[method], target)


def run(bench: Bench) -> None:
    for inside, layout in (False, "all in view"), (True, "camera inside"):
        compare(bench, f"100,000 cubes, {layout}", write_field(bench.dir, 100_000, inside), 9,
                {"tutorial": 8, "instancing": 3 if inside else 2})
        for count in 10_000, 1_000:
            compare(bench, f"{count:,} cubes, {layout}", write_field(bench.dir, count, inside), 61,
                    {"instancing": 1})
    compare(bench, "10,000 cubes, sparse", write_field(bench.dir, 10_000, False, 1000), 61,
            {"instancing": 1})
