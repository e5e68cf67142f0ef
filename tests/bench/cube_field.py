"""The scene that drawing is measured on: a field of spinning unit cubes with 8 textures."""

import json
import math
from pathlib import Path

import numpy as np
from PIL import Image

FOV = 75
TEXTURES = 8


def write_field(folder: Path, count: int, inside: bool, units_per_cube: float = 27) -> str:
    """The camera is in the middle, or else just far enough away to see every cube."""
    random = np.random.default_rng(1)
    for index in range(TEXTURES):
        coarse = Image.fromarray(random.integers(0, 256, (16, 16, 3), np.uint8))
        coarse.resize((256, 256), Image.BICUBIC).save(folder / f"field{index}.png")

    half = (count * units_per_cube) ** (1 / 3) / 2
    positions = random.uniform(-half, half, (count, 3))
    # No cube may hold the camera, which would make the whole frame one face.
    close = np.linalg.norm(positions, axis=1) < 2
    positions[close, 2] += 4
    turns = random.uniform(-90, 90, (count, 6)).round()
    distance = 0 if inside else half + (half + 1) / math.tan(math.radians(FOV / 2))
    scene = {
        "version": 1,
        "camera": {"position": [0, 0, distance], "target": [0, 0, -1], "fov": FOV},
        "materials": {f"m{index}": {"texture": f"field{index}.png"} for index in range(TEXTURES)},
        "objects": [
            {"shape": "cube", "material": f"m{index % TEXTURES}", "position": position,
             "rotation": turn[:3], "spin": turn[3:]}
            for index, (position, turn) in enumerate(zip(positions.round(3).tolist(), turns.tolist()))],
    }
    name = f"field-{count}-{'inside' if inside else 'all'}-{units_per_cube:g}.json"
    (folder / name).write_text(json.dumps(scene))
    return name
