"""BC6H, BC7, ASTC, deep texels and the picture formats, as programs that are not ours read them."""

import struct

import numpy as np
from PIL import Image

from support import formats as f
from support.ktx_parse import parse_ktx2
from support.program import to_linear, to_srgb
from support.shipping import ShippingTest, psnr, waves

LIGHT = 2.0 ** (waves() / 32 - 3)  # from 1/8 to 32


def half_bits(values):
    return np.asarray(values).astype(np.float16).view(np.uint16).astype(float)


class FormatTest(ShippingTest):
    def parsed(self, name):
        return parse_ktx2(self.dir / name)


class Bptc(FormatTest):
    def test_pillow_reads_bc7_and_the_header_states_its_colour_space(self):
        for channels in 3, 4:
            source = waves(channels=channels)
            self.write_image("in.png", source)
            for usage, dxgi in ("color", 99), ("data", 98):
                self.assertEqual(self.convert("in.png", "a.dds", "--format", "bc7", "--usage", usage), "")
                self.assertEqual(self.dxgi("a.dds"), dxgi)
                theirs = self.read_image("a.dds")
                self.assert_close(self.pixels("a.dds"), theirs)
                self.assertGreater(psnr(theirs[..., :channels], source), 36)

    def test_best_is_better(self):
        noise = np.random.default_rng(1).integers(0, 256, (32, 32, 3))
        self.write_image("in.png", noise)
        for name in "bc7", "astc6x6":
            scores = []
            for effort in "fast", "best":
                self.convert("in.png", "a.ktx2", "--format", name, "--effort", effort)
                scores.append(psnr(self.pixels("a.ktx2")[..., :3], noise))
            self.assertGreater(scores[1], scores[0], name)

    def test_opaque_stays_exactly_opaque_in_every_level(self):
        self.write_image("in.png", np.random.default_rng(2).integers(0, 256, (24, 40, 3)))
        for name in "bc7", "astc4x4", "astc8x8":
            for effort in "fast", "best":
                self.convert("in.png", "a.ktx2", "--format", name, "--effort", effort)
                for level in 0, 1, 3:
                    self.assert_close(self.pixels("a.ktx2", "--level", level)[..., 3], 255)

    def test_bc6h_keeps_light(self):
        self.assertEqual(self.convert(self.write_floats("in.dds", LIGHT), "a.dds", "--format", "bc6h"), "")
        self.assertEqual(self.dxgi("a.dds"), 95)
        self.assertGreater(psnr(half_bits(self.floats("a.dds")[..., :3]), half_bits(LIGHT), 31743), 44)

    def test_bc6h_of_srgb_colour_is_linear_light_to_pillow(self):
        self.convert(self.write_image("in.png", np.full((8, 8, 3), (188, 255, 60))), "a.dds", "--format", "bc6h")
        self.assert_close(self.read_image("a.dds", "RGB"), 255 * to_linear([188, 255, 60]), 2)

    def test_negative_light_is_reported(self):
        self.assertIn("clipped to 0 to 65504", self.convert(self.write_floats("in.dds", -LIGHT), "a.dds", "--format", "bc6h"))

    def test_a_size_that_direct3d_refuses_names_the_cure(self):
        self.write_image("in.png", waves(30, 20))
        for name in "bc1", "bc7":
            self.assertIn("--resize mult4", self.convert("in.png", "a.dds", "--format", name))
            self.assertEqual(self.convert("in.png", "a.dds", "--format", name, "--resize", "mult4"), "")
        self.assertEqual(self.convert("in.png", "a.dds") + self.convert("in.png", "a.ktx2", "--format", "astc6x6"), "")

    def test_bc1_cuts_no_data(self):
        self.write_image("in.png", np.full((8, 8, 4), (200, 30, 30, 0)))
        for options in "--usage data", "--usage normal", "--alpha data":
            self.assertIn("its alpha is data", self.convert("in.png", "a.dds", "--format", "bc1", *options.split()))
            self.assert_close(self.read_image("a.dds"), [200, 30, 30, 255], 4)
        self.convert("in.png", "a.dds", "--format", "bc1", "--usage", "data", "--alpha", "opacity")
        self.assert_close(self.read_image("a.dds")[..., 3], 0)


class Astc(FormatTest):
    def as_astc_file(self, name, side):
        file = self.parsed(name)
        sizes = b"".join(n.to_bytes(3, "little") for n in (file["pixelWidth"], file["pixelHeight"], 1))
        return self.write("a.astc", b"\x13\xab\xa1\x5c" + bytes([side, side, 1]) + sizes + bytes(file["levels"][0]["levelData"]))

    def test_astcenc_reads_what_we_write(self):
        source = waves(61, 45, 4)
        self.write_image("in.png", source)
        for side, vulkan, least in (4, 157, 36), (6, 165, 31), (8, 171, 27):
            for usage, mode in ("data", "-dl"), ("color", "-ds"):
                with self.subTest(side=side, usage=usage):
                    self.convert("in.png", "a.ktx2", "--format", f"astc{side}x{side}", "--usage", usage)
                    file = self.parsed("a.ktx2")
                    [block] = file["dataFormatDescriptor"]
                    self.assertEqual((file["vkFormat"], block["colorModel"], block["texelBlockDimension"][:2]),
                                     (vulkan + (usage == "color"), 162, [side - 1] * 2))
                    self.tool("astcenc", mode, self.as_astc_file("a.ktx2", side), "theirs.png")
                    self.assert_close(self.pixels("a.ktx2"), self.read_image("theirs.png"))
                    self.assertGreater(psnr(self.read_image("theirs.png"), source), least)

    def test_a_large_image_has_no_seam_between_its_bands(self):
        source = waves(1030, 300)
        self.convert(self.write_image("in.png", source), "a.ktx2", "--format", "astc4x4", "--max-levels", 1)
        self.tool("astcenc", "-ds", self.as_astc_file("a.ktx2", 4), "theirs.png")
        self.assert_close(self.pixels("a.ktx2"), self.read_image("theirs.png"))
        self.assert_close(self.read_image("theirs.png", "RGB"), source, 14)

    def test_we_read_what_astcenc_writes_in_every_block_size(self):
        self.write_image("in.png", waves(37, 29, 4))
        sizes = ["4x4", "5x4", "5x5", "6x5", "6x6", "8x5", "8x6", "8x8", "10x5", "10x6", "10x8", "10x10", "12x10", "12x12"]
        for index, size in enumerate(sizes):
            with self.subTest(size):
                for name in "a.astc", "a.ktx":
                    self.tool("astcenc", "-cs", "in.png", name, size, "-fastest")
                self.tool("astcenc", "-ds", "a.astc", "theirs.png")
                blocks = (self.dir / "a.astc").read_bytes()[16:]
                self.write("a.ktx2", f.ktx2(37, 29, [blocks], vulkan=158 + 2 * index))
                self.write("a.dds", f.dds(37, 29, blocks, dxgi=135 + 4 * index))
                for name in "a.astc", "a.ktx", "a.ktx2", "a.dds":
                    self.assert_close(self.pixels(name), self.read_image("theirs.png"))
                self.assertEqual(self.convert("a.astc", "b.ktx2"), "")
                self.assertEqual(self.facts("b.ktx2", "format", "levels"), [f"ASTC {size}", 6])
                self.assertIn(blocks, (self.dir / "b.ktx2").read_bytes())

    def test_light_takes_the_hdr_form(self):
        self.assertEqual(self.convert(self.write_floats("in.dds", LIGHT), "a.ktx2", "--format", "astc4x4"), "")
        self.assertEqual(self.parsed("a.ktx2")["vkFormat"], 1000066000)
        self.tool("astcenc", "-dh", self.as_astc_file("a.ktx2", 4), "theirs.exr")
        for name in "theirs.exr", "a.ktx2":
            self.assertGreater(psnr(half_bits(self.floats(name)[..., :3]), half_bits(LIGHT), 31743), 44)
        self.refused("convert", "a.astc", "a.png", saying=["a.astc", "HDR"])

    def test_an_invalid_block_is_no_magenta_pixel(self):
        self.refused("convert", self.write("a.ktx2", f.ktx2(4, 4, [bytes(16)], vulkan=157)), "a.png", saying=["damaged"])
        self.convert(self.write_image("in.png", np.full((8, 8, 3), (255, 0, 255))), "a.ktx2", "--format", "astc4x4")
        self.assert_close(self.pixels("a.ktx2"), [255, 0, 255, 255])


class Depth(FormatTest):
    def test_plain_formats_hold_the_numbers(self):
        source = waves(8, 4, 4)
        self.write_image("in.png", source)
        for name, dxgi, vulkan, kind, channels, scale in [
                ("r8", 61, 9, "u1", 1, 1), ("rg8", 49, 16, "u1", 2, 1), ("r16", 56, 70, "<u2", 1, 257),
                ("rgba16", 11, 91, "<u2", 4, 257), ("rgba16f", 10, 97, "<f2", 4, 1 / 255)]:
            with self.subTest(name):
                wanted = (source[..., :channels] * scale).astype(kind)
                for output in "a.dds", "a.ktx2":
                    self.assertEqual(self.convert("in.png", output, "--format", name, "--usage", "data"), "")
                    self.assert_close(self.pixels(output, "--format", "rgba8")[..., :channels], source[..., :channels])
                self.assertEqual(self.dxgi("a.dds"), dxgi)
                self.assert_close(self.dds_texels("a.dds", kind, channels), wanted)
                file = self.parsed("a.ktx2")
                self.assertEqual((file["vkFormat"], file["typeSize"]), (vulkan, wanted.itemsize))
                self.assertEqual(bytes(file["levels"][0]["levelData"]), wanted.tobytes())
                self.assertEqual(self.facts("a.dds", "gpu_bytes"), [43 * channels * wanted.itemsize])

    def test_every_half_survives_and_the_rest_round_to_the_nearest(self):
        halves = np.arange(0x7C00, dtype=np.uint16).view(np.float16).astype(np.float32)
        between = (halves[:-1] + halves[1:]) / 2
        values = np.resize(np.concatenate([halves, -halves, between, between * 1.0001]), (166, 256, 3))
        self.assert_close(self.floats(self.write_floats("in.dds", values))[..., :3], values.astype(np.float16))

    def test_sixteen_bits_stay(self):
        heights = np.random.default_rng(3).integers(0, 65536, (8, 8))
        self.write_deep_grey("in.png", heights)
        for output in "a.dds", "a.ktx2", "a.exr":
            self.assertEqual(self.convert("in.png", output, "--usage", "data"), "")
            self.convert(output, "back.png", "--format", "r16")
            with Image.open(self.dir / "back.png") as back:
                self.assert_close(np.asarray(back), heights)
        self.assertEqual(self.convert("in.png", "a.dds"), "")
        self.assert_close(self.dds_texels("a.dds", "<u2", 1)[..., 0], heights)

    def test_colour_of_sixteen_bits_stays_colour(self):
        self.write("in.png", f.png(1, 1, b"\0" + struct.pack(">3H", 1, 30000, 65535), color_type=2, depth=16))
        self.assertEqual(self.convert("in.png", "a.ktx2"), "")
        self.assertIn("no sRGB of 16 bits", self.convert("in.png", "a.dds"))
        self.assert_close(self.dds_texels("a.dds", "<u2", 4), [1, 30000, 65535, 65535])
        for output in "a.ktx2", "a.dds":
            self.assertEqual(self.facts(output, "format", "color_space"), ["RGBA16", "srgb"])

    def test_floats_stay(self):
        self.write_floats("in.dds", LIGHT * 1e5)
        self.assertEqual(self.convert("in.dds", "a.exr") + self.convert("a.exr", "a.ktx2") + self.convert("a.ktx2", "a.dds"), "")
        self.assert_close(self.dds_texels("a.dds", "<f4", 4)[..., :3], (LIGHT * 1e5).astype(np.float32))
        self.assertIn("clipped to -65504 to 65504", self.convert("in.dds", "a.dds", "--format", "rgba16f"))


class Pictures(FormatTest):
    def test_tga_and_webp_lose_nothing(self):
        for channels in 3, 4:
            source = np.random.default_rng(4).integers(0, 4, (13, 21, channels)) * 85
            self.write_image("in.png", source)
            for output in "a.tga", "a.WebP":
                self.assertEqual(self.convert("in.png", output), "")
                self.assert_close(self.read_image(output)[..., :channels], source)
                self.assert_close(self.pixels(output), self.read_image(output))

    def test_quality_trades_size_for_error(self):
        self.write_image("in.png", waves())
        for output in "a.jpg", "a.jpeg", "a.webp":
            sizes, scores = [], []
            for quality in 20, 95:
                self.convert("in.png", output, "--quality", quality)
                sizes.append((self.dir / output).stat().st_size)
                scores.append(psnr(self.read_image(output, "RGB"), waves()))
            self.assertLess(sizes[0], sizes[1])
            self.assertTrue(22 < scores[0] < scores[1] > 35, scores)
        self.refused("convert", "in.png", "a.png", "--quality", 50, saying=["--quality", ".jpg"])

    def test_a_jpeg_says_that_alpha_is_dropped(self):
        self.assertIn("alpha is dropped", self.convert(self.write_image("in.png", waves(channels=4)), "a.jpg"))

    def test_one_channel_is_a_grey_picture(self):
        self.write_image("in.png", waves())
        for output, tolerance in ("a.png", 0), ("a.tga", 0), ("a.jpg", 4):
            self.convert("in.png", output, "--format", "r8")
            with Image.open(self.dir / output) as image:
                self.assertEqual(image.mode, "L")
                self.assert_close(np.asarray(image), waves()[..., 0], tolerance)

    def test_an_exr_is_linear_and_premultiplied(self):
        self.convert(self.write_image("in.png", np.full((4, 6, 4), (188, 255, 60, 51))), "a.exr")
        self.assertIn("zip", self.tool("exrinfo", "a.exr"))
        self.assertEqual(self.tool("exrheader", "a.exr").count("16-bit floating-point"), 4)
        self.tool("astcenc", "-ch", "a.exr", "a.astc", "4x4", "-fast")  # a flat block holds its four halves, nearly
        self.assert_close(np.frombuffer((self.dir / "a.astc").read_bytes(), "<f2", 4, 24), [*0.2 * to_linear([188, 255, 60]), 0.2], 2e-3)
        self.assert_close(self.pixels("a.exr", "--format", "rgba8"), [188, 255, 60, 51])

    def test_an_exr_of_data_keeps_its_four_numbers(self):
        source = waves(8, 8, 4)
        self.convert(self.write_image("in.png", source), "a.exr", "--usage", "data")
        self.assert_close(self.pixels("a.exr", "--usage", "data", "--format", "rgba8"), source)
        self.assert_close(self.pixels("a.exr", "--alpha", "data", "--format", "rgb8")[..., :3], to_srgb(source[..., :3] / 255), 0.6)
