"""Ten times the input should take about ten times the time and the memory, and no more."""

import json
from typing import Callable

import numpy as np
from cube_field import write_field
from harness import Bench
from PIL import Image

SIDES = 2048, 6476  # the second has ten times the pixels
MOST = 15  # linear growth is 10; the rest allows for caches and noise


def write_texture(bench: Bench, side: int) -> None:
    tile = Image.fromarray(np.random.default_rng(1).integers(0, 256, (32, 32, 4), np.uint8))
    texels = np.tile(np.asarray(tile.resize((509, 509), Image.BILINEAR)), (side // 509 + 1,) * 2 + (1,))
    Image.fromarray(texels[:side, :side]).save(bench.dir / f"{side}.png", compress_level=1)


def write_materials(bench: Bench, count: int) -> str:
    materials = {f"m{i}": {"color": f"#{i:06x}"} for i in range(count)}
    objects = [{"shape": "quad", "material": name, "position": [i, 0, 0]} for i, name in enumerate(materials)]
    (bench.dir / f"{count}.json").write_text(json.dumps({"version": 1, "materials": materials, "objects": objects}))
    return f"{count}.json"


def compare(bench: Bench, work: str, inputs: list[str], arguments: Callable[[str], list[object]]) -> None:
    peaks = {}

    def measure(name: str) -> float:
        ms = bench.wall_ms("/usr/bin/time", "-f", "%M", "-o", "peak.txt", bench.mipwalk, *arguments(name))
        peaks[name] = int((bench.dir / "peak.txt").read_text()) / 1024
        return ms

    few, many = bench.medians({name: lambda name=name: measure(name) for name in inputs}).values()
    less, more = peaks.values()
    bench.report(work, f"{few:8.0f} to {many:.0f} ms ({many / few:.1f}x), {less:.0f} to {more:.0f} MiB "
                       f"({more / less:.1f}x; each at most {MOST}x)", max(many / few, more / less) <= MOST)


def run(bench: Bench) -> None:
    for side in SIDES:
        write_texture(bench, side)
    images = [f"{side}.png" for side in SIDES]
    frame = ["--resolution", "64x64", "--output", "frame.png"]
    compare(bench, "10x pixels, PNG to RGBA8 DDS", images, lambda name: ["convert", name, "out.dds"])
    compare(bench, "10x pixels, PNG to BC3 KTX 2", images,
            lambda name: ["convert", name, "out.ktx2", "--format", "bc3"])
    compare(bench, "10x pixels, PNG to a frame", images, lambda name: [name, *frame])
    compare(bench, "10x objects, scene to a frame",
            [write_field(bench.dir, count, True) for count in (100_000, 1_000_000)], lambda name: [name, *frame])
    compare(bench, "10x materials, scene to a frame",
            [write_materials(bench, count) for count in (3000, 30_000)], lambda name: [name, *frame])
