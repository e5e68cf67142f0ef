"""Whole processes, from launch to a PNG of a model: against release 1 unlit, and against f3d."""

import sys
from pathlib import Path

import numpy as np
from case_open import write_photo
from harness import Bench

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests"))
from support import gltf

RELEASE_1 = "9bbe81a"
SIDE, TEXTURES = 1000, 20  # squares along the mesh, of two triangles each


def build_release_1(bench: Bench) -> Path:
    """From the repository's history. It is kept in the build folder."""
    folder = bench.build / "release-1"
    if not (folder / "build" / "mipwalk").exists():
        folder.mkdir(exist_ok=True)
        bench.output("git", "-C", ROOT, "archive", "--output", bench.dir / "release.tar", RELEASE_1)
        bench.output("tar", "-xf", "release.tar", "-C", folder)
        bench.output("cmake", "-S", folder, "-B", folder / "build", "-DBUILD_TESTING=OFF")
        bench.output("cmake", "--build", folder / "build", "--target", "mipwalk", "--parallel", 2)
    return folder / "build" / "mipwalk"


def bumpy_ball(side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """A closed surface, as a scan is: positions, normals, UVs and triangles."""
    u, v = (grid.ravel() for grid in np.meshgrid(*[np.linspace(0, 1, side + 1)] * 2))
    ring = np.sin(np.pi * v)
    normals = np.stack([ring * np.sin(2 * np.pi * u), np.cos(np.pi * v), ring * np.cos(2 * np.pi * u)], 1)
    positions = normals * (1 + 0.03 * np.sin(24 * np.pi * u) * np.sin(12 * np.pi * v))[:, None]
    corner = np.add.outer(np.arange(side) * (side + 1), np.arange(side)).ravel()
    triangles = np.add.outer(corner, [0, side + 1, side + 2, 0, side + 2, 1]).reshape(-1, 3)
    return positions, normals, np.stack([u, v], 1), triangles


def write_meshes(bench: Bench) -> None:
    positions, normals, uvs, triangles = bumpy_ball(SIDE)
    model = gltf.Gltf()
    material = gltf.base_color(model.texture((bench.dir / write_photo(bench, "skin.png", 256, 0)).read_bytes(),
                                             magFilter=gltf.LINEAR, minFilter=9987))
    model.node(model.primitive(material, triangles, POSITION=positions, NORMAL=normals, TEXCOORD_0=uvs))
    (bench.dir / "mesh.glb").write_bytes(model.glb())
    (bench.dir / "mesh.mtl").write_text("newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n")
    with open(bench.dir / "mesh.obj", "w") as file:
        file.write("mtllib mesh.mtl\n")
        # With Blender's numbers of digits.
        kinds = ("v %.6f %.6f %.6f\n", positions), ("vt %.6f %.6f\n", uvs), ("vn %.4f %.4f %.4f\n", normals)
        file.writelines(line * len(rows) % tuple(rows.ravel().tolist()) for line, rows in kinds)
        file.write("usemtl skin\n")
        file.write("f %d/%d/%d %d/%d/%d %d/%d/%d\n" * len(triangles) % tuple((triangles + 1).repeat(3).tolist()))


def write_textured(bench: Bench) -> None:
    """A wall of squares, each with a PNG of its own inside the file."""
    model = gltf.Gltf()
    for i in range(TEXTURES):
        image = (bench.dir / write_photo(bench, "photo.png", 2048, i)).read_bytes()
        material = gltf.base_color(model.texture(image, magFilter=gltf.LINEAR, minFilter=9987))
        model.node(model.primitive(material, NORMAL=[(0, 0, 1)] * 4), translation=[i % 5 * 2, i // 5 * 2, 0])
    (bench.dir / "textures.glb").write_bytes(model.glb())


def time_model(bench: Bench, work: str, file: str, release_1: Path | None) -> None:
    size = "--resolution", "1280x720"
    commands = {"ours": (bench.mipwalk, file, *size, "--shading", "simple", "--output", "ours.png"),
                "lit": (bench.mipwalk, file, *size, "--output", "ours.png"),
                "f3d": ("f3d", file, "--dry-run", "--resolution=1280,720", "--output=f3d.png")}
    if release_1:
        commands["release 1"] = release_1, file, *size, "--output", "release.png"
    contenders = {name: lambda command=command: bench.wall_ms(*command) for name, command in commands.items()}
    bench.medians(contenders, 1)  # fills the driver's shader cache for all
    times = bench.medians(contenders)
    if release_1:
        bench.speedup(work, times["ours"], "release 1", times["release 1"], 3)
    bench.speedup(work, times["ours"], "f3d", times["f3d"], 4)
    bench.speedup("the same, lit", times["lit"], "f3d", times["f3d"], 2)

    empty = bench.peak_bytes(bench.mipwalk, "empty.json", *size, "--output", "ours.png")
    held = bench.peak_bytes(*commands["lit"]) - empty
    uploaded = bench.json(bench.mipwalk, "info", file, "--json")[0]["gpu_bytes"]
    bench.report(work, f"{held / 2 ** 20:8.1f} MiB over an empty lit scene, for {uploaded / 2 ** 20:.1f} MiB uploaded: "
                       f"{held / uploaded:.2f}x (target under 3x)", held < 3 * uploaded)


def run(bench: Bench) -> None:
    release_1 = build_release_1(bench)
    write_meshes(bench)
    write_textured(bench)
    (bench.dir / "empty.json").write_text('{"version": 1, "materials": {"unused": {"shading": "pbr"}}}')
    with bench.display():  # which f3d needs
        time_model(bench, "GLB of 2 million triangles", "mesh.glb", release_1)
        time_model(bench, "OBJ of 2 million triangles", "mesh.obj", release_1)
        time_model(bench, f"GLB of {TEXTURES} PNGs of 2048 x 2048", "textures.glb", None)
