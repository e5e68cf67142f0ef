"""On a GPU: frame time against the tutorial loop and plain instancing, at 1920 x 1080."""

from cube_field import compare, write_field
from harness import Bench

NEEDS = "gpu"
SIZE = 1920, 1080
FRAMES = 15


def run(bench: Bench) -> None:
    for inside, layout in (False, "all in view"), (True, "camera inside"):
        compare(bench, f"1,000,000 cubes, {layout}", write_field(bench.dir, 1_000_000, inside), FRAMES,
                {"tutorial": 20, "instancing": 3}, SIZE)
    for inside, layout in (False, "all in view"), (True, "camera inside"):
        compare(bench, f"100,000 blended, {layout}", write_field(bench.dir, 100_000, inside, blended=True),
                FRAMES, {"sorted": 10}, SIZE)
