"""OpenEXR as an image, a sky and a heightmap."""

import json
import resource
import struct
import subprocess
import unittest

import numpy as np

from support import exr
from support import formats as f
from support.heights import baked_heights
from support.program import MODELS, SANITIZED, WINDOWS, ProgramTest, needs_models, to_linear
from support.terrain import TerrainTest, flat

_Y, _X = np.mgrid[:70, :44]
# Smooth, so that every compression shrinks it and none stores it raw.
LIGHT = np.dstack([0.2 + _X / 64, 0.9 - _Y / 128, 0.25 + (_X + _Y) / 256])
SRGB = 0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329
BT2020 = 0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329


def planes(names, values, kind="<f2", layer=""):
    values = np.atleast_3d(np.asarray(values, float))
    return {layer + name: values[..., i].astype(kind) for i, name in enumerate(names)}


def plain(names, *values, **options):
    return planes(names, np.full((2, 2, len(values)), values), **options)


class ExrTest(ProgramTest):
    def tool(self, *command):
        return subprocess.run(list(map(str, command)), cwd=self.dir, check=True, capture_output=True).stdout

    def numbers(self, file, *options, warning=None):
        """RGBA from 0 to 1 through a 16-bit PNG. Any warning but the given one fails."""
        (self.dir / "in.exr").write_bytes(file)
        said = self.mipwalk("convert", "in.exr", "out.png", *options).stderr
        if warning:
            self.assertRegex(said, f"^mipwalk: warning: in.exr: .*{warning}.*\n$")
        else:
            self.assertEqual(said, "")
        values = np.frombuffer(self.tool("convert", "out.png", "-depth", 16, "-endian", "LSB", "rgba:-"), "<u2")
        return values.reshape(self.read_image("out.png").shape) / 65535

    def light(self, file, *options, warning=None):
        values = self.numbers(file, *options, warning=warning)
        return np.dstack([to_linear(values[..., :3] * 255), values[..., 3]])

    def facts(self):
        return json.loads(self.mipwalk("info", "in.exr", "--json").stdout)[0]

    def tiled(self, file, *options):
        (self.dir / "rows.exr").write_bytes(file)
        self.tool("exrmaketiled", *options, "rows.exr", "tiles.exr")
        return (self.dir / "tiles.exr").read_bytes()


class Pixels(ExrTest):
    def test_every_compression_as_tiles_and_as_scan_lines(self):
        for kind, name in ("<f2", "RGB16F"), ("<f4", "RGB32F"):
            channels = planes("RGB", LIGHT, kind)
            for compression, rows in exr.CHUNK_ROWS.items():
                with self.subTest(kind=kind, compression=compression):
                    if compression == "zips":  # the tool lacks it
                        files = [exr.file(channels, compression=compression)]
                    else:
                        # Tiles as wide as the image are compressed just as scan lines are.
                        bands = self.tiled(exr.file(channels), "-z", compression, "-t", 44, rows)
                        payloads = exr.tile_payloads(bands, -(-70 // rows))
                        files = [exr.file(channels, compression=compression, payloads=payloads),
                                 self.tiled(exr.file(channels), "-z", compression, "-t", 32, 16)]
                    tolerance = 0.02 if compression[:3] in ("b44", "dwa") else 0.0003
                    for file in files:
                        self.assert_close(self.light(file)[..., :3], LIGHT, tolerance)
                    self.assertEqual(self.facts()["format"], name)

    def test_one_float_channel_keeps_all_as_floats(self):
        fine = 0.5 + 2 ** -13  # no half holds it
        file = exr.file({**plain("RG", 0.25, 1), **plain("B", fine, kind="<f4")})
        self.assert_close(self.numbers(file, "--usage", "data"), [0.25, 1, fine, 1], 2 ** -16)

    def test_alpha_is_premultiplied(self):
        self.assert_close(self.light(exr.file(plain("RGBA", 0.25, 0.125, 0, 0.25))), [1, 0.5, 0, 0.25], 1e-4)
        self.assertTrue(self.facts()["premultiplied"])
        self.assert_close(self.light(exr.file(plain("YA", 0.125, 0.5))), [0.25, 0.25, 0.25, 0.5], 1e-4)

    def test_a_lone_channel_of_any_name_is_grey_data(self):
        for name in "Y", "R", "B", "A", "Z", "height", "ViewLayer.Mist.Z":
            with self.subTest(name):
                self.assert_close(self.numbers(exr.file(plain([name], 0.25))), [0.25, 0.25, 0.25, 1], 1e-4)
        self.assert_close(self.numbers(exr.file(plain(["id"], 1, kind="<u4"))), 1)

    def test_vectors_are_data(self):
        self.assert_close(self.numbers(exr.file(plain("RG", 0.25, 0.5))), [0.25, 0.5, 0, 1], 1e-4)
        self.assert_close(self.numbers(exr.file(plain("XYZ", 0.25, 0.5, 0.75, layer="N."))), [0.25, 0.5, 0.75, 1], 1e-4)

    def test_luminance_and_chroma(self):
        color = np.array([0.5, 0.25, 0.125])
        brightness = np.linspace(0.5, 1, 8 * 6).reshape(8, 6)
        luminance = color @ [0.2126, 0.7152, 0.0722]
        for layer, corner, alpha in ("", (0, 0), {}), ("left.", (-4, 6), {"left.A": np.full((8, 6), 0.5, "<f2")}):
            chroma = planes(["RY", "BY"], np.full((4, 3, 2), color[::2] / luminance - 1), layer=layer)
            file = exr.file({**planes("Y", luminance * brightness, layer=layer), **chroma, **alpha}, corner=corner)
            light = self.light(file)
            self.assert_close(light[..., 3], 0.5 if alpha else 1, 1e-4)
            self.assert_close(light[..., :3] * light[..., 3:], brightness[..., None] * color, 0.003)

    def test_the_display_window_is_the_picture(self):
        values = np.arange(1, 13).reshape(3, 4) / 16
        channels = planes("Y", values)
        self.assert_close(self.numbers(exr.file(channels, corner=(-7, 90)))[..., 0], values, 1e-4)
        cropped = self.numbers(exr.file(channels, corner=(-1, -1), display=(0, 0, 1, 1)), warning="outside")
        self.assert_close(cropped[..., 0], values[1:, 1:3], 1e-4)
        inset = {"corner": (2, 1), "display": (0, 0, 6, 5)}
        framed = np.pad(values, ((1, 2), (2, 1)))
        self.assert_close(self.numbers(exr.file(channels, **inset), warning="the rest is 0")[..., 0], framed, 1e-4)
        self.assert_close(self.numbers(exr.file({**channels, "A": channels["Y"]}, **inset))[..., 3], framed, 1e-4)
        apart = exr.file(channels, corner=(50, 0), display=(0, 0, 1, 1))
        self.assert_close(self.numbers(apart, warning="outside"), [0, 0, 0, 1])

    def test_chromaticities(self):
        channels = plain("RGB", 0.5, 0.375, 0.25)
        to_bt709 = [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
        wide = exr.file(channels, extra=exr.chromaticities(*BT2020))
        self.assert_close(self.light(wide, "--profile", "apply")[..., :3], np.dot(to_bt709, [0.5, 0.375, 0.25]), 0.002)
        self.assertEqual(self.facts()["profile"], "BT.2020")
        self.assert_close(self.light(exr.file(channels, extra=exr.chromaticities(*SRGB))), [0.5, 0.375, 0.25, 1], 1e-4)
        self.assertIsNone(self.facts()["profile"])
        nonsense = exr.file(channels, extra=exr.chromaticities(*[np.nan] * 8))
        self.assert_close(self.light(nonsense, warning="broken"), [0.5, 0.375, 0.25, 1], 1e-4)


class WhatIsLeftOut(ExrTest):
    def test_blenders_combined_pass_is_the_picture(self):
        passes = [plain("RGB", 1, 1, 1, layer="ViewLayer.AO."), plain("Z", 9, kind="<f4", layer="ViewLayer.Depth."),
                  plain("RGBA", 0.5, 0.25, 0, 1, layer="ViewLayer.Combined."),
                  plain("XYZ", 0, 0, 1, layer="ViewLayer.Normal.")]
        one_part = exr.file({name: plane for channels in passes for name, plane in channels.items()})
        for file in one_part, exr.multi_part(*map(exr.part, passes)):
            light = self.light(file, warning="ViewLayer.Combined.R, G, B, A.*ViewLayer.AO.B and 6 more")
            self.assert_close(light, [0.5, 0.25, 0, 1], 1e-4)
            self.assertEqual(self.facts()["format"], "RGBA16F")

    def test_channels_with_no_layer_come_first(self):
        layer = plain("rgb", 1, 1, 0, layer="Diffuse.")
        self.assert_close(self.light(exr.file({**layer, **plain("RGB", 0, 0, 1)}), warning="Diffuse"), [0, 0, 1, 1])
        self.assert_close(self.light(exr.file({**layer, **plain("Z", 0)}), warning="channel Z"), [1, 1, 0, 1])
        self.assert_close(self.numbers(exr.file(plain("YZ", 1, 0)), warning="channel Z"), 1)

    def test_parts_that_the_tool_has_joined(self):
        (self.dir / "a.exr").write_bytes(self.tiled(exr.file(planes("RGB", LIGHT))))
        (self.dir / "b.exr").write_bytes(exr.file(planes("RGB", LIGHT[::-1])))
        self.tool("exrmultipart", "-combine", "-i", "a.exr", "b.exr", "-o", "both.exr")
        light = self.light((self.dir / "both.exr").read_bytes(), warning="part 1 of 2")
        self.assert_close(light[..., :3], LIGHT, 0.0003)

    def test_mip_levels_and_cube_faces(self):
        file = exr.file(planes("RGB", LIGHT))
        self.assert_close(self.light(self.tiled(file, "-m"), warning="mip levels")[..., :3], LIGHT, 0.0003)
        self.tool("exrenvmap", "-c", "-w", 4, "rows.exr", "cube.exr")
        self.assertIn("cube faces", self.mipwalk("info", "cube.exr").stderr)

    def test_deep_data(self):
        (self.dir / "in.exr").write_bytes(exr.deep_file())
        self.refused("info", "in.exr", saying=["in.exr", "deep data"])
        beside = exr.multi_part(exr.deep_part(), exr.part(planes("Y", [[1]])))
        self.assert_close(self.numbers(beside, warning="channel Z"), 1)


class BadFiles(ExrTest):
    def test_every_cut_is_an_error(self):
        channels = planes("RGB", LIGHT[:20, :9])
        files = [exr.file(channels), exr.file(channels, compression="zip"),
                 self.tiled(exr.file(channels), "-m", "-z", "piz", "-t", 8, 8),
                 exr.multi_part(exr.part(channels), exr.part(channels))]
        names = []
        for number, whole in enumerate(files):
            for size in np.linspace(4, len(whole) - 1, 100, dtype=int):
                names.append(f"{number}-{size}")
                (self.dir / names[-1]).write_bytes(whole[:size])
        lines = self.mipwalk("info", *names, status=2).stderr.splitlines()
        self.assertEqual(lines, [f"mipwalk: {name}: OpenEXR: the file is cut off; copy or export it again"
                                 for name in names])

    def test_a_render_that_stopped_before_its_table_of_offsets_was_written(self):
        header, chunks = exr.part(planes("RGB", LIGHT))
        start = exr.assemble(header + b"\0", chunks, 0)[:9 + len(header)] + bytes(8 * len(chunks))
        self.assert_close(self.light(start + b"".join(chunks))[..., :3], LIGHT, 0.0003)
        (self.dir / "in.exr").write_bytes(start + b"".join(chunks[:30]))
        self.refused("info", "in.exr", saying=["cut off"])

    def test_damaged_pixels(self):
        file = bytearray(exr.file(planes("RGB", LIGHT), compression="zip"))
        file[-20] ^= 1
        (self.dir / "in.exr").write_bytes(file)
        self.refused("info", "in.exr", saying=["in.exr: OpenEXR: cannot decode it"])

    @unittest.skipIf(SANITIZED, "AddressSanitizer needs terabytes of address space")
    def test_a_false_size_is_refused_before_allocation(self):
        def claiming(side, windows):
            return exr.file(plain("RGB", 0, 0, 0)).replace(
                struct.pack("<4i", 0, 0, 1, 1), struct.pack("<4i", 0, 0, side - 1, side - 1), windows)

        tiles = self.tiled(exr.file(plain("RGB", 0, 0, 0)), "-t", 7, 7)
        for file, words in [(claiming(2 ** 30, 2), "limit of 32768"), (claiming(2 ** 30, 1), "limit of 32768"),
                            (claiming(30000, 2), "--max-memory"),
                            (tiles.replace(struct.pack("<2I", 7, 7), struct.pack("<2I", 32000, 32000)), "--max-memory")]:
            (self.dir / "in.exr").write_bytes(file)
            self.refused("info", "in.exr", saying=[words],
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (300 << 20,) * 2))


class Skies(ExrTest):
    def sky(self, path):
        return self.frame({"environment": str(path), "objects": []})

    def test_a_sky_shows_its_light(self):
        (self.dir / "sky.exr").write_bytes(exr.file(planes("RGBA", np.full((2, 4, 4), [2, 0.5, 0.125, 1]))))
        (self.dir / "sky.hdr").write_bytes(f.hdr("-Y 2 +X 4", bytes([128, 32, 8, 130]) * 8))
        self.assert_close(self.sky("sky.exr"), self.sky("sky.hdr"))

    @needs_models
    def test_a_real_sky_matches_its_radiance_twin(self):
        ours, twin = (self.sky(MODELS / "skies" / f"lebombo_1k.{kind}") for kind in ("exr", "hdr"))
        self.assertGreater(twin.std(), 10)
        self.assertLess(np.abs(ours - twin).mean(), 1)

    @needs_models
    def test_blenders_own_sky_matches_the_tools_decoding(self):
        file = (MODELS / "skies/courtyard.exr").read_bytes()
        ours = self.numbers(file, warning="clipped")
        self.assertGreater(ours[..., :3].std(), 0.1)
        theirs = self.numbers(self.tiled(file, "-z", "none"), warning="clipped")
        if WINDOWS:  # OpenEXR's inverse DCT for AVX, which rounds otherwise, is not built there
            self.assertLess((ours != theirs).mean(), 0.001)
        self.assert_close(ours, theirs, 0.001 if WINDOWS else 0)


class Heightmaps(TerrainTest):
    def test_heights_are_the_files_numbers(self):
        metres = np.array([[-12.5, 0, 3], [1000.5, 7, 8], [0.25, 2, 1]])
        same = np.dstack([metres] * 3)
        for name, file in {
            "Y": exr.file(planes("Y", metres)),
            "floats": exr.file(planes(["height"], metres, "<f4"), compression="zip"),
            "RGBA": exr.file(planes("RGBA", np.dstack([same, np.full((3, 3), 0.5)]))),
            "wide gamut": exr.file(planes("RGB", same * [1, 0, 0]), extra=exr.chromaticities(*BT2020)),
        }.items():
            with self.subTest(name):
                (self.dir / "land.exr").write_bytes(file)
                scene = self.write_terrain([(flat(9, 9, 9), 4)], [], heightmap="land.exr", height=2, chunks=[1, 1])
                self.mipwalk("bake", scene, "map.glb", "--size", 16)
                self.assert_close(baked_heights(self.dir / "map.glb"), 2 * metres)
