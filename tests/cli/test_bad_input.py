"""Broken files, limits, failed writes and awkward file names."""

import io
import json
import os
import resource
import shutil
import signal
import struct
import subprocess
import time
import unittest

import numpy as np
from PIL import Image

from support import formats as f
from support.program import MIPWALK, SANITIZED, WINDOWS, ProgramTest, linux_only

NOISE = np.random.default_rng(5).integers(0, 256, (24, 24, 3), np.uint8)
COMMANDS = [["info"], ["check"], ["measure"], ["convert", "out.png"], ["--output", "out.png"]]


def saved(kind, mode="RGB", **options):
    stream = io.BytesIO()
    Image.fromarray(NOISE).convert(mode).save(stream, kind, **options)
    return stream.getvalue()


def limited(kind, value):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (value, value))}


class BadInputTest(ProgramTest):
    def refused_by_every_command(self, name, words, **options):
        for command in COMMANDS:
            arguments = [command[0], name, *command[1:]] if command[0][0] != "-" else [name, *command]
            with self.subTest(arguments):
                self.refused(*arguments, saying=[words], **options)
                self.assertFalse((self.dir / "out.png").exists())

    def as_a_user(self):
        """Options for a run that file permissions bind, as they don't bind root."""
        if os.geteuid() != 0:
            return {}
        self.dir.chmod(0o777)
        return {"user": 65534, "executable": shutil.copy(MIPWALK, self.dir)}


class BrokenFiles(BadInputTest):
    def test_each_command_names_the_file_and_the_cause(self):
        self.refused_by_every_command("in.png", "in.png: cannot read: No such file")
        for data, cause in [(b"", "the file is empty"), (b"<html>404</html>", "not an image"),
                            (saved("BMP")[:900], "BMP: the file is cut off"),
                            (f.dds(0, 4, b""), "DDS: the image is 0 x 4")]:
            (self.dir / "in.png").write_bytes(data)
            self.refused_by_every_command("in.png", f"in.png: {cause}")

    def test_folders_and_pipes(self):
        (self.dir / "folder.png").mkdir()
        self.refused_by_every_command("folder.png", "folder.png")
        os.mkfifo(self.dir / "pipe.png")
        self.refused_by_every_command("pipe.png", "pipe.png")

    def test_unreadable(self):
        (self.dir / self.write_image("in.png", NOISE)).chmod(0)
        self.refused("convert", "in.png", "out.png", saying=["in.png", "Permission denied"], **self.as_a_user())

    def test_no_cut_is_filled_in(self):
        texels = NOISE.tobytes()
        files = [saved(kind) for kind in ("PNG", "JPEG", "BMP", "GIF", "PPM", "WEBP", "TIFF", "DDS")] + [
            saved("PNG", "P"), saved("JPEG", progressive=True), saved("TIFF", compression="tiff_lzw"),
            saved("TGA")[:-26], saved("TGA", rle=True)[:-26],  # less the footer
            f.bmp(2, 40, 8, b"\2\1\0\0" * 40, compression=1, palette=bytes(8)),
            f.psd(24, 24, [texels[:576]] * 3, packed=True), f.hdr("-Y 18 +X 24", texels),
            f.ktx1(24, 18, [texels]), f.ktx2(24, 18, [texels]), f.ktx2(24, 18, [texels], scheme=3)]
        names = []
        for number, whole in enumerate(files):
            (self.dir / "whole").write_bytes(whole)
            self.mipwalk("info", "whole")
            # Each cut takes pixels, and not only the end marker, of which PNG's is the longest.
            for size in np.linspace(1, len(whole) - (13 if whole[1:4] == b"PNG" else 4), 60, dtype=int):
                names.append(f"{number}-{size}")
                (self.dir / names[-1]).write_bytes(whole[:size])
        result = self.mipwalk("info", "--json", *names, status=2)
        self.assertEqual(json.loads(result.stdout), [])
        self.assertEqual([line.split(": ")[1] for line in result.stderr.splitlines()], names)

    def test_damage_inside_a_file(self):
        flipped = bytearray(saved("PNG"))
        flipped[500] ^= 1
        for data in [flipped, f.png(2, 2, b"\0" + bytes(8)), f.png(1, 1, b"\7abcd"), b"P5 1 1 9\n\x0a",
                     f.tga(1, 1, 8, b"\3", kind=1, palette=bytes(9)), f.ktx2(2, 2, [bytes(12)]),
                     f.dds(1, 1, bytes(4), masks=(5, 0, 0, 0)), f.hdr("-Y 1 +X 2", b"abcd\1\1\1\7")]:
            (self.dir / "in").write_bytes(data)
            self.refused("info", "in", saying=["damaged"])


class Limits(BadInputTest):
    @unittest.skipIf(SANITIZED, "AddressSanitizer needs terabytes of address space")
    def test_a_false_size_is_refused_before_allocation(self):
        def headers(side):
            jpeg = bytearray(saved("JPEG"))
            struct.pack_into(">2H", jpeg, jpeg.index(b"\xff\xc0") + 5, side, side)
            gif = bytearray(saved("GIF"))
            struct.pack_into("<2H", gif, 6, side, side)
            tiff = saved("TIFF")
            for tag in 256, 257:
                tiff = tiff.replace(struct.pack("<2H2I", tag, 4, 1, 24), struct.pack("<2H2I", tag, 4, 1, side))
            return [f.png(side, side, b""), jpeg, gif, tiff, f.bmp(side, side, 32, bytes(8)),
                    f.tga(side, side, 32, bytes(8)), f.dds(side, side, b""), f.ktx1(side, side, [b""]),
                    f.ktx2(side, side, [b""]), f.hdr(f"-Y {side} +X {side}", b""),
                    b"P6 %d %d 255\n" % (side, side),
                    f.psd(1, 1, [b"a"] * 3).replace(struct.pack(">2I", 1, 1), struct.pack(">2I", side, side))]

        small = limited(resource.RLIMIT_AS, 300 << 20)
        for side, options, words in [(40000, [], "limit of 32768"), (30000, ["--max-memory", 999], "--max-memory"),
                                     (15000, [], "in: ")]:
            for data in headers(side):
                (self.dir / "in").write_bytes(data)
                self.refused("convert", "in", "out.dds", *options, saying=[words], **small)

    def test_too_many_layers_or_levels(self):
        for data, words in [(f.dds(1, 1, b"", dxgi=28, layers=2**31), "limit of 2048"),
                            (f.ktx1(4, 4, [bytes(64)] * 9), "at most 3")]:
            (self.dir / "in").write_bytes(data)
            self.refused("info", "in", saying=[words])

    def test_the_budget_can_be_raised_as_the_message_says(self):
        # 1 MiB of grey becomes 5.3 MiB of RGBA with mips, which the header alone tells.
        (self.dir / "in.png").write_bytes(f.png(1024, 1024, b"", color_type=0))
        self.refused("convert", "in.png", "a.dds", "--max-memory", 2, saying=["--max-memory 6"])
        self.mipwalk("convert", self.write_image("in.png", np.zeros((1024, 1024))), "a.dds", "--max-memory", 6)

    def test_the_longest_side_is_allowed(self):
        self.mipwalk("convert", self.write_image("in.png", np.zeros((1, 32768))), "a.ktx2", "--format", "bc1")
        self.assertEqual(json.loads(self.mipwalk("info", "a.ktx2", "--json").stdout)[0]["levels"], 16)


class NothingLost(BadInputTest):
    def assert_whole(self, output):
        self.assertEqual((self.dir / output).read_text(), "earlier")

    def test_a_full_disk(self):
        """A limit on the size of files fails a write part way, as a full disk does."""
        for side in 24, 300:  # the first fails only when its buffer is flushed
            self.write_image("in.bmp", np.random.default_rng(1).integers(0, 256, (side, side, 3)))
            for output, *options in ["a.png"], ["a.dds"], ["a.ktx2"], ["a.ktx2", "--zstd"]:
                (self.dir / output).write_text("earlier")
                self.refused("convert", "in.bmp", output, *options, saying=[output, "cannot write: File too large"],
                             **limited(resource.RLIMIT_FSIZE, 1000))
                self.assert_whole(output)
        self.assertEqual(list(self.dir.glob(".*")), [])

    def test_a_read_only_folder(self):
        self.write_image("in.bmp", NOISE)
        (self.dir / "shelf").mkdir()
        (self.dir / "shelf/a.dds").write_text("earlier")
        (self.dir / "shelf/a.dds").chmod(0o666)
        (self.dir / "shelf").chmod(0o555)
        self.refused("convert", "in.bmp", "shelf/a.dds", saying=["a.dds", "Permission denied"], **self.as_a_user())
        self.assert_whole("shelf/a.dds")

    @linux_only("signals")
    def test_a_signal_while_writing(self):
        def is_writing():
            try:
                return any(path.stat().st_size for path in self.dir.glob(".mipwalk-*"))
            except FileNotFoundError:
                return False

        self.write_image("in.bmp", np.random.default_rng(1).integers(0, 256, (3000, 4000, 3), np.uint8))
        (self.dir / "a.png").write_text("earlier")
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGKILL:
            with subprocess.Popen([MIPWALK, "convert", "in.bmp", "a.png"], cwd=self.dir,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
                while run.poll() is None and not is_writing():
                    time.sleep(0.001)
                run.send_signal(number)
            self.assertEqual(run.returncode, -number)
            self.assert_whole("a.png")
            self.assertEqual(is_writing(), number == signal.SIGKILL)

    def test_a_file_can_replace_itself(self):
        self.mipwalk("convert", self.write_image("a.png", NOISE), "a.png", "--flip-y")
        self.assert_close(self.read_image("a.png", "RGB"), NOISE[::-1])


class FileNames(BadInputTest):
    NAMES = ['say "hi" \\.png', "%s%n%s.png", "new\nline\x1b[2J\x07\x9b.png", "é 木.PNG", "-dash.png",
             os.fsdecode(b"latin\xe9.png"), "n" * 251 + ".png"]
    if WINDOWS:  # which allows fewer
        NAMES = ["%s%n%s.png", "control\x7f\x9b.png", "é 木.PNG", "-dash.png", "n" * 251 + ".png"]

    def test_they_stay_text(self):
        for name in self.NAMES:
            with self.subTest(ascii(name)):
                shown = self.refused("info", "--", name)
                (self.dir / name).write_bytes(saved("PNG"))
                self.mipwalk("convert", "--", name, name)
                for command in "info", "check":
                    shown += self.mipwalk(command, "--", name, status=None).stdout
                    raw = subprocess.run([MIPWALK, command, "--json", "--", name], cwd=self.dir,
                                         capture_output=True).stdout
                    self.assertEqual(json.loads(raw.decode())[0]["file"],
                                     os.fsencode(name).decode(errors="replace"))
                    shown += raw.decode()
                self.assertNotRegex(shown, "[\x00-\x09\x0b-\x1f\x7f-\x9f]")
                if name.isprintable() and '"' not in name:
                    self.assertIn(name, shown.splitlines()[0])
