"""Each culling stage on the same scenes. The one that `auto` picks must be the quickest."""

from cube_field import write_field
from harness import Bench


def run(bench: Bench) -> None:
    for inside, layout in (False, "all in view"), (True, "camera inside"):
        scene = write_field(bench.dir, 100_000, inside)
        times = bench.medians({
            stage: lambda stage=stage: bench.frame_ms(scene, 9, "--culling", stage)
            for stage in ("auto", "gpu", "cpu", "off")})
        # `auto` is one of the others, so it gets room for the noise between two runs.
        bench.report(f"culling 100,000, {layout}",
                     "  ".join(f"{stage} {time:.1f} ms" for stage, time in times.items()),
                     times["auto"] <= 1.25 * min(times.values()))
