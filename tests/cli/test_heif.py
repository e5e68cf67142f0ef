"""HEIC and AVIF files from heif-enc, avifenc and ImageMagick, against what those programs read."""

import json
import struct
import subprocess

import numpy as np
from PIL import Image, ImageOps

from support import colors
from support.program import ProgramTest, linux_only, to_srgb


class HeifTest(ProgramTest):
    def setUp(self):
        super().setUp()
        y, x = np.mgrid[:64, :96]
        self.picture = np.dstack([40 + 2 * x, 30 + 3 * y, 200 - x - y, 255 - 2 * y])
        self.write_image("rgb.png", self.picture[..., :3])
        self.write_image("rgba.png", self.picture)

    def tool(self, *command):
        subprocess.run([str(word) for word in command], cwd=self.dir, check=True, capture_output=True)

    def pixels(self, name, *options):
        self.mipwalk("convert", name, "ours.png", "--format", "rgba8", *options)
        return self.read_image("ours.png")

    def facts(self, name):
        return json.loads(self.mipwalk("info", name, "--json").stdout)[0]

    def test_heif_enc(self):
        self.tool("convert", "rgb.png", "-depth", 16, "PNG48:deep.png")
        self.tool("convert", "rgb.png", "-colorspace", "gray", "grey.png")
        self.tool("convert", "rgb.png", "-crop", "67x45+0+0", "+repage", "PNG24:odd.png")
        for name, kind in ("a.heic", []), ("a.avif", ["--avif"]):
            for source in "rgb.png", "rgba.png", "deep.png", "grey.png", "odd.png":
                with self.subTest(name=name, source=source):
                    if kind and source == "deep.png":  # heif-enc 1.15 crashes on it
                        self.tool("avifenc", "--depth", 12, "--min", 0, "--max", 4, source, name)
                    else:
                        self.tool("heif-enc", *kind, "-q", 95, source, "-o", name)
                    self.tool("heif-convert", name, "theirs.png")
                    self.assert_close(self.pixels(name), self.read_image("theirs.png"), source == "deep.png")
                    self.assert_close(self.pixels(name), self.read_image(source), 8)

    def test_imagemagick(self):
        for name in "a.heic", "a.avif":
            self.tool("convert", "rgb.png", name)
            self.tool("convert", name, "-colorspace", "sRGB", "PNG24:theirs.png")
            self.assert_close(self.pixels(name), self.read_image("theirs.png"), 2)

    def test_every_command_takes_them_under_any_name(self):
        self.tool("heif-enc", "-q", 95, "rgb.png", "-o", "a.heic")
        (self.dir / "fotos").mkdir()
        name = "fotos/été 1.JPG"
        (self.dir / "a.heic").rename(self.dir / name)
        self.assertEqual([self.facts(name)[key] for key in ("container", "width", "frames")], ["HEIC", 96, 1])
        self.assert_close(self.frame("fotos", "--shape", "quad"), self.frame("rgb.png", "--shape", "quad"), 8)
        self.assertIn(self.mipwalk("check", name, status=None).returncode, (0, 1))

    def test_they_are_upright_once(self):
        """heif-enc keeps only the EXIF tag; avifenc writes boxes and keeps the tag too, as a phone does."""
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif[0x112] = orientation
            Image.open(self.dir / "rgb.png").save(self.dir / "a.jpg", exif=exif, quality=98)
            upright = np.asarray(ImageOps.exif_transpose(Image.open(self.dir / "a.jpg")).convert("RGBA"))
            self.tool("heif-enc", "-q", 95, "a.jpg", "-o", "a.heic")
            self.tool("avifenc", "--speed", 10, "--min", 0, "--max", 8, "a.jpg", "a.avif")
            for name in "a.heic", "a.avif":
                with self.subTest(name=name, orientation=orientation):
                    self.assert_close(self.pixels(name), upright, 10)

    def test_extras_that_are_tied_to_other_items_too_as_an_iphones_are(self):
        exif = Image.Exif()
        exif[0x112] = 1
        Image.open(self.dir / "rgb.png").save(self.dir / "a.jpg", exif=exif, quality=98)
        self.tool("heif-enc", "--thumb", 32, "a.jpg", "-o", "a.heic")
        data = (self.dir / "a.heic").read_bytes()
        start = data.index(b"iref") + 8
        size = struct.unpack_from(">I", data, start - 12)[0] - 12
        exif_item = data[data.index(b"cdsc") + 4:][:2]
        count = (size - 12) // 2
        for ties in (struct.pack(f">I4s2sH{count}H", size, b"cdsc", exif_item, count, *range(1, count + 1)),
                     struct.pack(">I4s2s2H", 14, b"cdsc", exif_item, 1, 77) * (size // 14)):
            (self.dir / "b.heic").write_bytes(data[:start] + ties + data[start + size:])
            self.assert_close(self.pixels("b.heic"), self.pixels("a.heic"))

    def test_a_profile_and_stated_primaries(self):
        Image.open(self.dir / "rgb.png").save(self.dir / "p3.png", icc_profile=colors.P3_PROFILE)
        self.tool("heif-enc", "-q", 95, "p3.png", "-o", "icc.heic")
        self.tool("avifenc", "--lossless", "--cicp", "12/13/0", "rgb.png", "numbers.avif")
        for name in "icc.heic", "numbers.avif":
            self.assertEqual(self.facts(name)["profile"], "Display P3")
            expected = colors.in_srgb(self.pixels(name, "--profile", "ignore")[..., :3], colors.DISPLAY_P3)
            self.assert_close(self.pixels(name, "--profile", "apply")[..., :3], expected, 1.5)

    def test_hdr_curves_put_reference_white_at_1(self):
        """ITU-R BT.2408: 58% of PQ and 75% of HLG are white, and 38% of either is its 26 nit grey."""
        for transfer, white in (16, 0.5807), (18, 0.75):
            self.write_image("greys.png", np.tile(np.rint([[[255 * 0.38], [255 * white]]]), (2, 1, 3)))
            self.tool("avifenc", "--lossless", "--cicp", f"9/{transfer}/0", "greys.png", "a.avif")
            self.assert_close(self.pixels("a.avif", "--profile", "apply")[0, :, 1], to_srgb([26 / 203, 1]), 2)
            self.mipwalk("convert", "a.avif", "kept.png")
            self.assertEqual(colors.png_chunks(self.dir / "kept.png")["cICP"], bytes([9, transfer, 0, 1]))

    def test_a_sequence_says_that_it_stands_still(self):
        self.tool("avifenc", "--speed", 10, "rgb.png", "rgb.png", "rgb.png", "a.avif")
        self.assertEqual(self.facts("a.avif")["frames"], 3)
        self.assertIn("first of 3 frames", self.mipwalk("a.avif", "--output", "frame.png").stderr)

    def test_a_file_that_is_cut_off_or_too_large_is_refused(self):
        for name, kind in ("a.heic", []), ("a.avif", ["--avif"]):
            self.tool("heif-enc", *kind, "rgb.png", "-o", name)
            whole = (self.dir / name).read_bytes()
            for size in 20, 200, len(whole) - 30, len(whole) - 1:
                (self.dir / "cut").write_bytes(whole[:size])
                self.refused("info", "cut", saying=["cut: ", "cut off"])
        self.tool("convert", "-size", "640x640", "xc:red", "PNG24:large.png")
        self.tool("heif-enc", "large.png", "-o", "large.heic")
        self.refused("info", "large.heic", "--max-memory", 1, saying=["--max-memory"])

    @linux_only("loader")
    def test_libheif_is_loaded_only_for_such_a_file(self):
        self.tool("heif-enc", "rgb.png", "-o", "a.heic")
        for name, is_loaded in ("rgb.png", False), ("a.heic", True):
            self.assertEqual("libheif" in self.mipwalk("info", name, env={"LD_DEBUG": "files"}).stderr, is_loaded)

    @linux_only("loader")
    def test_without_libheif_the_error_names_it(self):
        self.tool("heif-enc", "rgb.png", "-o", "a.heic")
        (self.dir / "libheif.so.1").write_bytes(b"")
        self.refused("info", "a.heic", saying=["a.heic", "libheif1"], env={"LD_LIBRARY_PATH": str(self.dir)})
