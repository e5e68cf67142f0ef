"""Files that other programs open though they bend the rules, and files that only seem whole."""

import io
import json
import struct
import subprocess

import numpy as np
from PIL import Image

from support import formats as f
from support.heights import baked_heights
from support.program import ProgramTest
from support.terrain import TerrainTest, flat

NOISE = np.random.default_rng(8).integers(0, 256, (24, 24, 4), np.uint8)
RED, GREEN, BLUE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]


def saved(kind, mode="RGB", pixels=NOISE, **options):
    stream = io.BytesIO()
    Image.fromarray(pixels).convert(mode).save(stream, kind, **options)
    return stream.getvalue()


def patched(file, offset, *words):
    return file[:offset] + struct.pack(f"<{len(words)}I", *words) + file[offset + 4 * len(words):]


def tiff(width, height, strips, tags):
    """The directory comes last. `tags` maps numbers to bytes, or to lists of numbers."""
    sizes = [len(strip) for strip in strips]
    tags = {256: [width], 257: [height], 273: list(8 + np.cumsum([0, *sizes[:-1]])), 279: sizes, **tags}
    body, entries = f.padded(b"".join(strips)), b""
    for tag, values in sorted(tags.items()):
        is_bytes = isinstance(values, bytes)
        data = values if is_bytes else struct.pack(f"<{len(values)}H", *values)
        entries += struct.pack("<2HI", tag, 7 if is_bytes else 3, len(values))
        entries += f.padded(data) if len(data) <= 4 else struct.pack("<I", 8 + len(body))
        body += f.padded(data) if len(data) > 4 else b""
    return b"II*\0" + struct.pack("<I", 8 + len(body)) + body + struct.pack("<H", len(tags)) + entries + bytes(4)


def with_strip(file, change):
    """A TIFF of one strip, with that strip changed and all else in order."""
    with Image.open(io.BytesIO(file)) as image:
        tags = image.tag_v2
        kept = {tag: tags[tag] if tag == 347 else np.ravel(tags[tag]).tolist()
                for tag in (258, 259, 262, 277, 347, 530) if tag in tags}
        return tiff(*image.size, [change(file[tags[273][0]:][:tags[279][0]])], kept)


class OddFileTest(ProgramTest):
    def opened(self, file, *options, warning=None, name="in"):
        """Any warning but the given one fails."""
        (self.dir / name).write_bytes(file)
        said = self.mipwalk("convert", name, "out.png", "--format", "rgba8", *options).stderr
        self.assertRegex(said, f"^mipwalk: warning: {name}: .*{warning}.*\n$" if warning else "^$")
        return self.read_image("out.png")

    def assert_refused(self, file, words, name="in"):
        (self.dir / name).write_bytes(file)
        self.refused("info", name, saying=[words])

    def facts(self, name="in"):
        return json.loads(self.mipwalk("info", name, "--json").stdout)[0]


class EndMarkers(OddFileTest):
    def test_a_file_that_lacks_only_its_end_opens_with_a_warning(self):
        lossless = (saved("WEBP", pixels=NOISE[:rows], lossless=True) for rows in range(1, 24))
        clips = (saved("WEBP", lossless=True, save_all=True, append_images=[Image.fromarray(NOISE // step)])
                 for step in range(2, 24))
        gif = saved("GIF")
        for name, whole, cuts in [
            ("JPEG", saved("JPEG"), (1, 2)), ("progressive", saved("JPEG", progressive=True), (1, 2)),
            ("PNG", saved("PNG"), (1, 4, 9, 12)), ("palette", saved("PNG", "P"), (12,)),
            ("CgBI", f.png(1, 1, b"\0abc\xff", apple=True), (12,)),
            ("GIF", gif, (1,)), ("GIF with a comment", gif[:-1] + b"!\xfe\2hi\0;", (1,)),
            ("WebP", next(file for file in lossless if file[16] % 2), (1,)),
            ("animated WebP", next(file for file in clips if file[file.rindex(b"VP8L") + 4] % 2), (1,)),
            ("TIFF", tiff(2, 1, [b"ab"], {258: [8], 262: [1]}), (1, 4)),
            ("BMP", f.bmp(2, 1, 8, b"\2\1\0\0\0\1", compression=1, palette=b"abc\0def\0"), (1, 2, 4)),
        ]:
            for cut in cuts:
                with self.subTest(name, cut=cut):
                    frames = "\n.*first of 2 frames" if name == "animated WebP" else ""
                    self.assert_close(self.opened(whole[:-cut], warning=f"end marker.*{frames}"),
                                      self.opened(whole, warning=frames[1:]))

    def test_each_command_passes_the_warning_on_once(self):
        (self.dir / "in.png").write_bytes(saved("PNG")[:-12])
        for command in ["info", "in.png"], ["check", "in.png"], ["in.png", "--resolution", "8x8", "--output", "o.png"]:
            said = self.mipwalk(*command, status=None).stderr
            self.assertEqual(said.count("mipwalk: warning: in.png: its end marker"), 1, command)

    def test_a_wrong_checksum_on_the_end_marker_is_harmless(self):
        self.assert_close(self.opened(saved("PNG", "RGBA")[:-4] + bytes(4)), NOISE)

    def test_no_cut_of_a_jpeg_passes_for_a_missing_marker(self):
        small = NOISE[:16, :16]
        for options in {}, {"progressive": True}, {"optimize": True, "subsampling": 0}:
            whole = saved("JPEG", pixels=small, **options)
            names = [str(size) for size in range(3, len(whole) - 2)]
            for name in names:
                (self.dir / name).write_bytes(whole[:int(name)])
            lines = self.mipwalk("info", *names, status=2).stderr.splitlines()
            self.assertEqual([line.split(": ")[1] for line in lines if "cut off" in line], names)

    def test_a_jpeg_with_zeros_for_its_second_half(self):
        whole = saved("JPEG")
        self.assert_refused(whole[:-150] + bytes(5000), "cut off")
        self.assert_close(self.opened(whole[:-2] + bytes(5000), warning="end marker"), self.opened(whole))

    def test_a_jpeg_that_ends_before_its_chroma_has_a_scan(self):
        grey = saved("JPEG", "L")
        at = grey.index(b"\xff\xc0")
        color = grey[:at] + b"\xff\xc0\0\x11" + grey[at + 4:at + 9] + b"\3\1\x11\0\2\x11\0\3\x11\0" + grey[at + 13:]
        self.assert_refused(color, "cut off")
        self.assert_refused(color[:-2], "cut off")

    def test_a_png_that_stops_between_two_chunks_of_pixels(self):
        whole = saved("PNG", pixels=np.random.default_rng(1).integers(0, 256, (200, 200, 3), np.uint8))
        self.assert_refused(whole[:whole.rindex(b"IDAT") - 4], "cut off")

    def test_a_gif_that_stops_where_a_frame_is_announced(self):
        self.assert_refused(saved("GIF")[:-1] + b"!\xf9\4\0\0\0\0\0", "cut off")

    def test_a_text_file_that_may_stop_inside_a_number(self):
        self.assert_close(self.opened(b"P2 2 1 255 9 25", warning="cut short")[..., 0], [[9, 25]])
        self.opened(b"P2 2 1 255 9 25\n")


class Tiff(OddFileTest):
    def test_a_short_strip_is_an_error_in_every_compression(self):
        for mode, compression in [("RGB", "jpeg"), ("YCbCr", "jpeg"), ("L", "jpeg"), ("1", "group3"), ("1", "group4"),
                                  ("1", "tiff_ccitt"), ("RGB", "tiff_lzw"), ("1", "tiff_lzw"), ("RGB", "packbits"),
                                  ("RGB", "tiff_adobe_deflate"), ("RGB", "zstd"), ("RGB", "lzma")]:
            with self.subTest(mode=mode, compression=compression):
                whole = saved("TIFF", mode, compression=compression)
                self.assert_close(self.opened(with_strip(whole, bytes)), self.opened(whole))
                self.assert_refused(with_strip(whole, lambda strip: strip[:len(strip) * 2 // 3]), "in: TIFF: ")

    def test_a_jpeg_inside_is_judged_as_any_other(self):
        whole = saved("TIFF", compression="jpeg")
        self.assert_close(self.opened(with_strip(whole, lambda strip: strip[:-2]), warning="end marker"),
                          self.opened(whole))
        self.assert_refused(with_strip(whole, lambda strip: strip[:200] + strip[-2:]), "cut off")
        # libjpeg's harmless warning of the stray bytes comes first, and libtiff hides all later ones.
        stray = with_strip(whole, lambda strip: strip[:2] + b"stray" + strip[2:])
        self.assert_close(self.opened(stray), self.opened(whole))
        self.assert_refused(with_strip(stray, lambda strip: strip[:200]), "cut off")

    def test_a_jpeg_that_is_smaller_than_its_strip(self):
        self.assert_refused(tiff(24, 24, [saved("JPEG", "L", NOISE[:8])], {258: [8], 259: [7], 262: [1]}), "damaged")

    def test_extra_samples_say_which_is_alpha(self):
        for photometric, samples, extras, expected in [
            (2, [9, 8, 7, 3, 200], [0, 2], [9, 8, 7, 200]), (2, [9, 8, 7, 200, 3], [2, 0], [9, 8, 7, 200]),
            (2, [51, 17, 0, 3, 4, 51], [0, 0, 1], [255, 85, 0, 51]), (1, [9, 3, 200], [0, 2], [9, 9, 9, 200]),
            (5, [0, 255, 255, 0, 3, 200], [0, 2], [255, 0, 0, 200]),
        ]:
            tags = {258: [8] * len(samples), 262: [photometric], 277: [len(samples)], 338: extras}
            with self.subTest(samples):
                self.assert_close(self.opened(tiff(2, 1, [bytes(samples) * 2], tags)), expected)
                if photometric != 5:
                    planes = [bytes([sample]) * 2 for sample in samples]
                    self.assert_close(self.opened(tiff(2, 1, planes, {**tags, 284: [2]})), expected)


class Webp(OddFileTest):
    def test_the_alpha_bit_of_a_lossless_file_is_only_a_hint(self):
        file = bytearray(saved("WEBP", "RGBA", NOISE | 1, lossless=True))
        self.assertEqual((file[12:16], file[24] & 0x10), (b"VP8L", 0x10))
        file[24] ^= 0x10
        self.assert_close(self.opened(file), NOISE | 1)
        self.opened(saved("WEBP", lossless=True))
        self.assertEqual([self.facts()[key] for key in ("format", "alpha")], ["RGB8", "none"])


class Dds(OddFileTest):
    # Every texel has the colour (66, 65, 66), or (255, 130, 0), and then an alpha of 136.
    GREY, ORANGE = (struct.pack("<2H4x", color, color) for color in (0x4208, 0xFC00))
    BC2_ALPHA, BC3_ALPHA = b"\x88" * 8, b"\x88\x88" + bytes(6)

    def test_dxt2_and_dxt4_are_premultiplied_as_stored(self):
        for fourcc, alpha in (b"DXT2", self.BC2_ALPHA), (b"DXT4", self.BC3_ALPHA):
            self.assert_close(self.opened(f.dds(1, 1, alpha + self.GREY, fourcc=fourcc)), [124, 122, 124, 136], 1)
            self.assertEqual([self.facts()[key] for key in ("format", "premultiplied")], [fourcc.decode(), True])

    def test_masks(self):
        low, high = (0x3FF, 0xFFC00, 0x3FF00000, 3 << 30), (0x3FF00000, 0xFFC00, 0x3FF, 3 << 30)
        for name, texel, options, expected in [
            ("A2B10G10R10", 0xC00003FF, {"masks": high}, RED), ("A2R10G10B10", 0xC00003FF, {"masks": low}, BLUE),
            ("A2W10V10U10", 0x601805FF, {"masks": high, "flags": 0x80001}, [255, 0, 0, 85]),
            ("X8L8V8U8", 0x40817F, {"masks": (0xFF, 0xFF00, 0xFF0000, 0), "flags": 0x40000}, [255, 0, 64, 255]),
            ("L6V5U5", 0xFE2F, {"masks": (0x1F, 0x3E0, 0xFC00, 0), "flags": 0x40000, "bits": 16}, [255, 0, 255, 255]),
            ("A4L4", 0x5A, {"masks": (0xF, 0, 0, 0xF0), "flags": 0x20001, "bits": 8}, [170, 170, 170, 85]),
            ("A8L8 as 8 bits", 0x0709, {"masks": (0xFF, 0, 0, 0xFF00), "flags": 0x20001, "bits": 8}, [9, 9, 9, 7]),
            ("A8L8 as RGB", 0x0709, {"masks": (0xFF, 0, 0, 0xFF00), "bits": 16}, [9, 9, 9, 7]),
        ]:
            with self.subTest(name):
                self.assert_close(self.opened(f.dds(1, 1, struct.pack("<I", texel), **options)), expected)

    def test_one_mask_of_32_bits_is_a_float(self):
        file = f.dds(1, 1, struct.pack("<f", 0.5), flags=f.DDS_RGB, masks=(0xFFFFFFFF, 0, 0, 0))
        self.assert_close(self.opened(file), [188, 188, 188, 255])  # the masks call it colour
        self.assert_close(self.opened(file, "--usage", "color"), [188, 188, 188, 255])

    def test_palettes(self):
        def file(alpha, indices, **options):
            return f.dds(2, 1, bytes([1, 2, 3, 0, 4, 5, 6, alpha]).ljust(1024, b"\0") + indices, **options)

        self.assert_close(self.opened(file(9, b"\1\0", flags=0x20, bits=8)), [[4, 5, 6, 9], [1, 2, 3, 0]])
        self.assert_close(self.opened(file(0, b"\1\0", flags=0x20, bits=8)), [[4, 5, 6, 255], [1, 2, 3, 255]])
        self.assert_close(self.opened(file(9, b"\1\7\0\x08", flags=0x21, bits=16)), [[4, 5, 6, 7], [1, 2, 3, 8]])
        self.assert_refused(file(0, b"\1", flags=0x20, bits=8), "cut off")

    def test_pairs_of_texels(self):
        shared = [[1, 2, 3, 255], [1, 4, 3, 255], [5, 6, 7, 255]]
        video = [[0, 0, 0, 255], [255] * 4, RED]
        for kinds, row, expected in [
            ([{"fourcc": b"RGBG"}, {"dxgi": 68}], [1, 2, 3, 4, 5, 6, 7, 8], shared),
            ([{"fourcc": b"GRGB"}, {"dxgi": 69}], [2, 1, 4, 3, 6, 5, 8, 7], shared),
            ([{"fourcc": b"YUY2"}, {"dxgi": 107}], [16, 128, 235, 128, 81, 90, 0, 240], video),
            ([{"fourcc": b"UYVY"}], [128, 16, 128, 235, 90, 81, 240, 0], video),
        ]:
            for kind in kinds:
                with self.subTest(kind):
                    self.assert_close(self.opened(f.dds(3, 2, bytes(row) * 2, **kind)), expected, expected is video)

    def test_bc3_with_a_channel_in_alpha(self):
        block = self.BC3_ALPHA + self.ORANGE
        for code, expected in {b"xGBR": [136, 130, 0, 255], b"RxBG": [255, 136, 0, 255], b"RBxG": [255, 136, 130, 255],
                               b"xRBG": [130, 136, 0, 255], b"RGxB": [255, 130, 136, 255]}.items():
            for options in {"fourcc": code}, {"fourcc": b"DXT5", "bits": int.from_bytes(code, "little")}:
                with self.subTest(options):
                    self.assert_close(self.opened(f.dds(1, 1, block, **options)), expected)
        gimp = f.dds(1, 1, block, fourcc=b"DXT5")
        for file in f.dds(1, 1, block, fourcc=b"BRGX"), gimp[:32] + b"GIMP-DDS\0\0\0\0YCG1" + gimp[48:]:
            self.assert_close(self.opened(file, warning="as they are stored"), [255, 130, 0, 136])

    def test_rare_codes(self):
        block = bytes(NOISE[0, :4].ravel() | 0x40)
        for fourcc, dxgi in (b"A2XY", 83), (b"BC7L", 98), (b"BC7\0", 98):
            self.assert_close(self.opened(f.dds(4, 4, block, fourcc=fourcc)), self.opened(f.dds(4, 4, block, dxgi=dxgi)))

    def test_headers_that_are_filled_in_carelessly(self):
        file = f.dds(1, 1, self.ORANGE, fourcc=b"DXT1")
        for odd in patched(file, 4, 24), patched(file, 76, 0, 0):
            self.assert_close(self.opened(odd), [255, 130, 0, 255])
        self.assert_close(self.opened(patched(f.dds(1, 0, bytes(RED), dxgi=29), 132, 2)), RED)
        volume = patched(f.dds(1, 1, bytes(RED + GREEN), depth=2), 8, 0x821007)
        self.assert_close(self.opened(volume, "--layer", 1), GREEN)

    def test_levels_below_one_texel(self):
        for stored in 1, 3:
            faces = b"".join(bytes([face, 0, 0, 255]) * stored for face in range(6))
            file = f.dds(1, 1, faces, levels=3, caps2=f.DDS_CUBE)
            self.assert_close(self.opened(file, "--face", 5, warning="below 1 x 1"), [5, 0, 0, 255])

    def test_a_cube_that_counts_its_faces_as_layers(self):
        file = f.dds(1, 1, bytes(RED * 5 + GREEN), dxgi=29, layers=6, caps2=f.DDS_CUBE)
        self.assert_close(self.opened(file, "--face", 5, warning="counts faces"), GREEN)
        self.assert_refused(file + bytes(RED), "cut off")


class RawHeights(OddFileTest, TerrainTest):
    def heights_of(self, name):
        self.assertEqual(self.mipwalk("convert", name, "out.png").stderr, "")
        grey = subprocess.run(["convert", "out.png", "-depth", "16", "-endian", "LSB", "r:-"], cwd=self.dir, check=True,
                              capture_output=True).stdout
        return np.frombuffer(grey, "<u2")

    def test_as_an_image_whatever_the_first_heights_spell(self):
        looks_like_tga = struct.pack("<9H", 0, 3, 0, 0, 0, 0, 2, 2, 8)
        for name, start in ("a.r16", b""), ("b.RAW", b"BM"), ("c.raw", b"P5"), ("d.r16", looks_like_tga):
            with self.subTest(name):
                file = start + np.arange(1000, 1000 + 25 * 300, 300, dtype="<u2").tobytes()[len(start):]
                (self.dir / name).write_bytes(file)
                self.assert_close(self.heights_of(name), np.frombuffer(file, "<u2"))
        self.assertEqual([self.facts("a.r16")[key] for key in ("width", "height", "color_space")], [5, 5, "linear"])

    def test_as_a_terrain(self):
        heights = np.array([[0, 1, 2], [300, 400, 500], [60000, 65535, 7]], "<u2")
        (self.dir / "land.raw").write_bytes(heights.tobytes())
        scene = self.write_terrain([(flat(9, 9, 9), 4)], [], heightmap="land.raw", height=65.535, chunks=[1, 1])
        self.mipwalk("bake", scene, "map.glb", "--size", 16)
        self.assert_close(baked_heights(self.dir / "map.glb"), heights / 1000, 1e-4)

    def test_a_size_that_is_no_square(self):
        self.assert_refused(bytes(2 * 33 * 32), "2112 bytes are no square of 16-bit heights", "a.r16")
        self.assert_refused(bytes(33 * 33), "8 or 32 bits", "a.raw")

    def test_the_other_byte_order_gets_a_warning(self):
        y, x = np.mgrid[:33, :33]
        hills = 30000 + 2000 * np.sin(x / 5) * np.cos(y / 7)
        self.opened(hills.astype("<u2").tobytes(), name="a.r16")
        self.opened((NOISE[..., 0].astype("<u2") << 8).tobytes(), name="a.r16")
        self.opened(hills.astype(">u2").tobytes(), name="a.r16", warning="big-endian")

    def test_a_misnamed_image_goes_by_its_content(self):
        for kind in "PNG", "BMP":
            file = saved(kind).ljust(2 * 40 * 40, b"\0")
            self.assert_close(self.opened(file, name="a.r16")[..., :3], NOISE[..., :3])
        self.assert_refused(saved("PNG")[:2 * 20 * 20], "PNG: the file is cut off", "a.r16")

    def test_a_bake_passes_on_the_warning_of_each_image(self):
        scene = self.write_terrain([(flat(9, 9, 9), 4)], [flat(255, 0, 0)], heights=np.zeros((2, 2), np.uint8))
        names = "height.png", "splat0.png", "layer0.png"
        for name in names:
            (self.dir / name).write_bytes((self.dir / name).read_bytes()[:-12])
        said = self.mipwalk("bake", scene, "map.png", "--size", 16).stderr
        self.assertEqual([said.count(f"{name}: its end marker") for name in names], [1, 1, 1])
