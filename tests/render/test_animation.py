"""Animated GIF and WebP by scene time, against the frames that Pillow and ImageMagick make of them."""

import json
import struct
import subprocess
import unittest

import numpy as np
from PIL import Image, ImageSequence

from support.colors import ADOBE_GREEN, COLORD, TRUE_GREEN
from support.drawing import BACKGROUND, BLUE, GREEN, RED, DrawingTest, enlarge, quad, random_pixels
from support.program import IMAGES, MIPWALK, SANITIZED, needs_images


class AnimationTest(DrawingTest):
    def tool(self, *command):
        return subprocess.run([str(word) for word in command], cwd=self.dir, check=True, capture_output=True,
                              text=True)

    def save(self, name, frames, duration=100, **options):
        images = [Image.fromarray(np.asarray(frame, np.uint8)) for frame in frames]
        images[0].save(self.dir / name, save_all=True, append_images=images[1:], duration=duration, lossless=True,
                       **options)
        return name

    def flashes(self, name, *shades, **options):
        return self.save(name, [np.tile(shade, (8, 8, 1)) for shade in shades], **options)

    def at(self, name, seconds, *options, size=(8, 8)):
        """Texel for pixel, over the background."""
        card = quad("m", size=[2 * size[0] / size[1], 2, 1])
        return self.draw({"m": {"texture": str(name), "filter": "nearest"}}, [card], "--time", seconds, *options,
                         size=size)

    def assert_plays_as_imagemagick_reads(self, name):
        delays = [int(word) for word in self.tool("identify", "-format", "%T ", name).stdout.split()]
        self.tool("convert", name, "-background", "none", "-alpha", "set", "-coalesce", "+adjoin", "PNG32:theirs%d.png")
        ends = np.cumsum([delay if delay > 1 else 10 for delay in delays]) / 100
        for index in np.unique(np.linspace(0, len(ends) - 1, 6).astype(int)):
            theirs = self.read_image(f"theirs{index}.png")
            self.assert_close(self.at(name, ends[index] - 0.005, size=theirs.shape[1::-1]),
                              np.where(theirs[..., 3:] > 0, theirs[..., :3], BACKGROUND), 1)


class Timing(AnimationTest):
    def test_each_frame_has_its_own_delay_and_they_repeat(self):
        for name in "a.gif", "a.webp":
            self.flashes(name, RED, GREEN, BLUE, duration=[50, 240, 1000])
            self.assertEqual(json.loads(self.mipwalk("info", name, "--json").stdout)[0]["frames"], 3)
            for seconds, color in [(0, RED), (0.049, RED), (0.05, GREEN), (0.29, BLUE), (1.289, BLUE), (1.29, RED),
                                   (-0.01, BLUE), (1290000.06, GREEN)]:
                self.assert_close(self.at(name, seconds), color)

    def test_no_delay_is_a_tenth_of_a_second(self):
        self.flashes("a.gif", RED, GREEN, duration=[0, 10])
        self.assert_close([self.at("a.gif", seconds)[0, 0] for seconds in (0.09, 0.19, 0.21)], [RED, GREEN, RED])

    def test_frames_that_follow_each_other_round_the_loop(self):
        self.assert_close(self.at(self.flashes("a.gif", RED, GREEN, BLUE), 0, "--frames", 27), GREEN)

    def test_pictures_and_flat_views_play(self):
        self.flashes("a.gif", RED, GREEN)
        for options in [], ["--view", "tiled"], ["--mip-filter", "driver", "--lod-bias", 16]:
            self.assert_close(self.frame("a.gif", "--time", 0.1, *options)[32, 32], GREEN, 1)

    def test_blended_neighbours_of_one_size_each_play(self):
        self.flashes("a.gif", RED, GREEN)
        self.flashes("b.gif", GREEN, BLUE)
        first, second = self.swatches([{"texture": name, "blend": "alpha"} for name in ("a.gif", "b.gif")],
                                      "--time", 0.1)
        self.assert_close([first[8, 8], second[8, 8]], [GREEN, BLUE])


class Frames(AnimationTest):
    def test_each_disposal_with_frames_that_are_partial_interlaced_and_see_through(self):
        def frame(disposal, size, place, color):
            return ["(", "-size", size, f"xc:{color}", "-alpha", "set", "-fill", "none", "-draw", "color 1,2 point",
                    "-set", "page", f"16x16{place}", "-set", "dispose", disposal, "-set", "delay", 20, ")"]

        self.tool("convert", *frame("none", "12x16", "+0+0", "red"), *frame("previous", "9x9", "+5+5", "lime"),
                  *frame("background", "6x11", "+2+1", "blue"), *frame("previous", "4x4", "+12+0", "yellow"),
                  *frame("none", "3x5", "+13+11", "white"), "-interlace", "GIF", "a.gif")
        self.assert_plays_as_imagemagick_reads("a.gif")
        self.tool("gif2webp", "a.gif", "-o", "a.webp")
        for index in range(5):
            self.assert_close(*[self.at(name, 0.2 * index, size=(16, 16)) for name in ("a.webp", "a.gif")])

    def test_pillows_files(self):
        frames = [enlarge(random_pixels(4, 4, 3), 4) for _ in range(4)]
        for index, frame in enumerate(frames):
            frame[4 * index:4 * index + 3, 5:9] = RED  # so that only a part of each is stored
        for name in self.save("a.gif", frames), self.save("a.webp", frames):
            with Image.open(self.dir / name) as image:
                for index, theirs in enumerate(ImageSequence.Iterator(image)):
                    self.assert_close(self.at(name, 0.1 * index, size=(16, 16)), np.asarray(theirs.convert("RGB")), 1)

    @needs_images
    def test_public_files(self):
        for name in "gif_animation", "gif_test_disposal_method", "dispose_bgnd", "first_frame_transparency":
            with self.subTest(name):
                self.assert_plays_as_imagemagick_reads(IMAGES / "gif" / f"{name}.gif")

    def test_a_hole_that_opens_late_is_see_through(self):
        self.flashes("a.webp", (*RED, 255), (*GREEN, 255), (0, 0, 0, 0))
        self.assert_close(self.at("a.webp", 0.2), BACKGROUND)

    def test_every_frame_gets_the_profile_and_the_orientation(self):
        frame = np.tile(ADOBE_GREEN, (4, 8, 1))
        frame[:, :4] = 0
        exif = Image.Exif()
        exif[0x112] = 6
        self.save("a.webp", [frame * 0, frame], icc_profile=(COLORD / "AdobeRGB1998.icc").read_bytes(),
                  exif=exif.tobytes())
        shown = self.at("a.webp", 0.1, "--profile", "apply", size=(4, 8))
        self.assert_close(shown[[1, 6], 1], [(0, 0, 0), TRUE_GREEN], 1)


class BadInput(AnimationTest):
    def test_a_broken_frame_is_named(self):
        frames = [enlarge(random_pixels(8, 8, 3, seed=seed), 4) for seed in range(3)]
        for name in self.save("a.gif", frames), self.save("a.webp", frames):
            data = bytearray((self.dir / name).read_bytes())
            (self.dir / "cut").write_bytes(data[:-40])
            self.refused("cut", "--output", "frame.png", saying=["cut off"])
            start = len(data) - 22 if name == "a.gif" else data.rindex(b"VP8L") + 14
            data[start:start + 20] = b"\xff" * 20
            (self.dir / name).write_bytes(data)
            for command in ["info", name], [name, "--output", "frame.png"]:
                self.refused(*command, saying=[name, "frame 3 of 3", "damaged"])

    def test_a_later_frame_may_reach_past_the_canvas(self):
        data = bytearray((self.dir / self.flashes("a.gif", RED, GREEN)).read_bytes())
        struct.pack_into("<2H", data, data.rindex(b",\0\0\0\0\x08\0\x08\0") + 1, 6, 5)
        (self.dir / "a.gif").write_bytes(data)
        expected = np.tile(RED, (8, 8, 1))
        expected[5:, 6:] = GREEN
        self.assert_close(self.at("a.gif", 0.1), expected)

    def test_whatever_keeps_only_the_first_frame_says_so(self):
        self.assertIn("first of 2 frames", self.mipwalk("convert", self.flashes("a.gif", RED, GREEN), "b.png").stderr)
        self.assert_close(self.read_image("b.png", "RGB"), RED)
        self.assertIn("first of 2 frames", self.mipwalk(self.flashes("a.png", RED, GREEN), "--output", "f.png").stderr)


class Memory(AnimationTest):
    def long_gif(self, name, count):
        """512 x 512, so each frame is 1 MiB, of which one texel changes."""
        first = np.tile(RED, (512, 512, 1))
        second = first.copy()
        second[0, 0] = GREEN
        data = (self.dir / self.save(name, [first, second])).read_bytes()
        last = data.rindex(b"\x21\xf9\x04")
        (self.dir / name).write_bytes(data[:last] + data[last:-1] * (count - 1) + b";")
        return name

    @unittest.skipIf(SANITIZED, "the sanitizer holds on to freed memory")
    def test_length_takes_no_memory(self):
        def peak_mebibytes(count):
            return int(self.tool("/usr/bin/time", "-f", "%M", MIPWALK, self.long_gif("a.gif", count), "--max-memory", 16,
                                 "--time", count / 20, "--frames", 120, "--resolution", "32x32", "--output",
                                 "frame.png").stderr.split()[-1]) / 1024

        peak_mebibytes(2)  # fills the driver's shader cache
        self.assertLess(peak_mebibytes(5000) - peak_mebibytes(2), 8)

    def test_one_that_does_not_fit_beside_the_others_stands_still_and_says_so(self):
        result = self.mipwalk(self.long_gif("a.gif", 2), self.flat_image(*BLUE), "--max-memory", 8, "--resolution",
                              "32x32", "--output", "frame.png")
        self.assertIn("a.gif: it stands still", result.stderr)
