"""Writes image files field by field from their specifications, for the kinds that no tool here saves."""

import struct
import zlib

DDS_ALPHA, DDS_FOURCC, DDS_RGB, DDS_LUMINANCE, DDS_SIGNED = 0x1, 0x4, 0x40, 0x20000, 0x80000
DDS_CUBE, DDS_VOLUME = 0xFE00, 0x200000
GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_RGB, GL_RGBA = 0x1401, 0x1403, 0x1907, 0x1908


def padded(data, multiple=4):
    return data + bytes(-len(data) % multiple)


def dds(width, height, data, *, levels=1, depth=0, caps2=0, fourcc=None, flags=DDS_RGB | DDS_ALPHA,
        bits=32, masks=(0xFF, 0xFF00, 0xFF0000, 0xFF000000), dxgi=None, layers=1, alpha_mode=0):
    extension = b""
    if dxgi is not None:
        fourcc = b"DX10"
        extension = struct.pack("<5I", dxgi, 4 if depth else 3, 4 if caps2 == DDS_CUBE else 0, layers,
                                alpha_mode)
    pixel = struct.pack("<2I4s5I", 32, DDS_FOURCC if fourcc else flags, fourcc or b"", bits, *masks)
    return (struct.pack("<4s7I44x", b"DDS ", 124, 0x21007, height, width, 0, depth, levels) + pixel
            + struct.pack("<2I12x", 0x1000, caps2) + extension + data)


def key_values(keys, order="<"):
    entries = (f"{key}\0{value}\0".encode() for key, value in sorted((keys or {}).items()))
    return b"".join(padded(struct.pack(order + "I", len(entry)) + entry) for entry in entries)


def ktx1(width, height, levels, *, gl_type=GL_UNSIGNED_BYTE, type_size=1, gl_format=GL_RGBA,
         internal=0x8058, depth=0, layers=0, faces=1, keys=None, order="<"):
    """`levels` holds each level's bytes, with the rows already padded."""
    pairs = key_values(keys, order)
    header = struct.pack(order + "13I", 0x04030201, gl_type, type_size, gl_format, internal, gl_format,
                         width, height, depth, layers, faces, len(levels), len(pairs))
    share = faces if layers == 0 else 1
    return b"\xabKTX 11\xbb\r\n\x1a\n" + header + pairs + b"".join(
        struct.pack(order + "I", len(level) // share) + padded(level) for level in levels)


def ktx2(width, height, levels, *, vulkan=43, depth=0, layers=0, faces=1, keys=None, scheme=0, model=1,
         premultiplied=False):
    """Scheme 3 is zlib. The descriptor has no samples: the format's number says it all."""
    descriptor = struct.pack("<2I2H4B12x", 28, 0, 2, 24, model, 1, 1, premultiplied)
    pairs = key_values(keys)
    start = 80 + 24 * len(levels)
    body, index = descriptor + pairs, b""
    for level in reversed(levels):
        stored = zlib.compress(level) if scheme == 3 else level
        body = padded(body, 8)
        index = struct.pack("<3Q", start + len(body), len(stored), len(level)) + index
        body += stored
    header = struct.pack("<13I16x", vulkan, 1, width, height, depth, layers, faces, len(levels), scheme,
                         start, len(descriptor), start + len(descriptor), len(pairs))
    return b"\xabKTX 20\xbb\r\n\x1a\n" + header + index + body


def bmp(width, height, depth, data, *, header=40, compression=0, masks=(), palette=b""):
    """`palette` has 4 bytes an entry, or 3 under the 12-byte header."""
    fields = struct.pack(f"<{len(masks)}I", *masks)
    if header == 12:
        info = struct.pack("<I4H", 12, width, height, 1, depth)
    else:
        info = struct.pack("<I2i2H6I", header, width, height, 1, depth, compression, len(data), 0, 0,
                           len(palette) // 4, 0) + fields
    start = info.ljust(header, b"\0") + palette
    return struct.pack("<2sI4xI", b"BM", 14 + len(start) + len(data), 14 + len(start)) + start + data


def tga(width, height, depth, data, *, kind=2, descriptor=0x20, palette=b"", palette_depth=24, first=0,
        identifier=b"", alpha_type=None):
    count = len(palette) // ((palette_depth + 7) // 8)
    file = struct.pack("<3B2HB4x2H2B", len(identifier), bool(palette), kind, first, count,
                       palette_depth if palette else 0, width, height, depth, descriptor)
    file += identifier + palette + data
    if alpha_type is not None:
        file += struct.pack("<H492xB2I", 495, alpha_type, len(file), 0) + b"TRUEVISION-XFILE.\0"
    return file


def psd(width, height, planes, *, depth=8, mode=3, layer_count=0, packed=False):
    """`planes` holds each channel's big-endian bytes. Packed rows must be under 129 bytes."""
    layers = struct.pack(">Ih", 2, layer_count) if layer_count else b""
    size = len(planes[0]) // height
    rows = [plane[y * size:(y + 1) * size] for plane in planes for y in range(height)]
    if packed:
        rows = [struct.pack(">H", size + 1) * len(rows)] + [bytes([size - 1]) + row for row in rows]
    return (struct.pack(">4sH6xH2I2H3I", b"8BPS", 1, len(planes), height, width, depth, mode, 0, 0,
                        len(layers)) + layers + struct.pack(">H", packed) + b"".join(rows))


def hdr(size_line, data):
    return b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n" + size_line.encode() + b"\n" + data


def png(width, height, rows, *, color_type=6, depth=8, chunks=(), interlaced=False, apple=False, stream=None):
    """`rows` holds the filtered rows, each after its filter's number. `stream` replaces their compressed form."""
    header = struct.pack(">2I5B", width, height, depth, color_type, 0, 0, interlaced)
    stream = stream or (zlib.compress(rows)[2:-4] if apple else zlib.compress(rows))
    parts = [(b"IHDR", header), *chunks, (b"IDAT", stream), (b"IEND", b"")]
    if apple:
        parts.insert(0, (b"CgBI", b"\x50\0\x20\x02"))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in parts)


# Each colour type's samples in a pixel, and its depths.
PNG_LAYOUTS = {0: (1, (1, 2, 4, 8, 16)), 2: (3, (8, 16)), 3: (1, (1, 2, 4, 8)), 4: (2, (8, 16)), 6: (4, (8, 16))}


def png_noise(width, height, color_type, depth, interlaced, noise):
    """Filtered rows that take the five filters in turn, filled by `noise(size)`."""
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    widths = [len(range(left, width, step_x))
              for left, top, step_x, step_y in (passes if interlaced else [(0, 0, 1, 1)])
              for _ in range(top, height, step_y) if left < width]
    bits = PNG_LAYOUTS[color_type][0] * depth
    return b"".join(bytes([(y + 4) % 5]) + noise((count * bits + 7) // 8) for y, count in enumerate(widths))
