"""Reads the numbers in the window's status line, by holding them against the same font as Pillow draws it."""

import functools

import numpy as np
from PIL import Image, ImageDraw, ImageFont

INKS = {"R": (255, 132, 126), "G": (126, 222, 140), "B": (136, 176, 255)}
BAR = np.array([22, 24, 30])


def normalised(coverage):
    picture = Image.fromarray((255 * coverage).astype(np.uint8))
    cropped = picture.crop(picture.point(lambda value: 255 * (value > 110)).getbbox())
    values = np.asarray(cropped.resize((64, 16), Image.BILINEAR), float)
    return (values - values.mean()) / values.std()


@functools.cache
def written(text):
    picture = Image.new("L", (400, 130))
    ImageDraw.Draw(picture).text((4, 4), text, 255, ImageFont.truetype("DejaVuSans.ttf", 104))
    return normalised(np.asarray(picture) / 255)


def read_byte(line, letter):
    """The number from 0 to 255 that follows the channel's letter, or None."""
    ink = np.array(INKS[letter]) - BAR
    coverage = (line - BAR) @ ink / (ink @ ink)
    coverage[np.abs(line - BAR - coverage[..., None] * ink).max(axis=2) > 6] = 0
    if (coverage > 0.8).sum() < 20:
        return None
    seen = normalised(np.clip(coverage, 0, 1))
    return max(range(256), key=lambda number: (seen * written(f"{letter} {number}")).mean())
