"""The scene that drawing is measured on, a field of spinning unit cubes with 8 textures, and how."""

import json
import math
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from harness import Bench

FOV = 75
TEXTURES = 8


def write_field(folder: Path, count: int, inside: bool, units_per_cube: float = 27,
                blended: bool = False, tints: int = 0) -> str:
    """The camera is in the middle, or else just far enough away to see every cube.

    `blended` makes the textures translucent, and `tints` is a number of coloured materials to share them.
    """
    kind = "glass" if blended else "field"
    random = np.random.default_rng(1)
    for index in range(TEXTURES):
        coarse = Image.fromarray(random.integers(0, 256, (16, 16, 3), np.uint8))
        if blended:
            coarse.putalpha(128)
        coarse.resize((256, 256), Image.BICUBIC).save(folder / f"{kind}{index}.png")

    half = (count * units_per_cube) ** (1 / 3) / 2
    positions = random.uniform(-half, half, (count, 3))
    # No cube may hold the camera, which would make the whole frame one face.
    close = np.linalg.norm(positions, axis=1) < 2
    positions[close, 2] += 4
    turns = random.uniform(-90, 90, (count, 6)).round()
    distance = 0 if inside else half + (half + 1) / math.tan(math.radians(FOV / 2))
    materials = [{"texture": f"{kind}{index % TEXTURES}.png", **({"color": f"#{0xffffff - 257 * index:06x}"} if tints else {})}
                 for index in range(tints or TEXTURES)]
    scene = {
        "version": 1,
        "camera": {"position": [0, 0, distance], "target": [0, 0, -1], "fov": FOV},
        "materials": {f"m{index}": material for index, material in enumerate(materials)},
        "objects": [
            {"shape": "cube", "material": f"m{index % len(materials)}", "position": position,
             "rotation": turn[:3], "spin": turn[3:]}
            for index, (position, turn) in enumerate(zip(positions.round(3).tolist(), turns.tolist()))],
    }
    name = f"{kind}-{count}-{tints}-{'inside' if inside else 'all'}-{units_per_cube:g}.json"
    (folder / name).write_text(json.dumps(scene))
    return name


def compare(bench: Bench, work: str, scene: str, frames: int, targets: dict[str, float],
            size: tuple[int, int] = (1280, 720)) -> None:
    """`targets` gives the least speed-up over each method of draw.c."""
    def baseline(method: str) -> float:
        return float(bench.output(bench.program("draw"), method, scene, frames, *size, f"{method}.png"))

    times = bench.medians({
        "mipwalk": lambda: bench.frame_ms(scene, frames, "--resolution", "%dx%d" % size),
        **{method: lambda method=method: baseline(method) for method in targets}})
    ours = np.asarray(Image.open(bench.dir / "frame.png"), int)
    for method, target in targets.items():
        differing = np.abs(ours - np.asarray(Image.open(bench.dir / f"{method}.png"), int)).max(2) > 2
        bench.speedup(work, times["mipwalk"], method, times[method], target)
        if differing.mean() > 0.001:
            sys.exit(f"{work}: {method} draws another picture ({differing.sum()} pixels differ)")
