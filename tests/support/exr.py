"""Writes OpenEXR files from the specification. OpenEXR's own tools then compress them in the other ways."""

import struct
import zlib

import numpy as np

COMPRESSIONS = "none", "rle", "zips", "zip", "piz", "pxr24", "b44", "b44a", "dwaa", "dwab"
CHUNK_ROWS = dict(zip(COMPRESSIONS, (1, 1, 1, 16, 32, 16, 32, 32, 32, 256)))
SAMPLES = {"uint32": 0, "float16": 1, "float32": 2}
TILED, DEEP, MULTI_PART = 0x200, 0x800, 0x1000


def attribute(name, kind, value):
    return f"{name}\0{kind}\0".encode() + struct.pack("<I", len(value)) + value


def chromaticities(*xy):
    """Red, green, blue and white."""
    return attribute("chromaticities", "chromaticities", struct.pack("<8f", *xy))


def zipped(raw):
    split = np.frombuffer(raw[::2] + raw[1::2], np.uint8)
    packed = zlib.compress(np.concatenate([split[:1], split[1:] - split[:-1] + np.uint8(128)]).tobytes())
    return packed if len(packed) < len(raw) else raw


def part(channels, *, compression="none", corner=(0, 0), display=None, extra=b"", payloads=None):
    """A header and its chunks. `channels` maps names to arrays, of which the smaller are subsampled.

    `payloads` are the chunks' bytes for a compression other than none, ZIPS and ZIP.
    """
    height, width = max(plane.shape for plane in channels.values())
    planes = sorted(channels.items())
    window = struct.pack("<4i", *corner, corner[0] + width - 1, corner[1] + height - 1)
    listed = b"".join(
        name.encode() + struct.pack("<xI4x2i", SAMPLES[plane.dtype.name], width // plane.shape[1], height // len(plane))
        for name, plane in planes)
    header = (attribute("channels", "chlist", listed + b"\0")
              + attribute("compression", "compression", bytes([COMPRESSIONS.index(compression)]))
              + attribute("dataWindow", "box2i", window)
              + attribute("displayWindow", "box2i", struct.pack("<4i", *display) if display else window)
              + attribute("lineOrder", "lineOrder", b"\0")
              + attribute("pixelAspectRatio", "float", struct.pack("<f", 1))
              + attribute("screenWindowCenter", "v2f", bytes(8))
              + attribute("screenWindowWidth", "float", struct.pack("<f", 1)) + extra)
    chunks = []
    for index, top in enumerate(range(0, height, CHUNK_ROWS[compression])):
        raw = b"".join(plane[y * len(plane) // height].tobytes()
                       for y in range(top, min(top + CHUNK_ROWS[compression], height))
                       for _, plane in planes if y * len(plane) % height == 0)
        stored = payloads[index] if payloads else raw if compression == "none" else zipped(raw)
        chunks.append(struct.pack("<iI", corner[1] + top, len(stored)) + stored)
    return header, chunks


def assemble(headers, chunks, flags):
    start = b"v/1\1" + struct.pack("<I", 2 | flags) + headers
    offsets = len(start) + 8 * len(chunks) + np.cumsum([0, *map(len, chunks[:-1])])
    return start + offsets.astype("<u8").tobytes() + b"".join(chunks)


def file(channels, **options):
    header, chunks = part(channels, **options)
    return assemble(header + b"\0", chunks, 0)


def deep_part():
    """One pixel with one sample."""
    header, _ = part({"Z": np.zeros((1, 1), "<f4")}, extra=attribute("version", "int", struct.pack("<i", 1)))
    return header, [struct.pack("<i3QIf", 0, 4, 4, 4, 1, 0.5)]


def deep_file():
    header, chunks = deep_part()
    return assemble(header + attribute("type", "string", b"deepscanline") + b"\0", chunks, DEEP)


def multi_part(*parts):
    headers = b"".join(
        header + attribute("name", "string", b"part%d" % index)
        + attribute("type", "string", b"deepscanline" if b"version\0" in header else b"scanlineimage")
        + attribute("chunkCount", "int", struct.pack("<i", len(chunks))) + b"\0"
        for index, (header, chunks) in enumerate(parts))
    numbered = [struct.pack("<I", index) + chunk for index, (_, chunks) in enumerate(parts) for chunk in chunks]
    return assemble(headers + b"\0", numbered, MULTI_PART)


def tile_payloads(tiled, count):
    """The compressed bytes of the `count` tiles of a file with one part."""
    at = 8
    while tiled[at]:
        at = tiled.index(0, tiled.index(0, at) + 1) + 1
        at += 4 + struct.unpack_from("<I", tiled, at)[0]
    return [tiled[start + 20:][:struct.unpack_from("<I", tiled, start + 16)[0]]
            for start in struct.unpack_from(f"<{count}Q", tiled, at + 1)]
