"""Image files reach the frame as they are meant."""

import numpy as np
from PIL import Image

from support import formats
from support.drawing import BLUE, CORNERS, GREEN, RED, DrawingTest, enlarge, random_pixels
from support.program import to_linear, to_srgb


class Unchanged(DrawingTest):
    def test_an_unlit_image_of_odd_width_reaches_the_frame_unchanged(self):
        for width in 500, 501:
            colors = random_pixels(7, width, 3)
            files = {"rgb.png": colors, "rgb.bmp": colors, "grey.png": colors[..., 0], "grey.bmp": colors[..., 0]}
            materials = [{"texture": self.write_image(name, pixels), "filter": "nearest"}
                         for name, pixels in files.items()]
            for picture, (name, pixels) in zip(self.swatches(materials, size=(width, 7)), files.items()):
                with self.subTest(width=width, file=name):
                    self.assert_close(picture, np.atleast_3d(pixels))

    def test_the_default_filter_changes_nothing_at_a_texel_a_pixel(self):
        pixels = random_pixels(17, 33, 3)
        picture, = self.swatches([{"texture": self.write_image("odd.png", pixels)}], size=(33, 17))
        self.assert_close(picture, pixels, 1)

    def test_grey_with_alpha_keeps_its_alpha(self):
        picture, = self.swatches([{"texture": self.flat_image(200, 102)}], background="#0000ff")
        self.assert_close(picture, to_srgb(0.4 * to_linear(200) + 0.6 * to_linear(BLUE)), 1)

    def test_dds_and_ktx_lie_the_same_way_up_as_png(self):
        rgba = np.dstack([CORNERS, np.full((2, 2), 255)]).astype(np.uint8).tobytes()
        # BC1 blocks of one RGB565 colour each.
        blocks = b"".join(color.to_bytes(2, "little") * 2 + bytes(4) for color in (0xF800, 0x07E0, 0x001F, 0xFFE0))
        files = [self.write_image("a.png", CORNERS), self.write_bytes("a.dds", formats.dds(2, 2, rgba)),
                 self.write_bytes("bc1.dds", formats.dds(8, 8, blocks, fourcc=b"DXT1")),
                 self.write_bytes("a.ktx2", formats.ktx2(2, 2, [rgba]))]
        for picture in self.swatches([{"texture": file, "filter": "nearest"} for file in files]):
            self.assert_close(picture, enlarge(CORNERS, 8))

    def test_all_eight_exif_orientations_stand_upright(self):
        upright = enlarge(CORNERS, 8).astype(np.uint8)
        stored = [upright, upright[:, ::-1], upright[::-1, ::-1], upright[::-1], upright.swapaxes(0, 1),
                  np.rot90(upright), upright[::-1, ::-1].swapaxes(0, 1), np.rot90(upright, -1)]
        for orientation, pixels in enumerate(stored, 1):
            exif = Image.Exif()
            exif[0x112] = orientation
            Image.fromarray(pixels).save(self.dir / f"{orientation}.jpg", exif=exif, quality=100, subsampling=0)
        for picture in self.swatches([{"texture": f"{i}.jpg", "filter": "nearest"} for i in range(1, 9)]):
            self.assert_close(picture, upright, 3)


class CutOuts(DrawingTest):
    def test_colour_under_alpha_0_never_shows(self):
        # Green on hidden red, over blue: magnified, and in the mips.
        pixels = np.where(random_pixels(8, 8, 1) < 128, (*GREEN, 255), (*RED, 0))
        material = {"texture": self.write_image("holes.png", pixels)}
        cases = [{**material, "tiling": tiling, "blend": blend} for tiling in (1, 12) for blend in ("alpha", "cutout")]
        for picture in self.swatches(cases, size=(32, 32), background="#0000ff"):
            self.assert_close(picture[..., 0], 0)
            self.assert_close(to_linear(picture).sum(2), 1, 0.02)  # no dark rim either
        for picture in self.swatches(cases, "--pad-edges", "off", size=(32, 32), background="#0000ff"):
            self.assertGreater(picture[..., 0].max(), 100)

    def test_keep_coverage_holds_the_share_that_passes_at_each_level(self):
        alpha = random_pixels(256, 256) ** 2 // 255
        share = (alpha >= 128).mean()
        material = {"texture": self.write_image("leaves.png", np.dstack([np.full_like(alpha, 255), alpha])),
                    "blend": "cutout", "filter": "nearest-mipmap"}
        for side in 128, 64, 32:
            with self.subTest(side=side):
                plain, kept = self.swatches([material, {**material, "keep_coverage": 0.5}], size=(side, side))
                self.assertLess((plain == 255).mean(), share * 0.6)
                self.assertAlmostEqual((kept == 255).mean(), share, delta=0.02)
