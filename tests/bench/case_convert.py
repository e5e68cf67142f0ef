"""A 4096 x 4096 TGA to an RGBA8 DDS with mips, from the start of the process to its end."""

from case_mips import write_texture
from harness import Bench


def run(bench: Bench) -> None:
    write_texture(bench.dir / "texture.tga", cutout=True)

    def fresh_ms(*command: object) -> float:
        (bench.dir / "out.dds").unlink(missing_ok=True)
        return bench.wall_ms(*command, "texture.tga", "out.dds")

    ms = bench.medians({
        "mipwalk": lambda: fresh_ms(bench.mipwalk, "convert", "--format", "rgba8"),
        "nvcompress": lambda: fresh_ms("nvcompress", "-nocuda", "-alpha", "-rgb"),
    })
    bench.speedup("convert TGA to RGBA8 DDS", ms["mipwalk"], "nvcompress", ms["nvcompress"], 3)
