"""Ten times the objects: frame time, loading time and memory."""

import subprocess
import time
from pathlib import Path

from cube_field import write_field
from harness import Bench


def resident_bytes(bench: Bench, scene: str, load_ms: float) -> int:
    """What the process holds while it draws, well after loading."""
    command = [bench.mipwalk, scene, "--frames", "1000000", "--output", "never.png"]
    with subprocess.Popen(command, cwd=bench.dir) as process:
        time.sleep(1.5 * load_ms / 1000 + 2)
        status = Path(f"/proc/{process.pid}/status").read_text()
        process.terminate()
    return int(status.split("VmRSS:")[1].split()[0]) * 1024


def run(bench: Bench) -> None:
    for inside, layout in (True, "camera inside"), (False, "all in view"):
        scenes = {count: write_field(bench.dir, count, inside) for count in (100_000, 1_000_000)}
        few, many = bench.medians({
            scene: lambda scene=scene: bench.frame_ms(scene, 9) for scene in scenes.values()}).values()
        bench.report(f"1,000,000 cubes, {layout}",
                     f"{many:8.1f} ms  {many / few:.1f}x the {few:.1f} ms of 100,000 (at most 12x)",
                     many <= 12 * few)

    few, many = bench.medians({
        scene: lambda scene=scene: bench.wall_ms(bench.mipwalk, scene, "--output", "frame.png")
        for scene in scenes.values()}).values()
    bench.report("1,000,000 cubes, file to picture",
                 f"{many:8.1f} ms  {many / few:.1f}x the {few:.1f} ms of 100,000 (at most 12x)",
                 many <= 12 * few)

    empty = resident_bytes(bench, write_field(bench.dir, 8, False), 0)
    each = (resident_bytes(bench, scenes[1_000_000], many) - empty) / 1_000_000
    bench.report("1,000,000 cubes, memory", f"{each:8.0f} bytes an object (under 256)", each < 256)
