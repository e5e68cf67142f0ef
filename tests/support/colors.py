"""Colour spaces by their published numbers, and ICC profiles written here from the specification."""

import struct
import zlib
from pathlib import Path

import numpy as np

from support.program import to_linear, to_srgb

D65, D50 = (0.3127, 0.3290), (0.3457, 0.3585)
SRGB = (0.64, 0.33), (0.30, 0.60), (0.15, 0.06), D65
DISPLAY_P3 = (0.68, 0.32), (0.265, 0.69), (0.15, 0.06), D65
ADOBE_RGB = (0.64, 0.33), (0.21, 0.71), (0.15, 0.06), D65
BT2020 = (0.708, 0.292), (0.17, 0.797), (0.131, 0.046), D65

# Profiles by other hands, from Debian's colord-data.
COLORD = Path("/usr/share/color/icc/colord")

# One green, as a camera set to Adobe RGB stores it and as sRGB has it.
ADOBE_GREEN, TRUE_GREEN = (106, 177, 71), (43, 179, 59)


def xyz(x, y):
    return np.array([x / y, 1, (1 - x - y) / y])


def to_xyz(space):
    corners = np.column_stack([xyz(*corner) for corner in space[:3]])
    return corners * np.linalg.solve(corners, xyz(*space[3]))


def linear_in_srgb(linear, space):
    return np.asarray(linear) @ (np.linalg.inv(to_xyz(SRGB)) @ to_xyz(space)).T


def in_srgb(pixels, space, gamma=None):
    """0..255 numbers of a space with sRGB's white, and its curve or a gamma, as 0..255 sRGB."""
    linear = (np.asarray(pixels) / 255) ** gamma if gamma else to_linear(pixels)
    return to_srgb(linear_in_srgb(linear, space))


def fixed(*values):
    return b"".join(struct.pack(">i", round(value * 65536)) for value in values)


def icc_profile(name, space):
    """A version 4 display profile with sRGB's curve, laid out as a phone's is."""
    bradford = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])
    white = np.array([0.9642, 1, 0.8249])
    adapt = np.linalg.inv(bradford) @ np.diag(bradford @ white / (bradford @ xyz(*space[3]))) @ bradford
    text = name.encode("utf-16-be")
    curve = b"para" + bytes(4) + struct.pack(">HH", 3, 0) + fixed(2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045)
    tags = {b"desc": b"mluc" + struct.pack(">4xII4sII", 1, 12, b"enUS", len(text), 28) + text,
            b"wtpt": b"XYZ " + bytes(4) + fixed(*white), b"chad": b"sf32" + bytes(4) + fixed(*adapt.flat)}
    for letter, column in zip(b"rgb", (adapt @ to_xyz(space)).T):
        tags[bytes([letter]) + b"XYZ"] = b"XYZ " + bytes(4) + fixed(*column)
        tags[bytes([letter]) + b"TRC"] = curve
    table, body = struct.pack(">I", len(tags)), b""
    for tag, data in tags.items():
        table += tag + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = struct.pack(">I4xI12s12x4s28x", 128 + len(table) + len(body), 0x04000000, b"mntrRGB XYZ ", b"acsp")
    return (header + fixed(*white)).ljust(128, b"\0") + table + body


P3_PROFILE = icc_profile("Display P3", DISPLAY_P3)


def png_chunks(path):
    """Each type's first body."""
    data, at, chunks = Path(path).read_bytes(), 8, {}
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks.setdefault(kind.decode(), data[at + 8:at + 8 + size])
        at += size + 12
    return chunks


def add_png_chunk(path, kind, body):
    data, chunk = Path(path).read_bytes(), kind.encode() + body
    Path(path).write_bytes(
        data[:33] + struct.pack(">I", len(body)) + chunk + struct.pack(">I", zlib.crc32(chunk)) + data[33:])
