"""The BC7 and BC6H encoders on public images, against what other encoders reach on them.

MIPWALK_TEST_ENCODERS names the folder of peers.tsv. The images that it lists lie beside it, or in
materials/ under MIPWALK_TEST_IMAGES.
"""

import csv
import json
import os
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

from harness import Bench


class Figures(NamedTuple):
    psnr: float
    time: float  # over stb_dxt's

    def __str__(self) -> str:
        return f"{self.psnr:5.2f} dB {self.time:5.2f}x"


BC7_TARGETS = {"fast": Figures(41.68, 2), "best": Figures(42.80, 16)}
BC6H_TARGET = Figures(59.41, 6)
STB_TOLERANCE_DB = 0.05


def measure(bench: Bench, name: str, folders: list[Path]) -> dict[str, Figures]:
    found = [folder / name for folder in folders if (folder / name).is_file()]
    if not found:
        sys.exit(f"{name} is in neither {folders[0]} nor {folders[1]}")
    output = bench.output(bench.program("encoders"), found[0], bench.rounds)
    rounds = [json.loads(line) for line in output.splitlines()]
    ms = {who: statistics.median(one[who]["ms"] for one in rounds) for who in rounds[0]}
    figures = {who: Figures(rounds[0][who]["psnr"], ms[who] / ms["stb"]) for who in ms}
    print(f"     {name:<24} stb {figures['stb'].psnr:5.2f} dB {ms['stb']:5.1f} ms  fast {figures['fast']}  "
          f"best {figures['best']}  portable fast {figures['portable'].time:5.2f}x")
    return figures


def check(bench: Bench, work: str, ours: Figures, target: Figures) -> None:
    bench.report(work, f"{ours} (target {target.psnr:.2f} dB in {target.time:g}x)",
                 ours.psnr >= target.psnr and ours.time <= target.time)


def run(bench: Bench) -> None:
    encoders, images = os.environ.get("MIPWALK_TEST_ENCODERS"), os.environ.get("MIPWALK_TEST_IMAGES")
    if not encoders or not images:
        print("skip encoders: it needs MIPWALK_TEST_ENCODERS and MIPWALK_TEST_IMAGES")
        return
    folders = [Path(encoders), Path(images) / "materials"]
    peers = list(csv.DictReader((folders[0] / "peers.tsv").read_text().splitlines(), delimiter="\t"))
    stb_psnr = {row["image"]: float(row["psnr"]) for row in peers
                if row["encoder"] == "stb_dxt" and row["setting"] == "HIGHQUAL"}

    bc7 = {name: measure(bench, name, folders) for name in stb_psnr}
    # Otherwise this PSNR is not the one that the targets are in.
    drift = max(abs(bc7[name]["stb"].psnr - psnr) for name, psnr in stb_psnr.items())
    bench.report("stb_dxt's PSNR against peers.tsv", f"within {drift:.3f} dB (at most {STB_TOLERANCE_DB})",
                 drift <= STB_TOLERANCE_DB)
    for effort, target in BC7_TARGETS.items():
        mean = Figures(statistics.mean(image[effort].psnr for image in bc7.values()),
                       statistics.mean(image[effort].time for image in bc7.values()))
        check(bench, f"BC7 {effort}, mean of {len(bc7)}", mean, target)
    check(bench, "BC6H fast", measure(bench, "venice_sunset_1k.hdr", folders)["fast"], BC6H_TARGET)
