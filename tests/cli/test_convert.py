"""What convert writes, as other readers see it."""

import json
import os
import pty
import struct
import subprocess

import numpy as np

from support import formats as f
from support.ktx_parse import parse_ktx2
from support.program import MIPWALK, ProgramTest

NOISE = np.random.default_rng(4).integers(0, 256, (13, 21, 4), np.uint8)
_Y, _X = np.mgrid[:22, :37]
SMOOTH = np.dstack([40 + 4 * _X, 200 - 3 * _X, 60 + _Y, 250 - 5 * _Y]).astype(np.uint8)
CHECKER = np.indices((8, 8)).sum(0) % 2 * 255
# Each level has a colour of its own, which no filter would give it.
OWN_LEVELS = b"".join(bytes([10 * level, 0, 0, 255]) * (8 >> level) ** 2 for level in range(2))


class ConvertTest(ProgramTest):
    def pixels(self, file, *options):
        self.mipwalk("convert", file, "out.png", *options)
        return self.read_image("out.png")

    def facts(self, file):
        return json.loads(self.mipwalk("info", file, "--json").stdout)[0]

    def write(self, name, data):
        (self.dir / name).write_bytes(data)
        return name


class Options(ConvertTest):
    def test_level_0_is_written_as_it_is(self):
        self.write_image("in.png", NOISE)
        for output in "a.png", "a.DDS", "a.Ktx2":
            self.mipwalk("convert", "in.png", output)
            self.assert_close(self.pixels(output), NOISE)
        self.assert_close(self.pixels("in.png", "--flip-y"), NOISE[::-1])
        self.assert_close(self.pixels("in.png", "--format", "rgb8")[..., 3], 255)

    def test_usage_decides_how_texels_are_averaged(self):
        self.write_image("in.png", CHECKER)
        self.assert_close(self.pixels("in.png", "--level", 1)[..., :3], 188)
        self.assert_close(self.pixels("in.png", "--level", 1, "--usage", "data")[..., :3], 127.5, 0.5)
        self.mipwalk("convert", "in.png", "a.dds", "--format", "bc4")
        self.assert_close(self.pixels("a.dds", "--level", 1)[..., :3], 127.5, 0.5)
        self.write_image("in.png", [[[218, 128, 218], [37, 128, 218]]])
        self.assert_close(self.pixels("in.png", "--level", 1, "--usage", "normal"), [128, 128, 255, 255], 1)

    def test_the_file_remembers_its_usage(self):
        self.write_image("in.png", CHECKER)
        for output in "a.dds", "a.ktx2":
            for usage, space in ("color", "srgb"), ("data", "linear"), ("normal", "linear"):
                self.mipwalk("convert", "in.png", output, "--usage", usage)
                self.assertEqual(self.facts(output)["color_space"], space)

    def test_alpha_weighs_the_mips_only_if_it_is_written(self):
        self.write_image("in.png", [[[255, 0, 0, 255], [0, 255, 0, 0]]])
        self.assert_close(self.pixels("in.png", "--level", 1), [255, 0, 0, 128], 1)
        self.assert_close(self.pixels("in.png", "--level", 1, "--format", "rgb8"), [188, 188, 0, 255])
        self.assert_close(self.pixels("in.png", "--pad-edges", "on")[0, 1], [255, 0, 0, 0])

    def test_each_axis_has_its_own_wrap(self):
        stripe = np.zeros((16, 16))
        stripe[:, -2:] = 255
        self.write_image("in.png", stripe)
        for wrap, bleeds in [([], True), (["--wrap", "clamp"], False), (["--wrap-v", "clamp"], True),
                             (["--wrap-u", "clamp", "--wrap", "repeat"], False)]:
            first = self.pixels("in.png", "--level", 1, "--mip-filter", "kaiser", *wrap)[0, 0, 0]
            self.assertEqual(first > 0, bleeds, wrap)

    def test_keep_coverage(self):
        alpha = (np.random.default_rng(1).random((64, 64)) < 0.25) * 255
        self.write_image("in.png", np.dstack([alpha] * 4))
        self.assertLess((self.pixels("in.png", "--level", 2)[..., 3] > 127).mean(), 0.1)
        kept = self.pixels("in.png", "--level", 2, "--keep-coverage", 0.5)[..., 3] > 127
        self.assert_close(kept.mean(), (alpha > 0).mean(), 0.01)

    def test_own_mips_are_kept_and_completed_unless_new_ones_are_asked_for(self):
        self.write("in.dds", f.dds(8, 8, OWN_LEVELS, levels=2))
        self.mipwalk("convert", "in.dds", "a.ktx2")
        self.assertEqual([self.pixels("a.ktx2", "--level", n)[0, 0, 0] for n in range(4)], [0, 10, 10, 10])
        self.assert_close(self.pixels("in.dds", "--level", 1, "--mip-filter", "box"), [0, 0, 0, 255])
        self.refused("convert", "in.dds", "a.png", "--level", 2, saying=["in.dds", "levels 0 to 1"])

    def test_a_chain_can_start_at_a_level(self):
        self.mipwalk("convert", self.write("in.dds", f.dds(8, 8, OWN_LEVELS, levels=2)), "a.dds", "--level", 1)
        self.assertEqual([self.facts("a.dds")[key] for key in ("width", "levels")], [4, 3])
        self.assert_close(self.pixels("a.dds"), [10, 0, 0, 255])

    def test_blocks_are_not_encoded_twice(self):
        blocks = np.random.default_rng(2).bytes(4 * 16)
        self.mipwalk("convert", self.write("in.dds", f.dds(8, 8, blocks, fourcc=b"DXT5")), "a.ktx2",
                     "--format", "bc3")
        self.assertTrue((self.dir / "a.ktx2").read_bytes().endswith(blocks))
        self.mipwalk("convert", "in.dds", "a.ktx2", "--format", "bc3", "--flip-y")
        self.assertFalse((self.dir / "a.ktx2").read_bytes().endswith(blocks))

    def test_faces_and_layers_are_all_written(self):
        for layers in 1, 2:
            surfaces = b"".join(bytes([i, 0, 0, 255]) * 4 for i in range(6 * layers))
            self.write("in.ktx2", f.ktx2(2, 2, [surfaces], layers=layers, faces=6))
            for output in "a.dds", "a.ktx2":
                self.mipwalk("convert", "in.ktx2", output)
                self.assert_close(self.pixels(output, "--layer", layers - 1, "--face", 4, "--level", 1),
                                  [6 * layers - 2, 0, 0, 255])
        self.assertIn("first of 6 faces", self.mipwalk("convert", "in.ktx2", "a.png").stderr)

    def test_clipping_is_reported(self):
        self.write("in.hdr", f.hdr("-Y 1 +X 1", bytes([128, 0, 0, 131])))
        self.assertIn("0 to 4 are clipped", self.mipwalk("convert", "in.hdr", "a.png").stderr)

    def test_stats(self):
        result = self.mipwalk("convert", self.write_image("in.png", NOISE), "a.dds", "--stats")
        stats = json.loads(result.stdout)
        self.assertEqual(list(stats), ["decode_ms", "mips_ms", "encode_ms"])
        self.assertGreater(min(stats.values()), 0)
        self.assertEqual(result.stderr, "")

    def test_long_work_shows_a_progress_bar_on_a_terminal(self):
        self.write_image("in.bmp", np.random.default_rng(1).integers(0, 256, (6000, 6000, 3), np.uint8))
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        with subprocess.Popen([MIPWALK, "convert", "in.bmp", "a.png"], cwd=self.dir, stderr=terminal) as run:
            os.close(terminal)
            shown = os.read(screen, 100)
            run.terminate()
        self.assertRegex(shown, rb"writing \[#* *\] +\d+%")

    def test_wrong_requests(self):
        self.write_image("in.png", NOISE)
        for arguments, words in [
                ("", "IN OUT"), ("a.gif", ".exr, .dds or .ktx2"), ("a.dds --zstd", "only for .ktx2"),
                ("a.png --format bc1", "cannot hold BC1"), ("a.dds --format etc2", "bc5"),
                ("a.png --level 5", "levels 0 to 4"), ("a.dds --level 5", "levels 0 to 4"),
                ("a.png --level -1", "--level"), ("a.png --face 1", "only face 0"),
                ("a.png --layer 1", "only layer 0"), ("a.dds --keep-coverage nan", "--keep-coverage"),
                ("a.dds --mip-filter driver", "lanczos"), ("missing/a.png", "missing/a.png")]:
            self.refused("convert", "in.png", *arguments.split(), saying=[words])
        self.assertEqual(os.listdir(self.dir), ["in.png"])


class SecondReaders(ConvertTest):
    def test_pillow_and_imagemagick_read_our_dds(self):
        self.write_image("in.png", SMOOTH)
        self.write_image("opaque.png", SMOOTH[..., :3])
        for source, kind, channels, tolerance in [
                ("in.png", "rgba8", 4, 0), ("in.png", "rgb8", 3, 0), ("opaque.png", "bc1", 3, 8),
                ("in.png", "bc3", 4, 8), ("in.png", "bc4", 1, 2), ("in.png", "bc5", 2, 2)]:
            with self.subTest(kind):
                self.mipwalk("convert", source, "a.dds", "--format", kind)
                self.assertEqual(self.facts("a.dds")["levels"], 6)
                views = [self.read_image("a.dds"), self.pixels("a.dds")]
                if channels >= 3:
                    subprocess.run(["convert", "a.dds", "theirs.png"], cwd=self.dir, check=True)
                    views.append(self.read_image("theirs.png"))
                for view in views:
                    self.assert_close(view[..., :channels], SMOOTH[..., :channels], tolerance)

    def test_bc1_keeps_a_cut_out(self):
        solid = NOISE[..., 3] >= 128
        self.write_image("in.png", np.dstack([SMOOTH[:13, :21, :3] * solid[..., None], NOISE[..., 3]]))
        self.mipwalk("convert", "in.png", "a.dds", "--format", "bc1")
        theirs = self.read_image("a.dds")
        self.assert_close(theirs[..., 3], solid * 255)
        self.assert_close(theirs[solid, :3], SMOOTH[:13, :21, :3][solid], 8)

    def parsed_ktx2(self, *options):
        self.mipwalk("convert", self.write_image("in.png", SMOOTH), "a.ktx2", *options)
        return parse_ktx2(self.dir / "a.ktx2")

    def test_ktx2_fields_follow_the_specification(self):
        # A sample is its first bit, its bits less one and its channel. Alpha is channel 15, and has
        # the flag 16 (linear) under sRGB.
        rgb = [(0, 7, 0), (8, 7, 1), (16, 7, 2)]
        for options, vulkan, model, transfer, side, size, samples in [
                ("rgba8", 43, 1, 2, 1, 4, rgb + [(24, 7, 31)]), ("rgb8", 29, 1, 2, 1, 3, rgb),
                ("rgba8 --usage data", 37, 1, 1, 1, 4, rgb + [(24, 7, 15)]),
                ("bc1", 134, 128, 2, 4, 8, [(0, 63, 1)]), ("bc3", 138, 130, 2, 4, 16, [(0, 63, 31), (64, 63, 0)]),
                ("bc4", 139, 131, 1, 4, 8, [(0, 63, 0)]), ("bc5", 141, 132, 1, 4, 16, [(0, 63, 0), (64, 63, 1)])]:
            with self.subTest(options):
                file = self.parsed_ktx2("--format", *options.split())
                self.assertEqual([file[key] for key in "vkFormat typeSize pixelWidth pixelHeight pixelDepth "
                                  "layerCount faceCount".split()], [vulkan, 1, 37, 22, 0, 0, 1])
                [block] = file["dataFormatDescriptor"]
                self.assertEqual([block[key] for key in "versionNumber colorModel transferFunction "
                                  "texelBlockDimension bytesPlane".split()],
                                 [2, model, transfer, [side - 1, side - 1, 0, 0], [size] + [0] * 7])
                self.assertEqual([(s["bitOffset"], s["bitLength"], s["channelType"]) for s in block["samples"]],
                                 samples)
                self.assertEqual(list(file["keyValue"]), sorted(file["keyValue"]))
                self.assertEqual([len(level["levelData"]) for level in file["levels"]],
                                 [-(-max(37 >> n, 1) // side) * -(-max(22 >> n, 1) // side) * size
                                  for n in range(6)])
                offsets = struct.unpack_from("<18Q", (self.dir / "a.ktx2").read_bytes(), 80)[::3]
                self.assertEqual(list(offsets), sorted(offsets, reverse=True))
                self.assert_close(np.mod(offsets, np.lcm(size, 4)), 0)

    def test_ktx2_texels_plain_and_under_zstd(self):
        self.assertEqual(bytes(self.parsed_ktx2()["levels"][0]["levelData"]), SMOOTH.tobytes())
        file = self.parsed_ktx2("--zstd")
        self.assertEqual(file["supercompressionScheme"], 2)
        self.assertEqual(file["levels"][0]["uncompressedByteLength"], SMOOTH.size)
        self.assertEqual(bytes(file["levels"][0]["levelData"][:4]), b"\x28\xb5\x2f\xfd")
        self.assert_close(self.pixels("a.ktx2"), SMOOTH)
