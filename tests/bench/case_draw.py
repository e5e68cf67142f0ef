"""On a software renderer: frame time against the tutorial loop and plain instancing, at 1280 x 720."""

from cube_field import compare, write_field
from harness import Bench

NEEDS = "software"


def run(bench: Bench) -> None:
    for inside, layout in (False, "all in view"), (True, "camera inside"):
        compare(bench, f"100,000 cubes, {layout}", write_field(bench.dir, 100_000, inside), 9,
                {"tutorial": 8, "instancing": 3 if inside else 2})
        for count in 10_000, 1_000:
            compare(bench, f"{count:,} cubes, {layout}", write_field(bench.dir, count, inside), 61,
                    {"instancing": 1})
    compare(bench, "10,000 cubes, sparse", write_field(bench.dir, 10_000, False, 1000), 61,
            {"instancing": 1})
