"""Imports the example's folder and GLB into Godot 3, and compares what it draws with our own frames."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from harness import Bench
from PIL import Image

ONLY_IF_NAMED = "it starts Godot's editor"
EXAMPLE = Path(__file__).resolve().parents[2] / "assets" / "scenes" / "terrain.json"
EYE, TARGET, SIZE = (6, 3.9, 17), (0, 3.5, 0), (960, 540)
PROJECT = f"""config_version=4
[display]
window/size/width={SIZE[0]}
window/size/height={SIZE[1]}
"""
# The light is that of simple shading: 0.85 from the sun, and 0.15 from all round.
SCRIPT = """extends SceneTree
var frames = 0
func _init():
    root.add_child(load(OS.get_environment("SCENE")).instance())
    var sun = DirectionalLight.new()
    sun.light_energy = 0.85
    sun.light_specular = 0
    sun.transform = Transform().looking_at(-Vector3{sun}, Vector3.UP)
    root.add_child(sun)
    var camera = Camera.new()
    camera.fov = 60
    camera.transform = Transform(Basis(), Vector3{eye}).looking_at(Vector3{target}, Vector3.UP)
    camera.environment = Environment.new()
    camera.environment.background_mode = Environment.BG_COLOR
    camera.environment.background_color = Color("#202020")
    camera.environment.ambient_light_color = Color.white
    camera.environment.ambient_light_energy = 0.15
    root.add_child(camera)
func _idle(_delta):
    frames += 1
    if frames == 3:
        var image = root.get_texture().get_data()
        image.flip_y()
        image.save_png("../godot.png")
        quit()
"""


def godot(project: Path, *options: str, scene: str = "") -> None:
    """Its editor may crash as it quits, so only the files that it leaves count."""
    subprocess.run(["godot3", "--path", ".", "--audio-driver", "Dummy", *options], cwd=project, timeout=300,
                   env={**os.environ, "SCENE": scene}, capture_output=True, check=False)


def run(bench: Bench) -> None:
    project, sun = bench.dir / "project", tuple(json.loads(EXAMPLE.read_text())["light"]["direction"])
    bench.output(bench.mipwalk, "bake", EXAMPLE, "--to", project / "my maps")
    bench.output(bench.mipwalk, "bake", project / "my maps/terrain.json", project / "isle.glb", "--max-error", 0.05)
    (project / "project.godot").write_text(PROJECT)
    (project / "shot.gd").write_text(SCRIPT.format(sun=sun, eye=EYE, target=TARGET))
    view = ["--resolution", f"{SIZE[0]}x{SIZE[1]}", "--anisotropy", 1, "--light-direction", ",".join(map(str, sun)),
            "--camera-position", ",".join(map(str, EYE)), "--camera-target", ",".join(map(str, TARGET))]
    with bench.display():
        godot(project, "--editor", "--quit")
        for theirs, ours in ("my maps/terrain.tscn", "my maps/terrain.json"), ("isle.glb", "isle.glb"):
            (bench.dir / "godot.png").unlink(missing_ok=True)
            godot(project, "--script", "shot.gd", scene=f"res://{theirs}")
            bench.output(bench.mipwalk, project / ours, *view, "--output", "ours.png")
            first, second = (np.asarray(Image.open(bench.dir / name).convert("RGB"), np.int16)
                             for name in ["ours.png", "godot.png"])
            apart = np.abs(first - second)[(first != 0x20).any(axis=2)].mean()
            bench.report(f"{Path(theirs).name} in Godot differs by", f"{apart:8.2f} of 255 (target under 8)", apart < 8)
