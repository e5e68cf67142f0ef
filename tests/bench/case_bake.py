"""Bakes 8 layers, against the same job in ImageMagick and with every feature on; and simplifies a landscape."""

import json
import re
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from harness import Bench

METRES, SIZE, LAYER_SIDE, SPLAT_SIDE = 64, 4096, 1024, 512
# ImageMagick repeats whole pixels, so each of these is a whole number of them.
TILE_METRES = [2, 3, 4, 5, 6, 7, 8, 16]


def clouds(rng: np.random.Generator, side: int, grids: list[int]) -> np.ndarray:
    """Noise from 0 to 1, with features of each of the given numbers across."""
    octaves = [Image.fromarray(rng.random((n, n), np.float32)).resize((side, side), Image.BICUBIC)
               for n in grids]
    return np.mean([np.asarray(octave) for octave in octaves], axis=0).clip(0, 1)


def write_terrain(folder: Path) -> None:
    rng = np.random.default_rng(1)
    for i in range(8):
        channels = [clouds(rng, LAYER_SIDE, [8, 64, 256, 1024]) for _ in range(3)]
        pixels = np.stack(channels, axis=2) * rng.uniform(120, 255, 3)
        Image.fromarray(pixels.astype(np.uint8)).save(folder / f"layer{i}.png", compress_level=1)
    # Every layer has weight everywhere, so none can be skipped. The weights add up to 255.
    weights = np.stack([0.2 + clouds(rng, SPLAT_SIDE, [6, 24]) for _ in range(8)], axis=2) ** 2
    edges = np.round(255 * weights.cumsum(axis=2) / weights.sum(axis=2, keepdims=True))
    weights = np.diff(edges, prepend=0).astype(np.uint8)
    for i in range(2):
        Image.fromarray(weights[..., 4 * i:4 * i + 4]).save(folder / f"splat{i}.png")
    layers = [{"texture": f"layer{i}.png", "tile_size": tile} for i, tile in enumerate(TILE_METRES)]
    terrain = {"size": [METRES, METRES], "layers": layers, "splat": ["splat0.png", "splat1.png"]}
    (folder / "map.json").write_text(json.dumps({"version": 1, "terrain": terrain}))


def write_landscapes(folder: Path) -> dict[str, float]:
    """The same terrain on rugged ground, with every feature on every layer. Gives each one's share of steep ground."""
    rng = np.random.default_rng(2)
    ridges = sum((1 - abs(2 * clouds(rng, 513, [4 << octave]) - 1)) / 2**octave for octave in range(7))
    heights = (ridges - ridges.min()) / np.ptp(ridges)
    Image.fromarray(np.round(heights * 65535).astype(np.uint16)).save(folder / "heights.png")
    scene = json.loads((folder / "map.json").read_text())
    scene["terrain"].update(heightmap="heights.png", chunks=2)
    for i, layer in enumerate(scene["terrain"]["layers"]):
        relief = clouds(rng, LAYER_SIDE, [8, 64, 256])
        down, right = np.gradient(relief * 32)
        normals = np.dstack([-right, down, np.ones_like(right)])
        normals /= np.linalg.norm(normals, axis=2, keepdims=True)
        Image.fromarray((relief * 255).astype(np.uint8)).save(folder / f"height{i}.png", compress_level=1)
        Image.fromarray((normals * 127.5 + 128).astype(np.uint8)).save(folder / f"normal{i}.png", compress_level=1)
        layer.update(detile=True, triplanar=True, height_map=f"height{i}.png", normal_map=f"normal{i}.png")
    steep = {}
    for name, metres in ("landscape", 8), ("crags", 12):
        scene["terrain"]["height"] = metres
        (folder / f"{name}.json").write_text(json.dumps(scene))
        steep[name] = float(np.mean(np.hypot(*np.gradient(heights * metres, METRES / 512)) > np.tan(np.radians(30))))
    return steep


def imagemagick_command() -> list[str]:
    """Each layer is scaled in linear light, tiled, multiplied by its weight and added."""
    whole = f"{SIZE}x{SIZE}"
    words = f"convert -respect-parentheses -size {whole}"
    for i, metres in enumerate(TILE_METRES):
        side = SIZE * metres // METRES
        words += (f" ( layer{i}.png -colorspace RGB -scale {side}x{side} -write mpr:tile{i} +delete"
                  f" tile:mpr:tile{i} ( splat{i // 4}.png -channel {'RGBA'[i % 4]} -separate"
                  f" +channel -filter triangle -resize {whole} ) -compose multiply -composite )")
        words += " -compose plus -composite" if i else ""
    # Quality 24 is zlib level 2 with the Paeth filter, as mipwalk writes.
    return f"{words} -set colorspace RGB -colorspace sRGB -quality 24 PNG24:theirs.png".split()


def compare_features(bench: Bench) -> None:
    steep = write_landscapes(bench.dir)
    works = {"plain": ["map.json"], "colour": ["landscape.json"], "normal map": ["landscape.json", "--map", "normal"],
             "shadows and occlusion": ["landscape.json", "--map", "light"], "colour with --shade": ["landscape.json", "--shade"],
             "colour on crags": ["crags.json"]}
    times = bench.medians({name: partial(bench.wall_ms, bench.mipwalk, "bake", *words, "rich.png", "--size", SIZE)
                           for name, words in works.items()})
    plain = times.pop("plain")
    print(f"     every feature on; {steep['landscape']:.0%} of the ground is over 30 degrees, and of the crags {steep['crags']:.0%}")
    for name, ms in times.items():
        figures = f"{ms:8.2f} ms  {'the plain bake':<24} {plain:8.1f} ms  {ms / plain:5.2f} of its time"
        has_target = name != "colour on crags"
        bench.report(f"  {name}", figures + " (target under 4)" * has_target, ms / plain < 4 or not has_target)


def count_triangles(bench: Bench) -> None:
    report = bench.output(bench.mipwalk, "bake", "landscape.json", "simple.glb", "--size", 64, "--max-error", 0.1)
    kept, grid = map(int, re.findall(r"(\d+) triangles, of the grid's (\d+)", report)[0])
    bench.report("513 x 513 at --max-error 0.1", f"{kept:8} of {grid} triangles: {kept / grid:.1%} (target under 20%)",
                 kept < grid / 5)


def run(bench: Bench) -> None:
    write_terrain(bench.dir)
    bake = [bench.mipwalk, "bake", "map.json", "ours.png", "--size"]
    ours = bench.medians({"ours": lambda: bench.wall_ms(*bake, SIZE)})["ours"]
    theirs = bench.wall_ms(*imagemagick_command())
    bench.speedup("bake 8 layers to 4096 x 4096 PNG", ours, "ImageMagick (one run)", theirs, 20)
    first, second = (np.asarray(Image.open(bench.dir / name), np.int16)
                     for name in ["ours.png", "theirs.png"])
    apart = np.abs(first - second).mean()
    bench.report("  the two bakes differ by", f"{apart:8.2f} of 255 (target under 1)", apart < 1)
    peak = bench.peak_bytes(*bake, 16384) / 2**20
    bench.report("bake to 16384 x 16384 PNG", f"{peak:8.1f} MiB (target under 512)", peak < 512)
    compare_features(bench)
    count_triangles(bench)
