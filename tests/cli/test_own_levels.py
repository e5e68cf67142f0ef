"""A DDS or KTX is shown and measured with the levels that it has."""

import json
import struct

import numpy as np

from support import formats as f
from support.program import ProgramTest

SIDE = 64
CHECKER = np.indices((SIDE, SIDE)).sum(0) % 2 * 255
RGBA = np.dstack([CHECKER] * 3 + [np.full_like(CHECKER, 255)]).astype(np.uint8).tobytes()
BC1 = struct.pack("<2HI", 0xFFFF, 0, 0x11441144) * (SIDE // 4) ** 2
GREY = 188  # half of white's light


class OwnLevels(ProgramTest):
    def shown(self, data, *options):
        """The middle of a minified picture, and the warnings."""
        (self.dir / "in").write_bytes(data)
        warnings = self.mipwalk("in", "--shape", "quad", "--filter", "nearest-mipmap", "--tiling", 3, *options,
                                "--resolution", "32x32", "--output", "frame.png").stderr
        return self.read_image("frame.png", "RGB")[8:24, 8:24], warnings

    def test_one_level_stays_one_level_until_mips_are_asked_for(self):
        for data in (f.dds(SIDE, SIDE, RGBA), f.dds(SIDE, SIDE, BC1, fourcc=b"DXT1"), f.ktx1(SIDE, SIDE, [RGBA]),
                     f.ktx2(SIDE, SIDE, [RGBA])):
            with self.subTest(data[:8]):
                picture, warnings = self.shown(data)
                self.assertEqual(set(np.unique(picture)), {0, 255})
                self.assertRegex(warnings, r"^mipwalk: warning: in: .*1 of 7 mip levels.*--mip-filter.*\n$")
                for name in "box", "driver":
                    picture, warnings = self.shown(data, "--mip-filter", name)
                    self.assert_close(picture, GREY, 2)
                    self.assertEqual(warnings, "")

    def test_a_ktx_that_asks_for_mips_gets_them(self):
        for data, count_at in (f.ktx1(SIDE, SIDE, [RGBA]), 56), (f.ktx2(SIDE, SIDE, [RGBA]), 40):
            picture, warnings = self.shown(data[:count_at] + bytes(4) + data[count_at + 4:])
            self.assert_close(picture, GREY, 1)
            self.assertEqual(warnings, "")

    def test_a_mip_filter_replaces_the_levels_of_the_file(self):
        red = b"".join(bytes([255, 0, 0, 255]) * (SIDE >> level) ** 2 for level in range(1, 7))
        data = f.dds(SIDE, SIDE, RGBA + red, levels=7)
        picture, warnings = self.shown(data)
        self.assert_close(picture, [255, 0, 0])
        self.assertEqual(warnings, "")
        picture, warnings = self.shown(data, "--mip-filter", "box")
        self.assert_close(picture, GREY, 1)
        self.assertIn("in place of its own", warnings)

    def test_info_counts_the_levels_that_are_uploaded(self):
        (self.dir / "a.dds").write_bytes(f.dds(SIDE, SIDE, RGBA))
        self.assertEqual(json.loads(self.mipwalk("info", "a.dds", "--json").stdout)[0]["gpu_bytes"], len(RGBA))

    def test_measure_finds_the_shimmer_of_a_file_with_one_level(self):
        noise = np.random.default_rng(1).integers(0, 256, (SIDE, SIDE, 3), np.uint8).repeat(2, 0).repeat(2, 1)
        (self.dir / "a.dds").write_bytes(f.dds(2 * SIDE, 2 * SIDE, noise.tobytes(), flags=f.DDS_RGB, bits=24))

        def shimmer(*options):
            result = self.mipwalk("measure", "a.dds", "--json", *options)
            settings = json.loads(result.stdout)["settings"]
            return {s["filter"]: s["shimmer"] for s in settings if s["anisotropy"] == 1}, result.stderr

        own, warnings = shimmer()
        self.assertEqual(warnings.count("1 of 8 mip levels"), 1)
        self.assert_close(own["trilinear"], own["linear"], 0.05)
        rebuilt, warnings = shimmer("--mip-filter", "box")
        self.assertEqual(warnings, "")
        self.assert_close(rebuilt["linear"], own["linear"], 0.05)  # so both have the same reference
        self.assertLess(rebuilt["trilinear"], own["trilinear"] / 2)
