"""Draws 8 layers, of which few or all have weight in sight, against a terrain that has one."""

import json
from functools import partial

import numpy as np
from case_bake import SPLAT_SIDE, write_landscapes, write_terrain
from harness import Bench
from PIL import Image

NEEDS = "software"
CAMERA = {"position": [0, 26, 16], "target": [0, 0, 0], "fov": 50}  # the ground fills the frame


def write_patches(bench: Bench) -> None:
    """Sixteen squares, each of one layer."""
    rows, columns = np.indices((SPLAT_SIDE, SPLAT_SIDE)) * 4 // SPLAT_SIDE
    weights = (np.eye(8)[(rows * 3 + columns) % 8] * 255).astype(np.uint8)
    for i in range(2):
        Image.fromarray(weights[..., 4 * i:4 * i + 4]).save(bench.dir / f"patches{i}.png")


def run(bench: Bench) -> None:
    write_terrain(bench.dir)
    write_landscapes(bench.dir)
    write_patches(bench)
    for name, source in ("plain layers", "map.json"), ("every feature on", "landscape.json"):
        terrain = json.loads((bench.dir / source).read_text())["terrain"]
        terrain.pop("heightmap", None)  # whose triangles would hide what the layers cost
        terrain["layers"] = [{**layer, "tile_size": 4} for layer in terrain["layers"]]
        changes: dict[str, dict] = {"one": {"layers": terrain["layers"][:1], "splat": ["patches0.png"]},
                                    "patches": {"splat": ["patches0.png", "patches1.png"]}, "all": {}}
        for kind, change in changes.items():
            (bench.dir / f"{kind}.json").write_text(json.dumps({"camera": CAMERA, "terrain": {**terrain, **change}}))
        ms = bench.medians({kind: partial(bench.frame_ms, f"{kind}.json", 5) for kind in changes})
        bench.report(f"frame of 8 patches, {name}",
                     f"{ms['patches']:8.2f} ms  one layer {ms['one']:.1f} ms, all 8 everywhere {ms['all']:.1f} ms  "
                     f"{ms['patches'] / ms['one']:5.2f} of one layer's time (target under 1.5)", ms["patches"] < 1.5 * ms["one"])
