"""`info` on 200 small DDS files, whose blocks it decodes to judge alpha, against the same as PNG."""

import sys
from pathlib import Path

import numpy as np
from harness import Bench

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.formats import dds

COUNT, SIDE = 200, 64
DXGI_BC1, DXGI_BC2, DXGI_BC3, DXGI_BC7 = 72, 75, 78, 99


def write_pair(bench: Bench, number: int) -> None:
    """A few blocks in a random order, so that the PNG is as small and quick as a real one."""
    dxgi = (DXGI_BC1, DXGI_BC2, DXGI_BC3, DXGI_BC7)[number % 4]
    random = np.random.default_rng(number)
    kinds = random.integers(1, 256, (32, 8 if dxgi == DXGI_BC1 else 16), np.uint8)
    blocks = kinds[random.integers(0, len(kinds), SIDE * SIDE // 16)]
    file = dds(SIDE, SIDE, blocks.tobytes(), dxgi=dxgi)
    (bench.dir / f"{number}.dds").write_bytes(file)
    bench.output(bench.mipwalk, "convert", f"{number}.dds", f"{number}.png", "--format", "rgba8")


def run(bench: Bench) -> None:
    for number in range(COUNT):
        write_pair(bench, number)

    def info_ms(extension: str) -> float:
        return bench.wall_ms(bench.mipwalk, "info", *(f"{number}.{extension}" for number in range(COUNT)))

    ms = bench.medians({"dds": lambda: info_ms("dds"), "png": lambda: info_ms("png")}, 3 * bench.rounds)
    ratio = ms["dds"] / ms["png"]
    bench.report(f"info on {COUNT} DDS files",
                 f"{ms['dds']:8.1f} ms  {'the same as PNG':<24} {ms['png']:8.1f} ms  "
                 f"{ratio:5.2f}x its time (target under 3x)", ratio < 3)
