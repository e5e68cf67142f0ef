"""Which way a normal map's green points, worked out over all of its texels and apart from mipwalk."""

import re
from pathlib import Path

import numpy as np
from PIL import Image

NORMAL_WORD = r"(normals?\d*|(^|[_-])(norm|nor|nrm|nm|n))$"
GUIDE_WORDS = "bump", "height", "disp", "h", "ao"
TELLING = 0.1


def is_named_normal(path: Path) -> bool:
    return bool(re.search(NORMAL_WORD, path.stem, re.IGNORECASE))


def vectors(pixels: np.ndarray) -> np.ndarray:
    return pixels[..., :3] / np.float32(127.5) - 1


def looks_like_normals(pixels: np.ndarray) -> bool:
    normals = vectors(pixels[::3, ::3])
    return bool((abs(np.linalg.norm(normals, axis=2) - 1) < 0.15).mean() > 0.8 and normals[..., 2].mean() > 0.6)


def slopes(pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rise to the right and downwards, read green up."""
    normals = vectors(pixels)
    depth = np.maximum(normals[..., 2], 0.3)
    return -normals[..., 0] / depth, normals[..., 1] / depth


def correlation(first: np.ndarray, second: np.ndarray) -> float:
    scale = np.sqrt(float((first * first).sum()) * float((second * second).sum()))
    return float((first * second).sum()) / scale if scale > 1e-3 else 0.0


def by_slopes(pixels: np.ndarray) -> float:
    """The slopes of a surface have no curl, so their two cross derivatives agree."""
    across, down = slopes(pixels)
    return correlation(np.gradient(across, axis=0), np.gradient(down, axis=1))


def guides_of(path: Path) -> list[Path]:
    stem = re.sub(NORMAL_WORD, "", path.stem, flags=re.IGNORECASE)
    return [other for word in GUIDE_WORDS for suffix in (".png", ".jpg", ".tga", ".dds")
            if (other := path.with_name(f"{stem}_{word}{suffix}")).is_file()]


def by_guide(pixels: np.ndarray, guide: Path) -> float:
    with Image.open(guide) as image:
        heights = np.asarray(image.convert("L").resize(pixels.shape[1::-1], Image.BILINEAR), np.float32)
    return correlation(slopes(pixels)[1], np.gradient(heights, axis=0))


def green_of(path: Path, pixels: np.ndarray) -> int:
    """1 for up, -1 for down, and 0 where nothing tells."""
    for figure in (by_slopes(pixels), *(by_guide(pixels, guide) for guide in guides_of(path))):
        if abs(figure) >= TELLING:
            return 1 if figure > 0 else -1
    return 0
