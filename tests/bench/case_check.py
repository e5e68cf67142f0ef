"""`check` on the textures of released games: its precision, its recall, its cures and its speed.

docs/check.md has the method. MIPWALK_BENCH_TUNED=1 gives the same for the games that it was tuned on.
"""

import csv
import hashlib
import itertools
import json
import os
import re
import shlex
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import games
import normal_truth
import numpy as np
from harness import Bench
from PIL import Image
from planting import FAULTS, Fault, Plot

ONLY_IF_NAMED = "it fetches 0.7 GB of Debian's game data"
LABELS = Path(__file__).with_name("check_labels.tsv")
SAMPLE, PLANTS, CURES, TRIES = 50, 50, 40, 1500
MAP_WORDS = r"spec|gloss|glow|bump|height|mask|norm|_(nm|n|h|s|g|ao)$"


class Texture(NamedTuple):
    game: str
    file: str
    findings: list[dict]
    notes: list[dict]

    @property
    def path(self) -> Path:
        return games.cache() / self.game / self.file


def shuffled(items: list, key: str = "") -> list:
    """In an order that only their names decide, so that a sample stays as others come and go."""
    def name(item: tuple) -> str:
        return " ".join(part for part in item if isinstance(part, str))

    return sorted(items, key=lambda item: hashlib.sha1(f"{key}{name(item)}".encode(errors="replace")).digest())


def check(bench: Bench, folder: Path, *arguments: object) -> list[dict]:
    command = [str(word) for word in (bench.mipwalk, "check", "--json", *arguments)]
    return json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout)


def load(path: Path) -> np.ndarray | None:
    try:
        with Image.open(path) as image:
            return np.array(image.convert("RGBA")) if 64 <= min(image.size) and max(image.size) <= 1024 else None
    except (OSError, NotImplementedError):
        return None


def greens_of(game: str) -> Counter:
    """Of up to 200 of its normal maps."""
    paths = [(str(path.relative_to(games.cache())),) for path in games.fetch(game).rglob("*.*") if normal_truth.is_named_normal(path)]
    loaded = ((games.cache() / name, load(games.cache() / name)) for name, in shuffled(paths))
    maps = ((path, pixels) for path, pixels in loaded if pixels is not None and normal_truth.looks_like_normals(pixels))
    return Counter(normal_truth.green_of(path, pixels) for path, pixels in itertools.islice(maps, 200))


def soil_of(texture: Texture, pixels: np.ndarray) -> str:
    alpha = pixels[..., 3]
    if normal_truth.looks_like_normals(pixels):
        return "normals" if normal_truth.is_named_normal(texture.path) else ""
    if re.search(MAP_WORDS, texture.path.stem, re.IGNORECASE):
        return ""
    if alpha.min() == 255:
        return "picture" if pixels[::4, ::4, :3].std(axis=(0, 1)).max() > 8 else ""
    return "cutout" if (alpha == 0).mean() > 0.05 and (alpha == 255).mean() > 0.05 else ""


def textures_of(soil: str, textures: list[Texture], key: str) -> Iterator[tuple[Texture, np.ndarray]]:
    fitting = [one for one in textures if normal_truth.is_named_normal(one.path) == (soil == "normals")
               and (soil != "cutout" or one.path.suffix != ".jpg")]
    for texture in shuffled(fitting, key)[:TRIES]:
        pixels = load(texture.path)
        if pixels is not None and soil_of(texture, pixels) == soil:
            yield texture, pixels


def plant(bench: Bench, fault: Fault, textures: list[Texture]) -> Iterator[tuple[Texture, bool]]:
    """Whether each planted fault is found. A flipped map is made from whichever way it was."""
    allowed = {"unused-alpha", "normal-green"} | ({"alpha-fringe"} if fault.rule == "alpha-matte" else set())
    clean = [one for one in textures if {finding["rule"] for finding in one.findings} <= allowed]
    others = itertools.cycle(pixels for _, pixels in textures_of("picture", clean, "others"))
    for turn, (texture, pixels) in enumerate(textures_of(fault.soil, clean, fault.name)):
        shutil.rmtree(bench.dir / "plot", ignore_errors=True)
        folder = bench.dir / "plot"
        folder.mkdir()
        arguments = fault.plant(Plot(texture.path, pixels, lambda: next(others), folder, turn,
                                     lambda *words: bench.output(bench.mipwalk, "convert", *words)))
        if arguments:
            reports = check(bench, folder, *arguments)
            yield texture, any(one["rule"] == fault.rule for report in reports for one in report["findings"])


def measure_recall(bench: Bench, textures: list[Texture], greens: Counter) -> None:
    found = planted = 0
    for fault in FAULTS:
        results = list(itertools.islice(plant(bench, fault, textures), PLANTS * (4 if fault.name == "green flipped" else 1)))
        missed = [f"{texture.game}/{texture.file}" for texture, is_found in results if not is_found]
        hits = len(results) - len(missed)
        print(f"     {fault.name:<24} {hits:3} of {len(results):3}  {' '.join(missed[:2])}", flush=True)
        if fault.name == "green flipped":
            bench.report("recall of flipped normal maps", f"{hits / len(results):.1%} (target 95%); "
                         f"{greens[0] / greens.total():.1%} of {greens.total()} maps give no evidence", hits >= 0.95 * len(results))
        found += sum(is_found for _, is_found in results[:PLANTS])
        planted += len(results[:PLANTS])
    bench.report("recall", f"{found} of {planted}: {found / planted:.1%} (target 95%)", found >= 0.95 * planted)


def measure_precision(bench: Bench, textures: list[Texture]) -> None:
    rows = csv.DictReader((line for line in LABELS.read_text().splitlines() if line[0] != "#"), delimiter="\t")
    labels = {(row["game"], row["file"], row["rule"]): row["right"] == "yes" for row in rows}
    findings = shuffled([(one.game, one.file, finding["rule"]) for one in textures for finding in one.findings])
    print(f"     {len(findings)} findings in {len(textures)} files: {dict(Counter(rule for *_, rule in findings))}")

    def count_right(sample: list[tuple[str, str, str]]) -> int:
        for one in sample:
            if one not in labels:
                print("     to label:", *one, sep="\t")
        return sum(labels.get(one, False) for one in sample)

    right = count_right(findings[:SAMPLE])
    bench.report("precision", f"{right} of {SAMPLE}, model-labelled (target 80%)", right >= 0.8 * SAMPLE)
    # An alpha that is opaque throughout is a plain fact, so the rules that judge are also sampled alone.
    judged = [one for one in findings if one[2] != "unused-alpha"][:SAMPLE]
    print(f"     the same without unused-alpha: {count_right(judged)} of {SAMPLE}")


def cure_works(bench: Bench, texture: Texture, finding: dict, green: str) -> bool:
    """The copy must lack the finding where it is written, in a folder like the original's."""
    root = bench.dir / "cure"
    shutil.rmtree(root, ignore_errors=True)
    (root / texture.file).parent.mkdir(parents=True)
    for neighbour in texture.path.parent.glob("*.*"):
        (root / texture.file).with_name(neighbour.name).symlink_to(neighbour)
    words = shlex.split(finding["command"])
    if subprocess.run([bench.mipwalk, *words[1:]], cwd=root, capture_output=True, check=False).returncode != 0:
        return False
    [report] = check(bench, root, "--green", green, words[3])
    return all(one["rule"] != finding["rule"] for one in report["findings"] + report["notes"])


def measure_cures(bench: Bench, textures: list[Texture], conventions: dict[str, str]) -> None:
    cures = [(one.game, one.file, finding["rule"], one, finding) for one in textures for finding in one.findings + one.notes
             if finding.get("command", "").startswith("mipwalk convert")]
    tried: Counter = Counter()
    failed = []
    for game, file, rule, texture, finding in shuffled(cures):
        if tried[rule] < CURES:
            tried[rule] += 1
            failed += [] if cure_works(bench, texture, finding, conventions[game]) else [f"{rule} {game}/{file}"]
    for line in failed:
        print("     not cured:", line)
    bench.report("convert commands that cure", f"{tried.total() - len(failed)} of {tried.total()}, of {len(tried)} rules", not failed)


def timed(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run([str(word) for word in command], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False)
    return time.perf_counter() - start


def measure_speed(bench: Bench, game: str) -> None:
    folder = games.fetch(game)
    seconds = bench.medians({"check": lambda: timed(bench.mipwalk, "check", folder),
                             "decode": lambda: timed(bench.program("decode"), folder)})
    ratio = seconds["check"] / seconds["decode"]
    bench.report(f"check {game}", f"{seconds['check']:6.2f} s  decoding {seconds['decode']:6.2f} s  {ratio:5.2f}x its time (target 2x)", ratio <= 2)


def measure_growth(bench: Bench, textures: list[Texture]) -> None:
    """Small files in one folder, where the work on names and on duplicates weighs most."""
    small = [one.path for one in shuffled(textures) if one.path.stat().st_size < 32768][:500]
    for copies in 1, 10:
        (bench.dir / f"x{copies}").mkdir()
        for number, path in enumerate(small * copies):
            shutil.copy(path, bench.dir / f"x{copies}" / f"t{number}{path.name}")
    seconds = bench.medians({name: lambda name=name: timed(bench.mipwalk, "check", bench.dir / name) for name in ("x1", "x10")})
    ratio = seconds["x10"] / seconds["x1"]
    bench.report(f"check {10 * len(small)} files", f"{seconds['x10']:6.2f} s  a tenth  {seconds['x1']:6.2f} s  {ratio:5.2f}x its time (target 12x)", ratio <= 12)


def run(bench: Bench) -> None:
    is_tuned = os.environ.get("MIPWALK_BENCH_TUNED") == "1"
    chosen = games.TUNED if is_tuned else games.HELD_OUT
    greens = {game: greens_of(game) for game in chosen}
    conventions = {game: "down" if count[-1] > count[1] else "up" for game, count in greens.items()}
    print("     green:", ", ".join(f"{game} {conventions[game]} ({count[1]} up, {count[-1]} down)" for game, count in greens.items()))
    textures = [Texture(game, report["file"].removeprefix("./"), report["findings"], report["notes"]) for game in chosen
                for report in check(bench, games.fetch(game), "--green", conventions[game], ".")]
    if not is_tuned:
        measure_precision(bench, textures)
    measure_recall(bench, textures, sum(greens.values(), Counter()))
    measure_cures(bench, textures, conventions)
    for game in chosen:
        measure_speed(bench, game)
    measure_growth(bench, textures)
