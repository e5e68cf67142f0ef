"""Reads a clip with Pillow."""

import numpy as np
from PIL import Image, ImageSequence


def read_clip(path):
    """Its RGB frames, and their milliseconds. It has to be opaque, and to loop for ever."""
    frames, durations = [], []
    with Image.open(path) as clip:
        for frame in ImageSequence.Iterator(clip):
            pixels = np.asarray(frame.convert("RGBA")).astype(int)
            assert (pixels[..., 3] == 255).all()
            frames.append(pixels[..., :3])
            durations.append(frame.info["duration"])
        assert clip.info["loop"] == 0
    return np.array(frames), durations
