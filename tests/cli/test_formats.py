"""Each format as other programs save it, and as its specification allows."""

import io
import json
import shutil
import struct
import subprocess
import unittest

import numpy as np
from PIL import Image

from support import formats as f
from support.program import ProgramTest, to_srgb

RANDOM = np.random.default_rng(3)
# Odd sides show a wrong stride. No alpha is 0, under which tools may change the colour.
RGBA = RANDOM.integers(1, 256, (13, 21, 4), np.uint8)
_Y, _X = np.mgrid[:24, :36]
SMOOTH = np.dstack([40 + 4 * _X, 200 - 3 * _X, 60 + 2 * _Y, 250 - 5 * _Y]).astype(np.uint8)
RED, GREEN, BLUE, WHITE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255] * 4


def opaque(rgb):
    rgb = np.atleast_3d(rgb)
    return np.dstack([np.broadcast_to(rgb[..., :3], (*rgb.shape[:2], 3)), np.full(rgb.shape[:2], 255)])


class FormatTest(ProgramTest):
    def opened(self, file, *options):
        """The pixels of a file, or of bytes. Neither has a telling name."""
        (self.dir / "in").write_bytes(file if isinstance(file, bytes) else (self.dir / file).read_bytes())
        self.mipwalk("convert", "in", "out.png", "--format", "rgba8", *options)
        return self.read_image("out.png")

    def assert_opens_as(self, file, expected, *options, tolerance=0):
        actual = self.opened(file, *options)
        self.assertEqual(actual.shape, np.shape(expected))
        self.assert_close(actual, expected, tolerance)

    def tool(self, *command):
        return subprocess.run(command, cwd=self.dir, check=True, capture_output=True).stdout

    def deep_values(self, file):
        (self.dir / "in").write_bytes(file)
        self.mipwalk("convert", "in", "out.png")
        return np.frombuffer(self.tool("convert", "out.png", "-endian", "LSB", "rgb:-"), "<u2")


class SavedByTools(FormatTest):
    def test_imagemagick(self):
        self.write_image("rgba.png", RGBA)
        rgb, grey = "-alpha off", "-alpha off -colorspace Gray"
        few, two = f"{rgb} -colors 12 -type Palette", f"{grey} -threshold 50% -type Bilevel"
        grey_alpha, deep = "-colorspace Gray", "-depth 16"
        variants = {
            "png": ["", rgb, grey, grey_alpha, few, two, "-interlace PNG"],
            "png64": [""], "png48": [rgb], "png8": ["-colors 50"],
            "bmp": ["", rgb, few, two, f"{rgb} -colors 200 -compress RLE"],
            "bmp2": [rgb, few], "bmp3": [rgb, few, two],
            "tga": ["", rgb, grey, few, "-compress RLE", f"{grey} -compress RLE"],
            "gif": [few, f"{few} -interlace GIF", "-colors 50"],
            "psd": [rgb, grey, deep + " " + rgb, f"{rgb} -compress RLE", f"{rgb} {deep} -compress RLE"],
            "psb": [rgb, f"{rgb} -compress RLE"],
            "ppm": [rgb, f"{rgb} -compress None", f"{rgb} {deep}", f"{rgb} -depth 10"],
            "pgm": [grey, f"{grey} -compress None"], "pbm": [two, f"{two} -compress None"],
            "webp": ["-define webp:lossless=true", f"{rgb} -define webp:lossless=true"],
            "tiff": ["", rgb, grey, grey_alpha, few, two, deep, f"{deep} -define tiff:endian=msb",
                     "-compress LZW", "-compress Zip", "-compress RLE", f"{two} -compress Group4",
                     "-interlace Plane", f"{grey} -depth 4", "-define tiff:rows-per-strip=5",
                     "-define tiff:tile-geometry=16x16", f"{grey} -define quantum:polarity=min-is-white",
                     f"{rgb} -colorspace CMYK", "-colorspace CMYK", "-colorspace CMYK -interlace Plane",
                     "-type PaletteAlpha", "-orient RightTop", "-orient LeftBottom"],
            "tiff64": [""],
            "dds": ["-define dds:compression=none", f"{rgb} -define dds:compression=none"],
        }
        for kind, option_sets in variants.items():
            for options in option_sets:
                with self.subTest(f"{kind} {options}"):
                    self.tool("convert", "rgba.png", *options.split(), f"{kind}:saved")
                    self.tool("convert", f"{kind}:saved[0]", "-auto-orient", "-colorspace", "sRGB",
                              "png32:theirs.png")
                    theirs, ours = self.read_image("theirs.png"), self.opened("saved")
                    if rgb in options:
                        theirs[..., 3] = 255  # it makes up an alpha for TGA
                    theirs[theirs[..., 3] == 0] = ours[ours[..., 3] == 0] = 0
                    self.assert_close(ours, theirs, 1)

    def test_pillow(self):
        variants = [("PNG", "1 L LA P RGB RGBA", {}), ("BMP", "1 L P RGB", {}), ("PPM", "1 L RGB", {}),
                    ("TGA", "L LA P RGB RGBA", {}), ("TGA", "L LA P RGB RGBA", {"rle": True, "orientation": 1}),
                    ("GIF", "L P", {}), ("TIFF", "1 L LA P RGB RGBA", {}), ("DDS", "L LA RGB RGBA", {}),
                    ("WEBP", "RGB RGBA", {"lossless": True})]
        for kind, modes, options in variants:
            for mode in modes.split():
                with self.subTest(f"{kind} {mode} {options}"):
                    image = Image.fromarray(RGBA if "A" in mode else RGBA[..., :3]).convert(mode)
                    image.save(self.dir / "saved", kind, **options)
                    self.assert_opens_as("saved", np.asarray(image.convert("RGBA")))

    def test_lossy_files(self):
        for kind, mode, options in [
                ("JPEG", "L", {}), ("JPEG", "CMYK", {}), ("JPEG", "RGB", {"subsampling": 2}),
                ("JPEG", "RGB", {"progressive": True}), ("WEBP", "RGBA", {}), ("WEBP", "RGB", {}),
                ("TIFF", "RGB", {"compression": "jpeg"}), ("TIFF", "YCbCr", {"compression": "jpeg"})]:
            with self.subTest(f"{kind} {mode} {options}"):
                image = Image.fromarray(SMOOTH).convert(mode)
                image.save(self.dir / "saved", kind, quality=95, **options)
                self.assert_opens_as("saved", np.asarray(image.convert("RGBA")), tolerance=8)

    def test_exif_orientation(self):
        stored = SMOOTH[..., :3]
        upright = [stored, stored[:, ::-1], stored[::-1, ::-1], stored[::-1], stored.swapaxes(0, 1),
                   np.rot90(stored, -1), np.rot90(stored, 2).swapaxes(0, 1), np.rot90(stored)]
        for kind in "JPEG", "PNG", "WEBP", "TIFF":
            for number, expected in enumerate(upright, 1):
                with self.subTest(f"{kind} {number}"):
                    exif = Image.Exif()
                    exif[0x112] = number
                    options = {} if kind == "TIFF" else {"quality": 95}
                    Image.fromarray(stored).save(self.dir / "saved", kind, exif=exif.tobytes(), **options)
                    self.assert_opens_as("saved", opaque(expected), tolerance=8)

    def test_psd_with_transparency(self):
        self.write_image("smooth.png", SMOOTH)
        self.tool("convert", "smooth.png", "saved.psd")
        self.assert_opens_as("saved.psd", SMOOTH, tolerance=2)

    def test_deep_files_keep_every_bit(self):
        values = RANDOM.integers(0, 65536, (3, 5, 3)).astype(">u2")
        ppm = b"P6 5 3 65535\n" + values.tobytes()
        (self.dir / "deep.ppm").write_bytes(ppm)
        for kind in "ppm", "png", "tiff", "psd":
            with self.subTest(kind):
                self.tool("convert", "deep.ppm", f"{kind}:saved")
                self.assert_close(self.deep_values((self.dir / "saved").read_bytes()), values.ravel())

    def test_floats_are_linear_light(self):
        light = RANDOM.random((4, 9), np.float32)
        Image.fromarray(light).save(self.dir / "saved", "TIFF")
        self.assert_opens_as("saved", opaque(to_srgb(light)), "--usage", "color", tolerance=1)
        self.assert_opens_as("saved", opaque(light * 255), "--usage", "data", tolerance=1)

    @unittest.skipUnless(shutil.which("nvcompress"), "nvcompress is not installed")
    def test_nvcompress(self):
        self.write_image("smooth.png", SMOOTH)
        for options, channels in [("-rgb -alpha", 4), ("-bc1", 3), ("-bc2 -alpha", 4), ("-bc3 -alpha", 4),
                                  ("-bc5", 2), ("-bc3 -alpha -dds10", 4), ("-rgb -alpha -dds10", 4)]:
            with self.subTest(options):
                self.tool("nvcompress", "-nocuda", "-fast", *options.split(), "smooth.png", "saved.dds")
                self.assert_close(self.opened("saved.dds")[..., :channels], SMOOTH[..., :channels], 14)
                self.assertEqual(self.opened("saved.dds", "--level", 5).shape, (1, 1, 4))


class BySpecification(FormatTest):
    def test_png_row_filters(self):
        for color_type, channels in (2, 3), (6, 4):
            rows = b"".join(bytes([y % 5]) + RANDOM.bytes(7 * channels) for y in range(4, 44))
            file = f.png(7, 40, rows, color_type=color_type)
            self.assert_opens_as(file, self.read_image_bytes(file))

    def read_image_bytes(self, file):
        with Image.open(io.BytesIO(file)) as image:
            return np.asarray(image.convert("RGBA"))

    def test_png_with_a_transparent_colour(self):
        file = f.png(2, 1, b"\0abcdef", color_type=2, chunks=[(b"tRNS", b"\0a\0b\0c")])
        self.assert_opens_as(file, [[[*b"abc", 0], [*b"def", 255]]])

    def test_bmp(self):
        palette = bytes([0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0])
        r, g, b = RED, GREEN, BLUE
        for name, file, expected in [
            ("2 bits", f.bmp(3, 1, 2, b"\x18\0\0\0", palette=palette), [[r, g, b]]),
            ("RLE4", f.bmp(5, 2, 4, bytes([5, 0x12, 0, 0, 0, 3, 0x21, 0x00, 2, 0x11, 0, 1]), compression=2,
                           palette=palette), [[b, g, r, g, g], [g, b, g, b, g]]),
            ("RLE8 with a jump", f.bmp(3, 2, 8, bytes([1, 1, 0, 2, 1, 1, 1, 2, 0, 1]), compression=1,
                                       palette=palette), [[r, r, b], [g, r, r]]),
            ("24 bits and a palette", f.bmp(1, 1, 24, b"\xff\0\0\0", palette=palette), [[b]]),
            ("56-byte header", f.bmp(1, 1, 16, b"\x0f\x50\0\0", header=56, compression=3,
                                     masks=(0xF00, 0xF0, 0xF, 0xF000)), [[[0, 0, 255, 85]]]),
            ("10 bits", f.bmp(1, 1, 32, struct.pack("<I", 0xFFC00), compression=3,
                              masks=(0x3FF00000, 0xFFC00, 0x3FF)), [[g]]),
            ("padding, not alpha", f.bmp(1, 1, 32, b"\xff\0\0\0"), [[b]]),
            ("top first", f.bmp(1, -2, 32, b"\xff\0\0\xff\0\0\xff\xff"), [[b], [r]]),
            ("PNG inside", f.bmp(1, 1, 0, f.png(1, 1, bytes([0, *g])), compression=5), [[g]]),
        ]:
            with self.subTest(name):
                self.assert_opens_as(file, expected)

    def test_tga(self):
        r, g, b, w = RED, GREEN, BLUE, WHITE
        four = bytes([0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255])
        for name, file, expected in [
            ("bottom left", f.tga(2, 2, 24, four, descriptor=0), [[b, w], [r, g]]),
            ("bottom right", f.tga(2, 2, 24, four, descriptor=0x10), [[w, b], [g, r]]),
            ("top right", f.tga(2, 2, 24, four, descriptor=0x30), [[g, r], [w, b]]),
            ("offset palette", f.tga(2, 1, 8, b"\7\5", kind=1, palette=four, first=5), [[b, r]]),
            ("16-bit indices", f.tga(1, 1, 16, b"\1\1", kind=1, palette=four, first=256), [[g]]),
            ("unused palette", f.tga(1, 1, 24, four[3:6], palette=four, identifier=b"name"), [[g]]),
            ("a run over rows", f.tga(2, 2, 24, b"\x82" + four[:3] + b"\0" + four[3:6], kind=10),
             [[r, r], [r, g]]),
            ("1 bit of alpha", f.tga(2, 1, 16, b"\x1f\x80\0\x7c", descriptor=0x21), [[b, [255, 0, 0, 0]]]),
            ("undeclared alpha", f.tga(1, 1, 32, b"\1\2\3\4", alpha_type=0), [[[3, 2, 1, 4]]]),
            ("padding, not alpha", f.tga(1, 1, 32, b"\xff\0\0\0"), [[b]]),
            ("junk, not alpha", f.tga(1, 1, 32, b"\xff\0\0\7", alpha_type=1), [[b]]),
            ("premultiplied", f.tga(1, 1, 32, b"\0\x11\x33\x33", descriptor=0x28, alpha_type=4),
             [[[255, 85, 0, 51]]]),
        ]:
            with self.subTest(name):
                self.assert_opens_as(file, expected)

    def test_psd_fourth_channel(self):
        for layer_count, planes, expected in [
                (1, [9, 9, 9, 51], [9, 9, 9, 255]), (0, [9, 9, 9, 51], [9, 9, 9, 51]),
                (0, [9, 9, 9, 0], [9, 9, 9, 255]), (-1, [255, 221, 204, 51], [255, 85, 0, 51])]:
            file = f.psd(1, 1, [bytes([value]) for value in planes], layer_count=layer_count)
            self.assert_opens_as(file, [[expected]])

    def test_hdr(self):
        half, one = bytes([128, 128, 128, 128]), bytes([128, 0, 0, 129])
        grey = [188, 188, 188, 255]
        self.assert_opens_as(f.hdr("-Y 1 +X 4", half + b"\1\1\1\2" + one), [[grey] * 3 + [RED]])
        self.assert_opens_as(f.hdr("+Y 2 +X 1", half + one), [[RED], [grey]])
        self.assert_opens_as(f.hdr("+X 2 -Y 1", half + one), [[grey, RED]])
        self.assert_opens_as(f.hdr("-Y 1 +X 8", b"\2\2\0\x08" + b"\x88\x80" * 4), [[grey] * 8])

    def test_pnm(self):
        self.assert_opens_as(b"P2\n# by hand\n3 1\n15\n0 5 15", opaque([[0, 85, 255]]))
        self.assert_opens_as(b"P5\r\n2 1\r\n255\r\n\n\7", opaque([[10, 7]]))

    def test_dds_pixel_formats(self):
        halves = np.array([0.5, 0, 1, 1], "<f2").tobytes()
        for name, file, expected in [
            ("B4G4R4A4", f.dds(1, 1, b"\x0f\x50", bits=16, masks=(0xF00, 0xF0, 0xF, 0xF000)), [0, 0, 255, 85]),
            ("R3G3B2", f.dds(1, 1, b"\x1c", flags=f.DDS_RGB, bits=8, masks=(0xE0, 0x1C, 3, 0)), GREEN),
            ("X8", f.dds(1, 1, b"\xff\0\0\0", flags=f.DDS_RGB), RED),
            ("L16", f.dds(1, 1, b"\x55\x55", flags=f.DDS_LUMINANCE, bits=16, masks=(0xFFFF, 0, 0, 0)),
             [85, 85, 85, 255]),
            ("V8U8", f.dds(1, 1, b"\x7f\x81", flags=f.DDS_SIGNED, bits=16, masks=(0xFF, 0xFF00, 0, 0)), RED),
            ("legacy halves", f.dds(1, 1, halves, fourcc=b"\x71\0\0\0"), [188, 0, 255, 255]),
            ("R11G11B10", f.dds(1, 1, struct.pack("<I", 14 << 6 | 15 << 27), dxgi=26), [188, 0, 255, 255]),
            ("RGB9E5", f.dds(1, 1, struct.pack("<I", 128 | 256 << 18 | 16 << 27), dxgi=67), [188, 0, 255, 255]),
            ("R10G10B10A2", f.dds(1, 1, struct.pack("<I", 1023 | 1 << 30), dxgi=24), [255, 0, 0, 85]),
            ("premultiplied", f.dds(1, 1, b"\x33\x11\0\x33", dxgi=28, alpha_mode=2), [255, 85, 0, 51]),
            ("signed BC5", f.dds(1, 1, b"\x7f\x7f" + bytes(6) + b"\x81\x81" + bytes(6), dxgi=84), RED),
            ("NaN", f.dds(1, 1, np.array([np.nan, np.inf, 0, 1], "<f4").tobytes(), dxgi=2), GREEN),
        ]:
            with self.subTest(name):
                self.assert_opens_as(file, [[expected]])

    def test_each_level_face_and_layer_is_found(self):
        def surface(level, layer, face):
            return bytes([level, layer, face, 255]) * 4 ** (2 - level)

        sides = [(layer, face) for layer in range(2) for face in range(6)]
        levels = [b"".join(surface(level, *side) for side in sides) for level in range(2)]
        chains = b"".join(surface(level, *side) for side in sides for level in range(2))
        for file in (f.dds(4, 4, chains, levels=2, dxgi=29, layers=2, caps2=f.DDS_CUBE),
                     f.ktx1(4, 4, levels, layers=2, faces=6), f.ktx2(4, 4, levels, layers=2, faces=6),
                     f.ktx2(4, 4, levels, layers=2, faces=6, scheme=3)):
            for level, layer, face in (0, 0, 5), (1, 1, 2):
                self.assert_close(self.opened(file, "--level", level, "--layer", layer, "--face", face),
                                  [level, layer, face, 255])

    def test_each_slice_of_a_volume_is_found(self):
        levels = [b"".join(bytes([level, z, 0, 255]) * (4 >> level) ** 2 for z in range(4 >> level))
                  for level in range(3)]
        for file in (f.dds(4, 4, b"".join(levels), levels=3, depth=4, caps2=f.DDS_VOLUME),
                     f.ktx1(4, 4, levels, depth=4), f.ktx2(4, 4, levels, depth=4)):
            self.assert_opens_as(file, [[[0, 3, 0, 255]] * 4] * 4, "--layer", 3)
            self.assert_opens_as(file, [[[1, 1, 0, 255]] * 2] * 2, "--layer", 1, "--level", 1)

    def test_ktx(self):
        two, r, g = bytes(RED + GREEN), RED, GREEN
        red_over_green = struct.pack("<2H4B", 0xF800, 0x7E0, 0, 0x55, 0x55, 0x55)
        for name, file, expected in [
            ("padded rows", f.ktx1(1, 2, [two], gl_format=f.GL_RGB, internal=0x8051), [[r], [g]]),
            ("bottom first", f.ktx1(1, 2, [two], keys={"KTXorientation": "S=r,T=u"}), [[g], [r]]),
            ("big-endian", f.ktx1(1, 1, [b"\xf8\0\0\0"], gl_type=0x8363, type_size=2, gl_format=f.GL_RGB,
                                  order=">"), [[r]]),
            ("right first", f.ktx2(2, 1, [two], keys={"KTXorientation": "ld"}), [[g, r]]),
            ("one row", f.ktx2(2, 0, [two]), [[r, g]]),
            ("swizzle", f.ktx2(2, 1, [two], keys={"KTXswizzle": "g0r1"}), [[BLUE, r]]),
            # Three 4-bit base colours, and the first table's +2.
            ("ETC1", f.ktx1(1, 1, [b"\x88\x44\x22" + bytes(5)], gl_type=0, gl_format=0, internal=0x8D64),
             [[[0x8A, 0x46, 0x24, 255]]]),
            ("blocks bottom first", f.ktx2(1, 3, [red_over_green], vulkan=132, keys={"KTXorientation": "ru"}),
             [[g], [g], [r]]),
        ]:
            with self.subTest(name):
                self.assert_opens_as(file, expected)

    def test_blocks_are_decompressed_across_tiles(self):
        blocks = np.zeros((2, 514, 4), "<u2")
        blocks[..., 0] = RANDOM.integers(1, 65536, (2, 514))
        for width, height in (2055, 7), (7, 2055):
            file = f.dds(width, height, blocks.tobytes(), fourcc=b"DXT1")
            self.assert_opens_as(file, self.read_image_bytes(file), tolerance=1)

    def test_what_is_not_read_is_refused_by_name(self):
        for file, words in [
                (f.psd(1, 1, [b"a"] * 4, mode=4), "CMYK"), (f.dds(4, 4, bytes(64), fourcc=b"CTX1"), "CTX1"),
                (f.dds(4, 4, bytes(64), dxgi=30), "DXGI format 30"), (b"qoif" + bytes(40), "QOI"),
                (f.ktx2(4, 4, [bytes(16)], vulkan=157), "ASTC"), (b"\0\0\0\x0cJXL ", "JPEG XL"),
                (f.ktx2(4, 4, [bytes(16)], vulkan=0, model=169), "XUASTC"),
                (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull")]:
            (self.dir / "in.png").write_bytes(file)
            self.refused("convert", "in.png", "out.png", saying=["in.png", words])


class OnTheGpu(FormatTest):
    def shown(self, file, *options):
        (self.dir / "in").write_bytes(file)
        return self.mipwalk("in", "--shape", "quad", "--count", 1, "--camera-position", "0,0,0.3",
                            "--resolution", "8x8", "--output", "frame.png", *options).stderr

    def test_deep_texels_keep_their_precision(self):
        light = np.array([60, 120, 180, 65535]) / 65535  # 8 bits would give 0, 0 and 1
        for file in (f.png(1, 1, b"\0" + (light * 65535).round().astype(">u2").tobytes(), depth=16),
                     f.dds(1, 1, light.astype("<f2").tobytes(), dxgi=10)):
            self.shown(file, "--usage", "data")
            self.assert_close(self.read_image("frame.png", "RGB")[4, 4], to_srgb(light[:3]), 1)

    def test_an_image_over_the_gpu_limit_shows_a_smaller_level(self):
        warning = self.shown(f.png(32768, 1, b"\0" + bytes(GREEN) * 32768), "--shape", "cube",
                             "--camera-position", "0,0,1")
        self.assert_close(self.read_image("frame.png")[4, 4], GREEN)
        if "llvmpipe" in self.renderer():
            self.assertIn("showing level 1", warning)


class Info(FormatTest):
    def facts(self, file):
        (self.dir / "in").write_bytes(file)
        return json.loads(self.mipwalk("info", "in", "--json").stdout)[0]

    def test_json(self):
        self.assertEqual(
            self.facts(f.dds(8, 8, bytes(6 * 80), levels=2, dxgi=78, caps2=f.DDS_CUBE)),
            {"file": "in", "container": "DDS", "format": "BC3", "width": 8, "height": 8, "levels": 2,
             "faces": 6, "layers": 1, "volume": False, "color_space": "srgb", "color_space_stated": True,
             "alpha": "cutout", "premultiplied": False, "gpu_bytes": 480, "frames": 1, "profile": None})

    def test_alpha_goes_by_the_texels(self):
        for alpha, name in (255, "opaque"), (0, "cutout"), (254, "translucent"):
            self.assertEqual(self.facts(f.png(2, 1, bytes([0, *RED, 1, 2, 3, alpha])))["alpha"], name)
        self.assertEqual(self.facts(f.png(1, 1, b"\0abc", color_type=2))["alpha"], "none")

    def test_colour_space(self):
        for file, expected in [
                (f.dds(1, 1, bytes(4), dxgi=28), ["linear", True]), (f.dds(1, 1, bytes(4)), ["srgb", False]),
                (f.dds(1, 1, bytes(8), fourcc=b"ATI1"), ["srgb", False]),
                (f.ktx2(1, 1, [bytes(4)], vulkan=37), ["linear", True]),
                (f.ktx1(1, 1, [bytes(4)], internal=0x8C43), ["srgb", True])]:
            facts = self.facts(file)
            self.assertEqual([facts["color_space"], facts["color_space_stated"]], expected)

    def test_the_table_goes_on_past_a_bad_file(self):
        self.write_image("a.png", np.zeros((16, 32, 3)))
        result = self.mipwalk("info", "missing.png", "a.png", status=2)
        self.assertIn("missing.png", result.stderr)
        # 683 texels of 4 bytes are in the chain from 32 x 16.
        self.assertEqual(" ".join(result.stdout.splitlines()[1].split()),
                         "32 x 16 PNG RGB8 1 1 1 srgb (assumed) none 2.7 KiB a.png")
