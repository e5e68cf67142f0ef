"""The whole mip chain of a 4096 x 4096 sRGB image with alpha."""

import json
import statistics
from pathlib import Path

import numpy as np
from harness import Bench
from PIL import Image

SIDE = 4096


def write_texture(path: Path, cutout: bool) -> None:
    """Noise, under noisy alpha or under discs that leave half of it hidden and in need of padding."""
    pixels = np.random.default_rng(1).integers(0, 256, (SIDE, SIDE, 4), np.uint8)
    if cutout:
        offset = np.arange(SIDE, dtype=np.float32) % 256 - 128
        pixels[..., 3] = np.clip((102 - np.hypot(offset, offset[:, None])) * 128, 0, 255)
    Image.fromarray(pixels).save(path)


def run(bench: Bench) -> None:
    for content in ("translucent", "cut-out"):
        write_texture(bench.dir / "texture.tga", content == "cut-out")
        output = bench.output(bench.program("mips"), "texture.tga", bench.rounds)
        rounds = [json.loads(line) for line in output.splitlines()]
        ms = {name: statistics.median(times[name] for times in rounds) for name in rounds[0]}
        work = f"mip chain, {content}"
        bench.speedup(work, ms["box"], "glGenerateTextureMipmap", ms["driver"], 2)
        bench.speedup(work, ms["box"], "stb_image_resize", ms["stb"], 15)
        print(f"     with level 0 padded too {ms['padded']:.1f} ms; Kaiser {ms['kaiser']:.1f} ms")
