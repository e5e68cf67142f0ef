"""Runs each case_NAME.py here, whose `run(bench)` times mipwalk against its baselines.

A case whose NEEDS is "gpu" or "software" runs only on such a renderer, unless it is named.
"""

import argparse
import contextlib
import importlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, Iterator


class Bench:
    def __init__(self, build: Path, scratch: Path, rounds: int) -> None:
        self.build = build
        self.mipwalk = build / "mipwalk"
        self.dir = scratch
        self.rounds = rounds
        self.missed = 0

    def program(self, name: str) -> Path:
        """What tests/bench/NAME.c builds."""
        return self.build / "tests" / "bench" / f"bench_{name}"

    def output(self, *command: object) -> str:
        result = subprocess.run(
            [str(word) for word in command], cwd=self.dir, capture_output=True, text=True)
        if result.returncode != 0:
            sys.exit(f"{command[0]} failed: {result.stderr}")
        return result.stdout

    def json(self, *command: object) -> dict:
        return json.loads(self.output(*command))

    def frame_ms(self, scene: str, frames: int, *options: object) -> float:
        """Leaves the last frame in frame.png."""
        return self.json(self.mipwalk, scene, "--frames", frames, "--output", "frame.png", "--stats",
                         *options)["frame_ms"]

    def wall_ms(self, *command: object) -> float:
        start = time.perf_counter()
        self.output(*command)
        return (time.perf_counter() - start) * 1000

    def peak_bytes(self, *command: object) -> int:
        """The most memory that the command held. GNU time starts it from a small process."""
        self.output("/usr/bin/time", "-f", "%M", "-o", "peak.txt", *command)
        return int((self.dir / "peak.txt").read_text()) * 1024

    def medians(self, contenders: dict[str, Callable[[], float]], rounds: int = 0) -> dict[str, float]:
        """Runs the contenders in turn, round after round, so that drift touches all alike."""
        times: dict[str, list[float]] = {name: [] for name in contenders}
        for _ in range(rounds or self.rounds):
            for name, measure in contenders.items():
                times[name].append(measure())
        return {name: statistics.median(values) for name, values in times.items()}

    def report(self, work: str, figures: str, met: bool) -> None:
        self.missed += not met
        print(f"{'ok  ' if met else 'MISS'} {work:<34} {figures}", flush=True)

    def speedup(self, work: str, ours: float, baseline: str, theirs: float, target: float) -> None:
        self.report(work, f"{ours:8.2f} ms  {baseline:<24} {theirs:8.1f} ms  "
                          f"{theirs / ours:5.2f}x (target {target:g}x)", theirs / ours >= target)

    @contextlib.contextmanager
    def display(self) -> Iterator[str]:
        """Sets DISPLAY to an X server of its own."""
        with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-noreset"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            before = dict(os.environ)
            os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
            try:
                yield os.environ["DISPLAY"]
            finally:
                server.terminate()
                os.environ.clear()
                os.environ.update(before)


def main() -> int:
    known = sorted(path.stem.removeprefix("case_") for path in Path(__file__).parent.glob("case_*.py"))
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"{', '.join(known)} (all)")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each contender (5)")
    parser.add_argument("--build", type=Path, default=Path(__file__).resolve().parents[2] / "build")
    arguments = parser.parse_args()
    if unknown := set(arguments.cases) - set(known):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")

    with tempfile.TemporaryDirectory(prefix="mipwalk-bench-") as scratch:
        bench = Bench(arguments.build.resolve(), Path(scratch), arguments.rounds)
        stats = bench.json(bench.mipwalk, "--count", 1, "--output", "frame.png", "--stats")
        print(f"{stats['renderer']}, {len(os.sched_getaffinity(0))} cores; medians of {bench.rounds}")
        kind = "software" if stats["renderer"].startswith(("llvmpipe", "softpipe")) else "gpu"
        for name in arguments.cases or known:
            case = importlib.import_module(f"case_{name}")
            if not arguments.cases and hasattr(case, "ONLY_IF_NAMED"):
                print(f"skip {name}: {case.ONLY_IF_NAMED}, so it runs only if it is named")
            elif arguments.cases or getattr(case, "NEEDS", kind) == kind:
                case.run(bench)
            else:
                print(f"skip {name}: its targets are for a {case.NEEDS} renderer")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
