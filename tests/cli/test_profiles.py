"""Colour profiles in `info` and `convert`, against formulas, Pillow and ImageMagick."""

import io
import json
import struct
import subprocess
import zlib

import numpy as np
from PIL import Image, ImageCms

from support import colors
from support import formats as f
from support.colors import ADOBE_GREEN, ADOBE_RGB, COLORD, DISPLAY_P3, P3_PROFILE, TRUE_GREEN, in_srgb
from support.drawing import random_pixels
from support.program import ProgramTest, to_linear, to_srgb

PIXELS = random_pixels(16, 16, 3)
KTX2_BT709, KTX2_ACES_AP1, KTX2_P3 = 1, 7, 10


def primaries_at(ktx2):
    return struct.unpack_from("<I", ktx2, 48)[0] + 13


class ProfileTest(ProgramTest):
    def save(self, name, profile=P3_PROFILE, pixels=PIXELS, **options):
        Image.fromarray(np.asarray(pixels, np.uint8)).save(self.dir / name, icc_profile=profile, **options)
        return name

    def pixels(self, name, *options):
        self.mipwalk("convert", name, "pixels.png", *options)
        return self.read_image("pixels.png", "RGB")

    def applied(self, name):
        return self.pixels(name, "--profile", "apply")

    def name_of(self, name):
        return json.loads(self.mipwalk("info", name, "--json").stdout)[0]["profile"]

    def state_primaries(self, name, number):
        data = bytearray((self.dir / name).read_bytes())
        data[primaries_at(data)] = number
        (self.dir / name).write_bytes(data)
        return name

    def primaries_of(self, name):
        data = (self.dir / name).read_bytes()
        return data[primaries_at(data)]


class Reading(ProfileTest):
    def test_every_format_that_holds_a_profile(self):
        names = [self.save("a.png"), self.save("a.jpg"), self.save("a.webp", lossless=True), self.save("a.tif")]
        for name in "b.psd", "b.gif", "b.bmp":
            subprocess.run(["convert", "a.png", name], cwd=self.dir, check=True)
        for name in [*names, "b.psd", "b.gif", "b.bmp"]:
            with self.subTest(name):
                self.assertEqual(self.name_of(name), "Display P3")
                self.assert_close(self.applied(name), in_srgb(self.pixels(name, "--profile", "ignore"), DISPLAY_P3), 1)

    def test_other_peoples_profiles_give_what_pillow_and_imagemagick_give(self):
        for profile in "AdobeRGB1998", "ProPhotoRGB", "ECI-RGBv2", "Rec709", "SwappedRedAndGreen", "AppleRGB":
            with self.subTest(profile):
                path = COLORD / f"{profile}.icc"
                ours = self.applied(self.save("a.png", path.read_bytes()))
                theirs = ImageCms.profileToProfile(Image.fromarray(PIXELS.astype(np.uint8)), str(path),
                                                   ImageCms.createProfile("sRGB"))
                self.assert_close(ours, np.asarray(theirs), 1)
                subprocess.run(["convert", "a.png", "-profile", COLORD / "sRGB.icc", "PNG24:theirs.png"],
                               cwd=self.dir, check=True)
                self.assert_close(to_linear(ours), to_linear(self.read_image("theirs.png", "RGB")), 0.01)

    def test_a_cameras_adobe_rgb_is_known_by_its_exif(self):
        def jpeg(color_space):
            """IFD 0 leads to the EXIF directory, and that to the one with the index."""
            tiff = (b"II*\0" + struct.pack("<IHHHIII", 8, 1, 0x8769, 4, 1, 26, 0)
                    + struct.pack("<HHHIIHHIII", 2, 0xA001, 3, 1, color_space, 0xA005, 4, 1, 56, 0)
                    + struct.pack("<HHHI4sI", 1, 1, 2, 4, b"R03", 0))
            return self.save("a.jpg", None, np.tile(ADOBE_GREEN, (8, 8, 1)), exif=b"Exif\0\0" + tiff, quality=100)

        self.assertEqual(self.name_of(jpeg(0xFFFF)), "Adobe RGB (1998)")
        self.assert_close(self.applied("a.jpg"), TRUE_GREEN, 2)
        self.assertIsNone(self.name_of(jpeg(1)))

    def test_a_png_may_state_its_primaries(self):
        def chromaticities(space):
            return struct.pack(">8I", *(round(1e5 * value) for xy in (space[3], *space[:3]) for value in xy))

        odd = (0.7, 0.3), (0.2, 0.7), (0.14, 0.05), colors.D65
        gamma = ("gAMA", struct.pack(">I", 45455))
        for chunks, expected in [
                ([("cICP", bytes([12, 13, 0, 1]))], in_srgb(PIXELS, DISPLAY_P3)),
                ([("cHRM", chromaticities(ADOBE_RGB)), gamma], in_srgb(PIXELS, ADOBE_RGB, 2.2)),
                ([("cHRM", chromaticities(odd))], in_srgb(PIXELS, odd)),
                ([("cHRM", chromaticities(colors.SRGB)), gamma], PIXELS),  # as ImageMagick marks every file
                ([("cHRM", chromaticities(odd)), ("sRGB", b"\0")], PIXELS)]:
            self.save("a.png", None)
            for kind, body in chunks:
                colors.add_png_chunk(self.dir / "a.png", kind, body)
            self.assert_close(self.applied("a.png"), expected, 1)
            self.mipwalk("convert", "a.png", "copy.png")
            self.assert_close(self.read_image("copy.png", "RGB"), PIXELS)
            self.assert_close(self.applied("copy.png"), expected, 1)

    def test_srgb_profiles_change_nothing_and_say_nothing(self):
        built_in = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        for profile in built_in, (COLORD / "sRGB.icc").read_bytes(), colors.icc_profile("mine", colors.SRGB):
            self.assertEqual(self.mipwalk("convert", self.save("a.png", profile), "a.dds").stderr, "")
            self.assert_close(self.pixels("a.dds"), PIXELS)

    def test_sixteen_bits_keep_their_precision_and_alpha_stays(self):
        deep = np.random.default_rng(0).integers(0, 65536, (4, 4, 4))
        rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in deep)
        (self.dir / "a.png").write_bytes(f.png(4, 4, rows, depth=16))
        colors.add_png_chunk(self.dir / "a.png", "iCCP", b"p\0\0" + zlib.compress(P3_PROFILE))
        self.mipwalk("convert", "a.png", "b.png", "--profile", "apply")
        raw = subprocess.run(["convert", "b.png", "-endian", "LSB", "rgba:-"], cwd=self.dir, capture_output=True,
                             check=True).stdout
        ours = np.frombuffer(raw, "<u2").reshape(4, 4, 4)
        self.assert_close(to_linear(ours[..., :3] / 257), to_linear(in_srgb(deep[..., :3] / 257, DISPLAY_P3)), 2e-4)
        self.assert_close(ours[..., 3], deep[..., 3])

    def test_floats_are_linear_already(self):
        light = np.array([[[0.5, 0.3, 0.2, 1], [0.1, 0.2, 0.4, 1]]], "<f4")
        (self.dir / "a.ktx2").write_bytes(f.ktx2(2, 1, [light.tobytes()], vulkan=109))
        self.assert_close(self.applied(self.state_primaries("a.ktx2", KTX2_P3)),
                          to_srgb(colors.linear_in_srgb(light[..., :3], DISPLAY_P3)), 1)

    def test_a_broken_profile_gives_a_warning_and_the_plain_numbers(self):
        no_curve = P3_PROFILE.replace(b"gTRC", b"xxxx")
        for profile in b"nonsense" * 40, P3_PROFILE[:-40], P3_PROFILE[:100], no_curve:
            for name in "a.png", "a.jpg", "a.tif", "a.webp":
                plain = self.pixels(self.save(name, None))
                result = self.mipwalk("convert", self.save(name, profile), "b.png", "--profile", "apply")
                self.assertRegex(result.stderr, f"warning: {name}: its colour profile is broken")
                self.assert_close(self.read_image("b.png", "RGB"), plain)
                self.assertIsNone(self.name_of(name))

    def test_a_profile_whose_container_is_damaged_is_broken_too(self):
        colors.add_png_chunk(self.dir / self.save("a.png", None), "iCCP", b"p\0\0" + zlib.compress(P3_PROFILE)[:-9])
        jpeg = (self.dir / self.save("a.jpg")).read_bytes()
        (self.dir / "a.jpg").write_bytes(jpeg.replace(b"ICC_PROFILE\0\1\1", b"ICC_PROFILE\0\1\2"))
        for name in "a.png", "a.jpg":
            self.assertIn("profile is broken", self.mipwalk("convert", name, "b.png").stderr)

    def test_a_profile_that_is_not_for_rgb_is_named_and_not_applied(self):
        self.save("a.tif", P3_PROFILE.replace(b"mntrRGB ", b"prtrCMYK"))
        self.assertEqual(self.name_of("a.tif"), "Display P3")
        self.assertIn("CMYK", self.mipwalk("convert", "a.tif", "b.png").stderr)
        self.assert_close(self.read_image("b.png", "RGB"), PIXELS)

    def test_its_name_stays_text(self):
        name = 'É "%s" \x1b[0m'
        self.save("a.png", colors.icc_profile(name, DISPLAY_P3))
        self.assertEqual(self.name_of("a.png"), name)
        self.assertIn('É "%s" \\x1b[0m', self.mipwalk("info", "a.png").stdout)
        self.assertNotIn("\x1b", self.mipwalk("convert", "a.png", "a.dds").stderr)


class Writing(ProfileTest):
    def test_a_png_gets_the_same_numbers_and_the_same_profile(self):
        for name in self.save("a.png"), self.save("a.webp", lossless=True):
            self.assertEqual(self.mipwalk("convert", name, "b.png").stderr, "")
            with Image.open(self.dir / "b.png") as image:
                self.assertEqual(image.info["icc_profile"], P3_PROFILE)
            self.assert_close(self.read_image("b.png", "RGB"), PIXELS)

    def test_other_outputs_get_srgb_and_a_warning(self):
        for output in "b.dds", "b.ktx2":
            self.assertRegex(self.mipwalk("convert", self.save("a.png"), output).stderr, "from Display P3 to sRGB")
            self.assert_close(self.pixels(output), in_srgb(PIXELS, DISPLAY_P3), 1)
        self.assertEqual(self.primaries_of("b.ktx2"), KTX2_BT709)

    def test_asked_to_apply_or_ignore_it_writes_no_profile_and_no_warning(self):
        for choice, expected in ("apply", in_srgb(PIXELS, DISPLAY_P3)), ("ignore", PIXELS):
            for output in "b.png", "b.dds":
                self.assertEqual(self.mipwalk("convert", self.save("a.png"), output, "--profile", choice).stderr, "")
                self.assertIsNone(self.name_of(output))
                self.assert_close(self.pixels(output), expected, choice == "apply")
        self.assertIn("lost its colour profile", self.mipwalk("convert", "a.png", "a.png", "--profile", "ignore").stderr)

    def test_data_and_normals_keep_their_numbers(self):
        for usage in "data", "normal":
            for output in "b.png", "b.dds":
                self.mipwalk("convert", self.save("a.png"), output, "--usage", usage, "--profile", "apply")
                self.assert_close(self.applied(output), PIXELS)
        for name in self.save("a.png"), self.save("plain.png", None):
            self.assertEqual(self.mipwalk("convert", name, name + ".dds", "--format", "bc5").stderr, "")
        self.assertEqual((self.dir / "a.png.dds").read_bytes(), (self.dir / "plain.png.dds").read_bytes())

    def test_ktx2_keeps_its_primaries_and_its_blocks(self):
        self.mipwalk("convert", self.save("a.png", None), "a.ktx2", "--format", "bc1")
        for number in KTX2_ACES_AP1, KTX2_P3:
            self.assertEqual(self.mipwalk("convert", self.state_primaries("a.ktx2", number), "b.ktx2").stderr, "")
            self.assertEqual((self.dir / "b.ktx2").read_bytes(), (self.dir / "a.ktx2").read_bytes())

    def test_ktx2s_primaries_reach_other_programs_through_a_png(self):
        self.mipwalk("convert", self.save("a.png", None), "a.ktx2")
        self.mipwalk("convert", self.state_primaries("a.ktx2", KTX2_P3), "b.png")
        image = Image.open(self.dir / "b.png")
        theirs = ImageCms.profileToProfile(image, io.BytesIO(image.info["icc_profile"]), ImageCms.createProfile("sRGB"))
        self.assert_close(np.asarray(theirs)[..., :3], in_srgb(PIXELS, DISPLAY_P3), 1.5)
        self.mipwalk("convert", "b.png", "c.ktx2")
        self.assertEqual(self.primaries_of("c.ktx2"), KTX2_P3)

    def test_blocks_are_encoded_again_for_an_output_with_no_primaries(self):
        flat = np.tile((99, 203, 66), (8, 8, 1))
        self.mipwalk("convert", self.save("a.png", None, flat), "a.ktx2", "--format", "bc1")
        self.assertIn("to sRGB", self.mipwalk("convert", self.state_primaries("a.ktx2", KTX2_P3), "b.dds").stderr)
        for level in 0, 2:
            self.assert_close(self.pixels("b.dds", "--level", level), in_srgb(flat[0, 0], DISPLAY_P3), 4)
