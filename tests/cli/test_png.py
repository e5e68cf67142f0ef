"""Both ways through the PNG reader: the fast path, and stb_image."""

import itertools
import json
import random
import resource
import subprocess
import unittest
import zlib

import numpy as np

from support import formats as f
from support.program import SANITIZED, ProgramTest

noise = random.Random(1).randbytes
PALETTE = [(b"PLTE", b"abcdef")]
# Two pixels each. The first goes by the fast path, and the others through stb_image.
KINDS = [(b"\0ab", {"color_type": 0}), (b"\0\0\1", {"color_type": 3, "chunks": PALETTE}),
         (b"\0a\0b", {"color_type": 0, "interlaced": True}),
         (b"\0ab", {"color_type": 0, "chunks": [(b"tRNS", b"\0a")]})]


class Png(ProgramTest):
    def opened(self, file):
        (self.dir / "in.png").write_bytes(file)
        self.mipwalk("convert", "in.png", "out.png")
        return self.read_image("out.png").tolist()

    def assert_damaged(self, file):
        (self.dir / "in.png").write_bytes(file)
        self.refused("info", "in.png", saying=["damaged"])

    def by_imagemagick(self, name):
        command = ["convert", name, "-depth", "16", "-endian", "LSB", "rgba:-"]
        return np.frombuffer(subprocess.run(command, cwd=self.dir, check=True, capture_output=True).stdout, "<u2")

    def test_every_colour_type_depth_and_filter(self):
        for color_type, (_, depths) in f.PNG_LAYOUTS.items():
            for depth, interlaced, size in itertools.product(depths, (False, True), ((3, 2), (131, 67))):
                with self.subTest(color_type=color_type, depth=depth, interlaced=interlaced, size=size):
                    chunks = [(b"PLTE", noise(3 << depth)), (b"tRNS", noise(1 << depth - 1))] * (color_type == 3)
                    self.opened(f.png(*size, f.png_noise(*size, color_type, depth, interlaced, noise),
                                      color_type=color_type, depth=depth, interlaced=interlaced, chunks=chunks))
                    self.assert_close(self.by_imagemagick("out.png"), self.by_imagemagick("in.png"))

    def test_a_colour_key_at_each_depth(self):
        for depth, row, key in (2, b"\x60", b"\0\1"), (8, b"\x55\xaa", b"\0\x55"), (16, b"UU\xaa\xaa", b"UU"):
            file = f.png(2, 1, b"\0" + row, color_type=0, depth=depth, chunks=[(b"tRNS", key)])
            self.assertEqual(self.opened(file), [[[85, 85, 85, 0], [170, 170, 170, 255]]])

    def test_apples_variant_is_premultiplied_bgra(self):
        for interlaced, between in (False, b""), (True, b"\0"):
            rows = bytes([0, 30, 60, 200, 255]) + between + bytes([10, 20, 40, 51])
            self.assertEqual(self.opened(f.png(2, 1, rows, apple=True, interlaced=interlaced)),
                             [[[200, 60, 30, 255], [200, 100, 50, 51]]])
        self.assertTrue(json.loads(self.mipwalk("info", "--json", "in.png").stdout)[0]["premultiplied"])
        self.assertEqual(self.opened(f.png(1, 1, b"\0\1\2\3", color_type=2, apple=True)), [[[3, 2, 1, 255]]])

    def test_an_index_past_the_palette_is_black(self):
        self.assertEqual(self.opened(f.png(2, 1, b"\0\1\7", color_type=3, chunks=PALETTE)),
                         [[[*b"def", 255], [0, 0, 0, 255]]])

    def test_harmless_faults_are_let_pass(self):
        for rows, kind in KINDS:
            with self.subTest(kind):
                expected = self.opened(f.png(2, 1, rows, **kind))
                comment = {**kind, "chunks": [*kind.get("chunks", []), (b"tEXt", b"Title\0this")]}
                for file in (f.png(2, 1, rows + bytes(70000), **kind), f.png(2, 1, rows, **kind) + b"more",
                             f.png(2, 1, b"", stream=zlib.compress(rows) + b"more", **kind),
                             f.png(2, 1, rows, **comment).replace(b"this", b"that")):
                    self.assertEqual(self.opened(file), expected)
        self.assertEqual(self.opened(f.png(1, 1, b"\0abcd", chunks=[(b"tRNS", b"\0a\0b\0c")])), [[[*b"abcd"]]])

    def test_a_wrong_checksum_on_any_chunk_that_bears_on_the_pixels(self):
        whole = f.png(2, 1, b"\0\0\1", color_type=3, chunks=[*PALETTE, (b"tRNS", b"a"), (b"eXIf", b"MM\0*")])
        self.opened(whole)
        for name in b"IHDR", b"PLTE", b"tRNS", b"eXIf", b"IDAT":
            with self.subTest(name):
                file, at = bytearray(whole), whole.index(name)
                file[at + 4 + whole[at - 1]] ^= 1
                self.assert_damaged(file)

    def test_damage_under_right_chunk_checksums(self):
        for rows, kind in KINDS:
            for stream in (zlib.compress(rows)[:-1] + b"\0", zlib.compress(rows + bytes(9))[:-1] + b"\0",
                           zlib.compress(rows)[:-5], zlib.compress(rows[:-1]), zlib.compress(b"\5" + rows[1:])):
                with self.subTest(kind, stream=stream):
                    self.assert_damaged(f.png(2, 1, b"", stream=stream, **kind))
        self.assert_damaged(f.png(2, 1, b"\0abcd", apple=True))
        self.assert_damaged(f.png(1, 1, b"\0\0", color_type=3))
        self.assert_damaged(f.png(1, 1, b"\0ab", color_type=2, depth=4))
        self.assert_damaged(f.png(1, 1, b"\0abcd", chunks=[(b"ABCD", b"")]))

    @unittest.skipIf(SANITIZED, "AddressSanitizer needs terabytes of address space")
    def test_a_stream_longer_than_its_image_takes_no_memory(self):
        deflate = zlib.compressobj(1)
        stream = b"".join(deflate.compress(bytes(1 << 20)) for _ in range(200)) + deflate.flush()
        (self.dir / "in.png").write_bytes(f.png(1, 1, b"", color_type=3, chunks=PALETTE, stream=stream))
        self.mipwalk("info", "in.png", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (150 << 20,) * 2))

    def test_what_is_too_large_for_stb_image_says_what_to_do(self):
        (self.dir / "in.png").write_bytes(f.png(16384, 16384, b"", depth=16, interlaced=True))
        self.refused("info", "in.png", saying=["no interlacing"])
