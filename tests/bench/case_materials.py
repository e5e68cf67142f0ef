"""Materials that differ only in numbers should cost little more than one."""

from cube_field import write_field
from harness import Bench

MOST = 1.5


def run(bench: Bench) -> None:
    scenes = [write_field(bench.dir, 100_000, False, tints=tints) for tints in (0, 30_000)]
    few, many = bench.medians({scene: lambda scene=scene: bench.frame_ms(scene, 9) for scene in scenes}).values()
    calls = bench.json(bench.mipwalk, scenes[1], "--output", "frame.png", "--stats")["draw_calls"]
    bench.report("100,000 cubes, 8 to 30,000 tints",
                 f"{few:8.1f} to {many:.1f} ms ({many / few:.2f}x; at most {MOST}x), {calls} draws", many / few <= MOST)
