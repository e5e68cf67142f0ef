"""Writes the files that fuzzing starts from: seeds.py FOLDER gives FOLDER/TARGET/N."""

import io
import json
import random
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))
from fuzz import basis_files as b
from fuzz.model_files import gltf, obj
from support import exr
from support import formats as f
from support.colors import P3_PROFILE
from support.program import ROOT

noise = random.Random(1).randbytes


def dds():
    yield f.dds(4, 2, noise(32 + 8 + 4), levels=3)
    yield f.dds(3, 3, noise(18), flags=f.DDS_RGB, bits=16, masks=(0xF800, 0x7E0, 0x1F, 0))
    yield f.dds(3, 2, noise(24), flags=f.DDS_RGB, bits=24, masks=(0xFF0000, 0xFF00, 0xFF, 0))
    yield f.dds(3, 2, noise(6), flags=f.DDS_LUMINANCE, bits=8, masks=(0xFF, 0, 0, 0))
    yield f.dds(2, 2, noise(16), flags=f.DDS_SIGNED, masks=(0xFFFF, 0xFFFF0000, 0, 0))
    yield f.dds(2, 2, noise(6 * 20), levels=2, caps2=f.DDS_CUBE)
    yield f.dds(2, 2, noise(6 * 28), levels=4, caps2=f.DDS_CUBE)
    yield f.dds(1, 1, noise(6 * 4), dxgi=28, layers=6, caps2=f.DDS_CUBE)
    yield f.dds(3, 2, noise(1024 + 14), levels=2, flags=0x21, bits=16)
    yield f.dds(2, 1, noise(4), flags=0x40000, bits=16, masks=(0x1F, 0x3E0, 0xFC00, 0))
    yield f.dds(2, 1, noise(8), masks=(0x3FF00000, 0xFFC00, 0x3FF, 3 << 30))
    yield f.dds(2, 2, noise(64 + 8 + 4), levels=3, depth=4, caps2=f.DDS_VOLUME)
    for fourcc in b"DXT1", b"DXT2", b"DXT5", b"ATI2", b"RXGB", b"RBxG", b"YUY2", b"GRGB", b"\x71\0\0\0":
        yield f.dds(5, 3, noise(144), levels=2, fourcc=fourcc)
    for dxgi in 2, 10, 13, 24, 26, 29, 61, 67, 87, 95, 99:
        yield f.dds(2, 2, noise(160), levels=2, dxgi=dxgi, layers=2, alpha_mode=dxgi % 4)
    for dxgi in 71, 74, 77, 80, 81, 83, 84, 95, 96, 98:  # each of BC1 to BC7
        yield f.dds(17, 14, noise(16 * 26), levels=2, dxgi=dxgi)


def ktx():
    turned = {"KTXorientation": "lu", "KTXswizzle": "bgr1"}
    yield f.ktx1(2, 2, [noise(16), noise(4)], keys={"KTXorientation": "S=r,T=u"})
    yield f.ktx1(3, 2, [noise(24)], gl_format=f.GL_RGB, internal=0x8C41)
    yield f.ktx1(2, 1, [noise(16)], gl_type=f.GL_UNSIGNED_SHORT, type_size=2, order=">")
    yield f.ktx1(2, 2, [noise(8)], gl_type=0x8363, type_size=2, gl_format=f.GL_RGB, order=">")
    yield f.ktx1(4, 4, [noise(48)], gl_type=0, gl_format=0, internal=0x9274, faces=6)
    yield f.ktx1(2, 2, [noise(32), noise(4)], depth=2)
    for scheme in 0, 3:
        yield f.ktx2(2, 2, [noise(16), noise(4)], keys=turned, scheme=scheme, premultiplied=True)
        yield f.ktx2(1, 1, [noise(24)], vulkan=4, layers=2, faces=6, scheme=scheme)
    yield f.ktx2(2, 2, [noise(64), noise(8)], vulkan=97, depth=2)
    yield f.ktx2(5, 4, [noise(32)], vulkan=146, keys=turned)
    yield f.ktx2(2, 1, [noise(8)], vulkan=123)
    for vulkan, size in (147, 8), (149, 8), (151, 16), (153, 8), (154, 8), (155, 16), (156, 16):  # ETC2 and EAC
        yield f.ktx2(17, 14, [noise(20 * size)], vulkan=vulkan)


def basis():
    chance = random.Random(1)
    alpha, turned = (b.ETC1S_RGB, b.ETC1S_AAA), {"KTXorientation": "lu", "KTXswizzle": "bgr1"}
    yield b.etc1s(chance, 130, 70)  # mostly its slice, with runs
    yield b.etc1s(chance, 21, 10, levels=5, channels=alpha, keys=turned, premultiplied=True)
    yield b.etc1s(chance, 5, 5, faces=6, channels=(b.ETC1S_RRR,), grey=True, raw=True, history=1)
    yield b.etc1s(chance, 17, 9, levels=2, layers=4, channels=alpha, p_frames=(1, 3))
    yield b.etc1s(chance, 4, 4, layers=2, faces=6, p_frames=(1,), endpoints=2, selectors=1)
    yield b.etc1s(chance, 6, 9, levels=3, depth=3, channels=(b.ETC1S_RRR, b.ETC1S_GGG), endpoints=150, selectors=90)
    for scheme in b.PLAIN, b.ZSTD, b.ZLIB:
        yield b.uastc(chance, 19, 14, levels=2, scheme=scheme, keys=turned)
    yield b.uastc(chance, 5, 5, layers=2, faces=6, channel=b.UASTC_RRRG, srgb=False)
    yield b.uastc(chance, 7, 3, levels=3, depth=4, channel=b.UASTC_RGB)


def png():
    yield f.png(1, 1, bytes(5))[:-12]
    for chunk in (b"iCCP", b"p\0\0" + zlib.compress(P3_PROFILE)), (b"cICP", b"\x0c\x10\0\1"), (b"cHRM", noise(32)):
        yield f.png(1, 1, bytes(5), chunks=[chunk, (b"gAMA", noise(4)), (b"acTL", noise(8))])
    for color_type, (samples, depths) in f.PNG_LAYOUTS.items():
        for depth in depths:
            rows = f.png_noise(5, 6, color_type, depth, False, noise)
            layout = {"color_type": color_type, "depth": depth}
            chunks = [(b"PLTE", noise(9)), (b"tRNS", noise(2 * samples))]
            yield f.png(5, 6, rows, **layout)
            yield f.png(5, 6, rows + noise(9), chunks=chunks, **layout)
            # Apple's stream has no checksum and this one is stored, so that changes reach the rows.
            rows = f.png_noise(5, 6, color_type, depth, True, noise)
            yield f.png(5, 6, b"", stream=zlib.compress(rows, 0)[2:-4], chunks=chunks, interlaced=True, apple=True,
                        **layout)


def gif():
    frames = [Image.frombytes("L", (5, 9), noise(45)).quantize(8) for _ in range(4)]
    for options in {"disposal": [3, 2, 1, 3], "transparency": 1}, {"interlace": True, "loop": 0, "comment": "c"}:
        file = io.BytesIO()
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=100, **options)
        yield file.getvalue()


def heif_boxes():
    def box(kind, *parts):
        return struct.pack(">I", 8 + sum(map(len, parts))) + kind + b"".join(parts)

    ties = [box(kind, struct.pack(">4H", 2, 2, 1, 3)) for kind in (b"cdsc", b"auxl", b"dimg")]
    properties = box(b"iprp", box(b"ipco", box(b"irot", b"\1"), box(b"auxC", bytes(4), b"urn:alpha\0")))
    track = box(b"stsz", bytes(8), struct.pack(">I", 3))
    for kind in b"stbl", b"minf", b"mdia", b"trak", b"moov":
        track = box(kind, track)
    meta = box(b"meta", bytes(4), box(b"pitm", bytes(5), b"\1"), box(b"iref", bytes(4), *ties), properties)
    yield box(b"ftyp", b"heic") + meta + track + struct.pack(">I4sQ", 1, b"mdat", 20) + noise(4)


def bmp_tga():
    for depth in 1, 4, 8:
        yield f.bmp(3, 2, depth, noise(8), palette=noise(8))
    yield f.bmp(3, 2, 8, noise(8), header=12, palette=noise(12))
    yield f.bmp(3, -2, 24, noise(24))
    yield f.bmp(2, 2, 16, noise(8), compression=3, masks=(0xF800, 0x7E0, 0x1F))
    yield f.bmp(2, 2, 32, noise(16), header=124, compression=3, masks=(0x3FF, 0xFFC00, 0x3FF00000, 3 << 30))
    runs = bytes([2, 1, 0, 0, 0, 2, 1, 0, 0, 3, 1, 0, 1, 0, 0, 1])
    yield f.bmp(4, 2, 8, runs, compression=1, palette=noise(8))
    yield f.bmp(4, 2, 4, runs, compression=2, palette=noise(8))
    yield f.bmp(2, 1, 24, bytes([2, 1, 2, 3, 0, 1]), header=64, compression=4)
    yield f.tga(2, 2, 32, noise(16), descriptor=0x18, identifier=b"id", alpha_type=4)
    yield f.tga(3, 2, 16, b"\x83ab\x01cdef", kind=10, descriptor=1)
    yield f.tga(2, 2, 16, noise(8), kind=3)
    yield f.tga(2, 2, 8, b"\x81\x05\x01\x06\x05", kind=9, palette=noise(6), first=5)
    yield f.tga(2, 1, 16, b"\0\0\1\0", kind=1, palette=noise(4), palette_depth=15)


def psd_hdr_pnm():
    for depth in 8, 16, 32:
        planes = [noise(6 * depth // 8) for _ in range(4)]
        yield f.psd(3, 2, planes, depth=depth, layer_count=-1, packed=depth != 16)
    yield f.psd(3, 2, [noise(6), noise(6)], mode=1)
    yield f.hdr("-Y 1 +X 8", b"\2\2\0\x08" + b"\x85a\3bcd" * 4)
    yield f.hdr("+X 2 +Y 3", (b"abc\x80" + b"\1\1\1\2") * 2)
    yield from (b"P1 2 2 0 110", b"P2\n# note\n2 1 1023 7 1000", b"P3 1 1 9 1 2 3", b"P4 9 1\nab",
                b"P5 2 1 65535\nabcd", b"P6\r\n1 1\r\n255\r\nabc")


def exr_header():
    def planes(*names):
        return {name: np.zeros((2, 4), "<f2") for name in names}

    yield exr.file(planes("R", "G", "B", "A"), corner=(-1, 2), display=(0, 0, 3, 3), extra=exr.chromaticities(*[0.3] * 8))
    yield exr.file(planes("Y", "RY", "BY"), extra=exr.attribute("envmap", "envmap", b"\1"))
    header, chunks = exr.part(planes("Z"), extra=exr.attribute("tiles", "tiledesc", struct.pack("<2IB", 4, 1, 1)))
    yield exr.assemble(header + b"\0", [bytes(12) + chunk for chunk in chunks], exr.TILED)
    yield exr.multi_part(exr.part(planes("a.X", "a.Y", "b.Combined.r", "b.Combined.g")), exr.deep_part())


def scene():
    yield from (path.read_bytes() for path in sorted((ROOT / "assets").rglob("*.json")))
    material = {
        "texture": "sub\\Wood.PNG", "color": "#ff800080", "tiling": [2, 3], "blend": "cutout", "lit": True,
        "layers": [{"texture": "b.png", "op": "add", "tiling": 2}], "anisotropy": 4,
        "stencil": {"ref": 1, "mask": 255, "compare": "equal", "write": True}}
    placed = {"position": [0, 1, 2], "scale": [1, 2, 3], "rotation": [0, 9, 0], "spin": [0, 30, 0],
              "orbit": {"center": [0, 0, 0], "axis": [0, 1, 0], "speed": 5}}
    full = {
        "version": 1, "background": "#202020", "light": {"direction": [0, 1, 0]}, "environment": "sky.hdr",
        "camera": {"position": [0, 0, 3], "target": [0, 0, 0], "fov": 60}, "materials": {"é": material},
        "objects": [{"shape": "cube", "material": "é", **placed}, {"mesh": "a.glb", "scale": 2}]}
    terrain = {"size": [64, 64], "chunks": [2, 2], "heightmap": "h.png", "height": 8, "splat": ["s.png"],
               "layers": [{"texture": "a.png", "tile_size": 4},
                          {"texture": "b.png", "normal_map": "n.png", "normal_green": "down", "height_map": "d.png",
                           "detile": True, "triplanar": True, "slope": [30, 90], "altitude": [-1, 4.5]}]}
    yield json.dumps(full).encode()
    yield json.dumps({"version": 1, "terrain": terrain}, indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    yield '{"version": 1, /* a */ "objects": [{"shape": "quad"},], // b\n}'.encode("utf-16")


if __name__ == "__main__":
    for target in dds, ktx, basis, png, gif, heif_boxes, bmp_tga, psd_hdr_pnm, exr_header, scene, gltf, obj:
        folder = Path(sys.argv[1]) / target.__name__
        folder.mkdir(parents=True, exist_ok=True)
        for number, data in enumerate(target()):
            (folder / str(number)).write_bytes(data)
