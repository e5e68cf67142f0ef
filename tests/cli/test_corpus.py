"""The public test images, against what independent decoders made of them."""

import csv
import json
import struct
import subprocess

import numpy as np
from PIL import Image, ImageOps

from support.program import IMAGES, ProgramTest, needs_images, to_linear, to_srgb

# These need only show a picture.
NO_OTHER_READER = {"hdr/old-rle.hdr", "ktx2/color_grid_ZSTD_22.ktx2"}
TESTED_ELSEWHERE = {"ktx2/alpha_simple_basis.ktx2"}  # in test_basis.py


def index():
    with open(IMAGES / "expected" / "INDEX.tsv", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t"))


def as_drawn(texels, fact):
    is_data = fact["color_space"] == "linear" and not fact["format"].endswith(("F", "H", "E"))
    light = texels[..., :3] / 255 if is_data else to_linear(texels[..., :3])
    if fact["format"].endswith("signed"):
        light = 2 * light - 1
    return to_srgb(light * texels[..., 3:] / 255)


def with_alpha(values):
    """RGBA from grey, RGB or RGBA."""
    texels = np.full((*values.shape[:2], 4), 255.0)
    texels[..., :max(values.shape[2], 3)] = values
    return texels


def stored_texels(name, fact):
    """The first surface of an uncompressed DDS or KTX, straight from its bytes. None for others."""
    layouts = {"RGBA8": ("u1", 4), "BGRX8": ("u1", 4), "RGB8": ("u1", 3), "R16": ("<u2", 1), "R16F": ("<f2", 1),
               "RGBA16F": ("<f2", 4), "RGB32F": ("<f4", 3)}
    file = (IMAGES / name).read_bytes()
    if fact["format"] not in layouts or not name.startswith(("dds", "ktx")):
        return None
    start = (148 if name.startswith("dds") else 68 + struct.unpack_from("<I", file, 60)[0]
             if name.startswith("ktx1") else struct.unpack_from("<Q", file, 80)[0])
    kind, channels = layouts[fact["format"]]
    shape = fact["height"], fact["width"], channels
    values = np.frombuffer(file, kind, np.prod(shape), start).reshape(shape)
    if b"KTXorientation\0ru" in file[:start]:
        values = values[::-1]
    if fact["format"] == "BGRX8":
        values = values[..., 2::-1]
    if name.startswith("dds") and file[144] == 3:  # the header's alpha mode is "opaque"
        values = values[..., :3]
    if values.dtype.kind == "u":
        return with_alpha(values / np.iinfo(kind).max * 255)
    light = np.clip(np.nan_to_num(values.astype(float)), 0, 1)
    return with_alpha(np.dstack([to_srgb(light[..., :3]), light[..., 3:] * 255]) if channels > 1 else light * 255)


@needs_images
class Corpus(ProgramTest):
    def expected(self, name):
        return self.read_image(IMAGES / "expected" / f"{name}.png")

    def converted(self, name, *options):
        self.mipwalk("convert", IMAGES / name, "out.png", "--format", "rgba8", *options)
        return self.read_image("out.png")

    def test_every_file_with_an_expected_png_converts_to_it(self):
        names = [row["file"] for row in index() if row["status"] == "png"]
        facts = json.loads(self.mipwalk("info", "--json", *(IMAGES / name for name in names)).stdout)
        self.assertGreater(len(names), 250)
        for name, fact in zip(names, facts, strict=True):
            with self.subTest(name):
                actual, expected = self.converted(name), self.expected(name)
                self.assertEqual(actual.shape, expected.shape)
                difference = np.abs(actual - expected)
                difference[expected[..., 3] == 0, :3] = 0
                if fact["container"] == "JPEG" or name.endswith("_jpg.tif"):
                    self.assertLessEqual(difference.mean(), 3)
                else:
                    self.assertLessEqual(difference.max(), 8 if fact["format"].startswith("BC") else 1)

    def drawn(self, name, width, height):
        """Each texel on one pixel, over black."""
        return self.frame({
            "background": "#000000",
            "camera": {"position": [0, 0, 0.5], "target": [0, 0, 0], "fov": 90},
            "materials": {"m": {"texture": str(IMAGES / name), "filter": "nearest", "blend": "alpha"}},
            "objects": [{"shape": "quad", "material": "m", "scale": [width / height, 1, 1]}],
        }, size=(width, height))

    def assert_matches_another_reading(self, name, texels):
        """For a file on which no two decoders agreed: its own bytes, or the one decoder that suits it."""
        [fact] = json.loads(self.mipwalk("info", "--json", IMAGES / name).stdout)
        height, width = texels.shape[:2]
        if name in NO_OTHER_READER:
            self.assertGreater(texels[..., :3].std(axis=(0, 1)).max(), 20)
        elif (stored := stored_texels(name, fact)) is not None:
            self.assert_close(texels, stored, 1)
        elif fact["format"].startswith("ETC") or fact["format"] == "BC5 signed":  # the driver decodes these
            self.assert_close(to_linear(self.drawn(name, width, height)), to_linear(as_drawn(texels, fact)), 0.025)
        elif fact["format"] == "RGBE":
            light = subprocess.run(["convert", IMAGES / name, "-set", "colorspace", "sRGB", "-depth", "16",
                                    "-endian", "LSB", "rgb:-"], check=True, capture_output=True).stdout
            self.assert_close(texels[..., :3].ravel(), to_srgb(np.frombuffer(light, "<u2") / 65535), 2)
        else:
            with Image.open(IMAGES / name) as image:
                theirs = np.asarray(ImageOps.exif_transpose(image).convert("RGBA"))
            if fact["format"] == "BC6H":  # Pillow gives linear light
                texels = with_alpha(to_linear(texels[..., :3]) * 255)
            elif fact["container"] == "GIF":  # Pillow fills what the first frame leaves uncovered
                texels, theirs = texels[texels[..., 3] > 0], theirs[texels[..., 3] > 0]
                self.assertTrue(texels[..., :3].any())
            self.assert_close(texels, theirs, 3)

    def test_every_other_file_opens(self):
        for name in (row["file"] for row in index() if row["status"] != "png"):
            with self.subTest(name):
                texels = self.converted(name)
                self.assertTrue(texels.any())
                if name not in TESTED_ELSEWHERE:
                    self.assert_matches_another_reading(name, texels)

    def test_a_large_photograph_is_turned_upright(self):
        with Image.open(IMAGES / "exif/Landscape_6.jpg") as photo:
            upright = np.asarray(ImageOps.exif_transpose(photo).convert("RGBA"))
        self.assertLess(np.abs(self.converted("exif/Landscape_6.jpg") - upright).mean(), 1)

    def test_every_file_is_refused_when_cut_off(self):
        cuts = {}
        for row in index():
            whole = (IMAGES / row["file"]).read_bytes()
            for kept in 0.3, 0.7:
                cut = f"{kept}-{row['file'].replace('/', '-')}"
                cuts[cut] = row["file"]
                (self.dir / cut).write_bytes(whole[:max(18, int(len(whole) * kept))])
        result = self.mipwalk("info", "--json", *cuts, status=2)
        # A few tiny files lose only a footer or padding.
        for cut in (fact["file"] for fact in json.loads(result.stdout)):
            self.assertLess((self.dir / cut).stat().st_size, 200, cut)
            self.assert_close(self.converted(self.dir / cut), self.converted(cuts[cut]))
        self.assertEqual([line for line in result.stderr.splitlines() if "cut off" not in line], [])

    def test_a_sample_of_each_format_reaches_the_frame(self):
        for name in [
                "pngsuite/s39n3p04.png", "pngsuite/basn0g16.png", "pngsuite/basi4a08.png",
                "pngsuite/basn6a16.png", "bmp/pal8w126.bmp", "bmp/rgb16-565.bmp", "tga/rgb32rle_bottom_right.tga",
                "exif/hopper_orientation_6.jpg", "jpeg/baseline_13x13x8_grayscale.jpg", "gif/transparent.gif",
                "psd/hopper.psd", "hdr/image1.hdr", "webp/transparent.webp", "tiff/shapes_lzw_tiled.tif",
                "dds/dds_a8.dds", "dds/dds_npot_rgba8_mips.dds", "dds/dxt1-alpha.dds", "dds/dds_bc2.dds",
                "dds/DX9_BC3_UNORM.dds", "dds/DX9_BC4_UNORM.dds", "dds/DX10_BC4_UNORM.dds",
                "dds/DX10_BC6H_UF16.dds", "dds/DX10_BC7_UNORM_SRGB.dds", "dds/DX10_BC3_UNORM.dds",
                "ktx1/etc1.ktx", "ktx1/etc2-sRGBa8.ktx", "ktx1/orient-up-metadata.ktx",
                "ktx1/kueken7_rgb_dxt1_srgb.ktx", "ktx2/luminance_alpha_reference_u.ktx2", "ktx2/bgr.ktx2",
                "ktx2/2d-compressed-etc2.ktx2", "ktx2/valid_R16G16B16A16_SFLOAT_2D_MIP.ktx2"]:
            with self.subTest(name):
                texels = self.converted(name)
                height, width = texels.shape[:2]
                [fact] = json.loads(self.mipwalk("info", "--json", IMAGES / name).stdout)
                self.assert_close(self.drawn(name, width, height), as_drawn(texels, fact), 3)
