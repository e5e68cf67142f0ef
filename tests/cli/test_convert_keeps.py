"""By default convert keeps what its input had, and warns only where it cannot."""

import os
import struct

import numpy as np
from PIL import Image

from cli.test_convert import NOISE, SMOOTH, ConvertTest
from support import formats as f
from support.ktx_parse import parse_ktx2
from support.program import linux_only

# Name, Vulkan's number, bytes a block, whether mipwalk encodes it, whether a DDS holds it.
BLOCKS = [
    ("BC1", 134, 8, True, True), ("BC2", 136, 16, True, True), ("BC3", 138, 16, True, True),
    ("BC4", 139, 8, True, True), ("BC4 signed", 140, 8, True, True), ("BC5", 141, 16, True, True),
    ("BC5 signed", 142, 16, True, True), ("BC6H", 143, 16, True, True), ("BC6H signed", 144, 16, False, True),
    ("BC7", 146, 16, True, True), ("ETC2 RGB", 148, 8, False, False), ("ETC2 RGB A1", 150, 8, False, False),
    ("ETC2 RGBA", 152, 16, False, False), ("EAC R", 153, 8, False, False), ("EAC R signed", 154, 8, False, False),
    ("EAC RG", 155, 16, False, False), ("EAC RG signed", 156, 16, False, False)]


def random_chain(block_bytes):
    """The four levels of 8 x 8 texels."""
    random = np.random.default_rng(block_bytes)
    return [random.bytes(blocks * block_bytes) for blocks in (4, 1, 1, 1)]


class KeepsTest(ConvertTest):
    def warnings(self, *arguments):
        return self.mipwalk("convert", *arguments).stderr

    def holds(self, name, data):
        return data in (self.dir / name).read_bytes()

    def parsed(self, name):
        return parse_ktx2(self.dir / name)


class Blocks(KeepsTest):
    def test_a_whole_chain_is_copied_into_any_file_that_holds_it(self):
        for name, vulkan, size, _, in_dds in BLOCKS:
            with self.subTest(name):
                levels = random_chain(size)
                self.write("in.ktx2", f.ktx2(8, 8, levels, vulkan=vulkan))
                self.assertEqual(self.warnings("in.ktx2", "a.ktx2"), "")
                file = self.parsed("a.ktx2")
                self.assertEqual(file["vkFormat"], vulkan)
                self.assertEqual([bytes(level["levelData"]) for level in file["levels"]], levels)
                warnings = self.warnings("in.ktx2", "a.dds")
                if in_dds:
                    self.assertEqual((warnings, self.facts("a.dds")["format"]), ("", name))
                    self.assertTrue(self.holds("a.dds", b"".join(levels)))
                    self.assertEqual(self.facts("a.dds")["color_space"], self.facts("in.ktx2")["color_space"])
                else:
                    self.assertIn(f"cannot hold {name}", warnings)

    def test_descriptors_of_the_copied_formats_follow_the_specification(self):
        one, minus_one, signed = 0x3F800000, 0xBF800000, (0x80000000, 0x7FFFFFFF)
        whole = 0, 0xFFFFFFFF
        for vulkan, size, model, samples in [
                (135, 16, 129, [(0, 63, 15, *whole), (64, 63, 0, *whole)]), (140, 8, 131, [(0, 63, 0x40, *signed)]),
                (143, 16, 133, [(0, 127, 0x80, 0, one)]), (144, 16, 133, [(0, 127, 0xC0, minus_one, one)]),
                (145, 16, 134, [(0, 127, 0, *whole)]), (147, 8, 161, [(0, 63, 2, *whole)]),
                (149, 8, 161, [(0, 63, 2, *whole), (0, 63, 15, *whole)]),
                (151, 16, 161, [(0, 63, 15, *whole), (64, 63, 2, *whole)]),
                (156, 16, 161, [(0, 63, 0x40, *signed), (64, 63, 0x41, *signed)])]:
            with self.subTest(vulkan):
                self.warnings(self.write("in.ktx2", f.ktx2(8, 8, random_chain(size), vulkan=vulkan)), "a.ktx2")
                [block] = self.parsed("a.ktx2")["dataFormatDescriptor"]
                self.assertEqual(block["colorModel"], model)
                self.assertEqual([(s["bitOffset"], s["bitLength"], s["channelType"], s["sampleLower"] % 2**32,
                                   s["sampleUpper"] % 2**32) for s in block["samples"]], samples)

    def test_pillow_reads_a_copied_bc7(self):
        levels = [b"\x40" + level[1:16] for level in random_chain(16)[1:]]  # mode 6
        self.warnings(self.write("in.ktx2", f.ktx2(4, 4, levels, vulkan=145)), "a.dds")
        self.assert_close(self.read_image("a.dds"), self.pixels("in.ktx2"))

    def test_new_mips_are_in_the_format_of_the_input_or_there_is_a_warning(self):
        for name, vulkan, size, encodes, _ in BLOCKS:
            with self.subTest(name):
                first = random_chain(size)[0]
                warnings = self.warnings(self.write("in.ktx2", f.ktx2(8, 8, [first], vulkan=vulkan)), "a.ktx2")
                facts = self.facts("a.ktx2")
                plain, plain_size = ("RGBA16F", 128) if name.startswith("BC6H") else ("RGBA8", 64)
                self.assertEqual((facts["levels"], facts["format"]), (4, name if encodes else plain))
                self.assertEqual(self.holds("a.ktx2", first), encodes)
                if encodes:
                    self.assertEqual(warnings, "")
                else:
                    self.assertIn(f"{plain_size // size} times as large", warnings)

    def test_bc2_and_signed_mips_hold_the_right_values(self):
        grey = struct.pack("<2HI", 0x8410, 0x8410, 0)
        for vulkan, block in [(135, b"\x66" * 8 + grey), *[(140, struct.pack("<2b6x", n, n)) for n in (-127, -50, 0, 127)],
                              (142, struct.pack("<2b6x2b6x", -90, -90, 33, 33))]:
            with self.subTest(vulkan=vulkan, block=block):
                self.warnings(self.write("in.ktx2", f.ktx2(8, 8, [block * 4], vulkan=vulkan)), "a.ktx2")
                self.assert_close(self.pixels("a.ktx2", "--level", 2, "--format", "rgba8"),
                                  self.pixels("in.ktx2", "--format", "rgba8")[0, 0], 1)

    def test_one_channel_stays_red_or_grey(self):
        block = struct.pack("<2B6x", 200, 200)
        for keys, color in (None, [200, 0, 0, 255]), ({"KTXswizzle": "rrr1"}, [200, 200, 200, 255]):
            for options in [], ["--flip-y"]:
                self.warnings(self.write("in.ktx2", f.ktx2(4, 4, [block], vulkan=139, keys=keys)), "a.ktx2", *options)
                self.assert_close(self.pixels("a.ktx2"), color)

    def test_opaque_bc1_is_copied_and_stays_opaque(self):
        for levels in random_chain(8), random_chain(8)[:1]:
            self.write("in.ktx2", f.ktx2(8, 8, levels, vulkan=132))
            for output in "a.ktx2", "a.dds":
                for options in [], ["--format", "bc1"]:
                    self.assertEqual(self.warnings("in.ktx2", output, *options), "")
                    self.assertTrue(self.holds(output, levels[0]))
                    self.assert_close(self.pixels(output), self.pixels("in.ktx2"))
        self.mipwalk("convert", self.write_image("in.png", SMOOTH[..., :3]), "ours.ktx2", "--format", "bc1")
        self.warnings("ours.ktx2", "a.dds")
        self.assertEqual((self.dir / "a.dds").read_bytes()[84:88], b"DXT1")

    def test_padding_a_bc1_cut_out_needs_bc3(self):
        self.mipwalk("convert", self.write_image("in.png", NOISE), "in.dds", "--format", "bc1")
        self.assertIn("written as BC3", self.warnings("in.dds", "a.dds", "--pad-edges", "on"))
        holes = self.pixels("a.dds")
        self.assertGreater(holes[holes[..., 3] == 0, :3].mean(), 50)

    def test_bc1_keeps_the_coverage_of_any_cutoff(self):
        alpha = np.random.default_rng(3).integers(0, 256, (128, 128))
        self.write_image("in.png", np.dstack([np.full_like(alpha, 200), alpha]))
        for cutoff in 0.25, 0.75:
            self.mipwalk("convert", "in.png", "a.dds", "--format", "bc1", "--keep-coverage", cutoff)
            for level in range(4):
                kept = self.pixels("a.dds", "--level", level)[..., 3] / 255 >= cutoff
                self.assert_close(kept.mean(), (alpha / 255 >= cutoff).mean(), 0.01)


class Meaning(KeepsTest):
    def test_a_float_image_of_one_channel_is_data(self):
        half = struct.pack("<f", 0.5)
        Image.fromarray(np.full((1, 1), 0.5, np.float32)).save(self.dir / "in.tif")
        for file in ("in.tif", self.write("in.dds", f.dds(1, 1, half, dxgi=41)),
                     self.write("in.ktx2", f.ktx2(1, 1, [struct.pack("<e", 0.5)], vulkan=76)),
                     self.write("two.dds", f.dds(1, 1, half * 2, dxgi=16))):
            with self.subTest(file):
                self.assert_close(self.pixels(file, "--format", "rgb8")[0, 0, 0], 127.5, 0.5)
                self.assert_close(self.pixels(file, "--format", "rgb8", "--usage", "color")[0, 0, 0], 188)
        self.assert_close(self.pixels(self.write("rgb.dds", f.dds(1, 1, half * 4, dxgi=2)))[0, 0, 0], 188)

    def test_lost_depth_gets_a_warning_unless_a_format_was_asked_for(self):
        self.write("in.png", f.png(1, 1, bytes(9), depth=16))
        self.assertIn("8 bits a channel", self.warnings("in.png", "a.tga"))
        self.assertEqual(self.warnings("in.png", "a.dds", "--format", "rgba8") + self.warnings("in.png", "a.png"), "")

    def test_flipping_a_cube_map_swaps_top_and_bottom(self):
        faces = np.random.default_rng(5).integers(0, 256, (2, 6, 4, 4, 4), np.uint8)
        self.write("in.ktx2", f.ktx2(4, 4, [faces.tobytes()], layers=2, faces=6))
        self.warnings("in.ktx2", "a.ktx2", "--flip-y")
        flipped = np.array(self.parsed("a.ktx2")["levels"][0]["levelData"]).reshape(faces.shape)
        self.assert_close(flipped, faces[:, [0, 1, 3, 2, 4, 5], ::-1])

    def test_an_array_of_one_layer_stays_an_array(self):
        for source in f.ktx2(2, 2, [bytes(16)], layers=1), f.ktx1(2, 2, [bytes(16)], layers=1):
            self.assertEqual(self.warnings(self.write("in", source), "a.ktx2"), "")
            self.assertEqual(self.parsed("a.ktx2")["layerCount"], 1)
        self.assertIn("array", self.warnings("in", "a.dds"))
        self.warnings("in", "a.ktx2", "--layer", 0)
        self.assertEqual(self.parsed("a.ktx2")["layerCount"], 0)

    def test_additive_texels_stay_where_the_file_can_hold_them(self):
        fire = bytes([255, 128, 0, 0, 60, 60, 60, 128] * 2)
        self.write("in.ktx2", f.ktx2(2, 2, [fire], premultiplied=True))
        for output in "a.ktx2", "a.dds":
            self.assertEqual(self.warnings("in.ktx2", output), "")
            self.assertTrue(self.facts(output)["premultiplied"] and self.holds(output, fire))
            shown = "--shape", "quad", "--filter", "nearest"
            self.assert_close(self.frame(output, *shown), self.frame("in.ktx2", *shown))
        self.assertIn("additive", self.warnings("in.ktx2", "a.png"))
        self.assertIn("additive", self.warnings("in.ktx2", "a.dds", "--format", "bc1"))
        self.write("in.ktx2", f.ktx2(1, 1, [bytes([60, 60, 60, 128])], premultiplied=True))
        self.assertEqual(self.warnings("in.ktx2", "a.png"), "")


class InPlace(KeepsTest):
    @linux_only("links")
    def test_replacing_the_input_warns_only_if_texels_are_lost(self):
        os.symlink("a.dds", self.dir / "link.dds")
        for options, lost in [("", None), ("--flip-y", None), ("--format bc3", "precision"), ("--level 1", "larger levels"),
                              ("--format rgb8", "alpha"), ("--mip-filter kaiser", "own mips")]:
            with self.subTest(options):
                self.mipwalk("convert", self.write_image("in.png", NOISE[:12, :20]), "a.dds")
                self.assertEqual(self.warnings("a.dds", "b.dds", *options.split()), "")
                warnings = self.warnings("a.dds", "link.dds", *options.split())
                self.assertRegex(warnings, f"link.dds: the input is replaced.*{lost}" if lost else "^$")
                self.assertEqual((self.dir / "a.dds").read_bytes(), (self.dir / "b.dds").read_bytes())

    def test_copied_blocks_lose_nothing_and_a_chosen_face_does(self):
        self.mipwalk("convert", self.write_image("in.png", NOISE[:12, :20]), "a.dds", "--format", "bc3")
        self.assertEqual(self.warnings("a.dds", "a.dds"), "")
        self.write("cube.ktx2", f.ktx2(1, 1, [bytes(24)], faces=6))
        self.assertIn("other faces", self.warnings("cube.ktx2", "cube.ktx2", "--face", 1))
