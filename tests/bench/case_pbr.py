"""Physically based shading: a small lit model against f3d, preparing a sky, and a frame of a ball."""

import sys
from pathlib import Path

import numpy as np
from case_models import bumpy_ball
from harness import Bench

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
from support import formats, gltf

NEEDS = "software"
PLATE = [ROOT / "assets" / "materials" / f"plate_{role}.png" for role in ("basecolor", "normal", "orm")]
FRAMES = 20


def write_prop(bench: Bench) -> None:
    """A model of a game's size, beside which the fixed cost of lighting is at its largest."""
    positions, normals, uvs, triangles = bumpy_ball(70)
    model = gltf.Gltf()
    color, bumps, packed = ({"index": model.texture(path.read_bytes(), magFilter=gltf.LINEAR, minFilter=9987)} for path in PLATE)
    material = {"pbrMetallicRoughness": {"baseColorTexture": color, "metallicRoughnessTexture": packed},
                "normalTexture": bumps, "occlusionTexture": packed}
    model.node(model.primitive(material, triangles, POSITION=positions, NORMAL=normals, TEXCOORD_0=uvs))
    (bench.dir / "prop.glb").write_bytes(model.glb())


def write_sky(bench: Bench) -> None:
    """Noise with a sun, in the run-length coding that photographed skies have."""
    texels = np.random.default_rng(1).integers(128, 256, (1024, 2048, 4), np.uint8)
    texels[..., 3] = 127
    texels[300:303, 500:503, 3] = 144
    runs = np.insert(texels.transpose(0, 2, 1).reshape(1024, -1, 128), 0, 128, axis=2).reshape(1024, -1)
    rows = np.hstack([np.tile(np.array([2, 2, 8, 0], np.uint8), (1024, 1)), runs])
    (bench.dir / "sky.hdr").write_bytes(formats.hdr("-Y 1024 +X 2048", rows.tobytes()))


def at_most(bench: Bench, work: str, times: dict[str, float], limit: float) -> None:
    (_, ours), (baseline, theirs) = times.items()
    bench.report(work, f"{ours:8.2f} ms  {baseline:<24} {theirs:8.1f} ms  {ours / theirs:5.2f} of it (under {limit:g})",
                 ours < limit * theirs)


def launches(bench: Bench, commands: dict[str, tuple]) -> dict[str, float]:
    contenders = {name: lambda command=command: bench.wall_ms(*command) for name, command in commands.items()}
    bench.medians(contenders, 1)  # fills the driver's shader cache
    return bench.medians(contenders)


def run(bench: Bench) -> None:
    write_prop(bench)
    write_sky(bench)
    with bench.display():  # which f3d needs
        times = launches(bench, {"ours": (bench.mipwalk, "prop.glb", "--output", "ours.png"),
                                 "f3d": ("f3d", "prop.glb", "--dry-run", "--resolution=1280,720", "--output=f3d.png")})
    bench.speedup("lit GLB of 9,800 triangles", times["ours"], "f3d", times["f3d"], 2)

    (bench.dir / "empty.json").write_text('{"version": 1}')
    small = "--resolution", "64x64", "--output", "ours.png"
    at_most(bench, "launch with a 2048 x 1024 sky", launches(bench, {
        "ours": (bench.mipwalk, "--material", "--environment", "sky.hdr", *small),
        "an empty scene": (bench.mipwalk, "empty.json", *small)}), 5)

    for work, sky in ("frame of a ball in the studio", ()), ("frame of a ball before that sky", ("--environment", "sky.hdr")):
        at_most(bench, work, bench.medians({
            shading: lambda shading=shading, sky=sky: bench.frame_ms("--material", FRAMES, *PLATE, *sky, "--shading", shading)
            for shading in ("pbr", "simple")}), 3)
