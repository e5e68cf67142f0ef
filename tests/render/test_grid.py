"""--view grid with no window: what each tile shows."""

import numpy as np

from support import formats
from support.checking import BLOBS, cutout
from support.drawing import BLUE, GREEN, RED, YELLOW
from support.models import ModelTest

SIZE = 596, 200  # four tiles
WELL, BROKEN, BADGE = (22, 24, 30), (128, 28, 34), (204, 52, 58)


class GridTest(ModelTest):
    def setUp(self):
        super().setUp()
        (self.dir / "art").mkdir()

    def tiles(self, *arguments, status=0):
        """Each thumbnail's 128 x 128 pixels, and each name."""
        self.result = self.mipwalk(*arguments, "--view", "grid", "--resolution", f"{SIZE[0]}x{SIZE[1]}", "--output", "grid.png",
                                   status=status)
        frame = self.read_image("grid.png", "RGB")
        lefts = range(18, SIZE[0] - 128, 144)
        return [frame[16:144, x:x + 128] for x in lefts], [frame[150:166, x:x + 128] for x in lefts]

    def test_thumbnails_keep_their_order_their_shape_and_their_light(self):
        self.write_image("art/10.png", np.full((256, 512, 3), BLUE))
        self.write_image("art/2.png", np.indices((512, 512)).sum(0) % 2 * 255)
        self.write_image("art/1.png", [[RED, GREEN]])
        (first, second, third, _), _ = self.tiles("art")
        self.assert_close(first[64, [63, 64]], [RED, GREEN], 1)
        self.assert_close(second[32:], 188, 2)
        self.assert_close(third[[30, 34, 94, 98], 10], [WELL, BLUE, BLUE, WELL], 1)

    def test_a_thumbnail_comes_from_the_smallest_level_that_will_do(self):
        levels = zip((512, 256, 128, 64), (RED, RED, GREEN, BLUE))
        self.write_bytes("art/a.dds", formats.dds(512, 512, b"".join(bytes([*c, 255]) * s * s for s, c in levels), levels=4))
        self.assert_close(self.tiles("art")[0][0][64], GREEN, 1)

    def test_a_broken_file_is_marked_and_a_finding_has_a_badge(self):
        self.write_bytes("art/a.png", b"no image")
        self.write_image("art/b.png", cutout(BLOBS, hidden=(255, 0, 255)))
        self.write_image("art/c.png", cutout(BLOBS))
        (broken, faulty, sound, _), _ = self.tiles("art", status=2)
        self.assertIn("art/a.png", self.result.stderr)
        self.assert_close([broken[10, 10], faulty[13, 109]], [BROKEN, BADGE], 2)
        self.assertGreater(np.abs(sound[13, 109] - BADGE).max(), 30)

    def test_models_and_sets_have_tiles_and_a_model_lists_its_own_textures(self):
        model = self.gltf("art/model.glb")
        self.write_image("art/moss_color.png", np.full((8, 8, 3), GREEN))
        self.write_image("art/moss_roughness.png", np.full((8, 8), 99))
        (square, ball, color, roughness), _ = self.tiles("art")
        for (y, x), corner in ((35, 45), RED), ((45, 85), GREEN), ((85, 45), BLUE), ((95, 85), YELLOW):
            self.assertEqual((square[y, x] > 100).tolist(), [channel > 0 for channel in corner])
        self.assertEqual((ball[64, 64] > 100).tolist(), [False, True, False])
        self.assert_close([ball[125, 2], color[64, 64], roughness[64, 64]], [WELL, GREEN, (99, 99, 99)], 1)
        self.assert_close(self.tiles(model)[0][0][[32, 96], [32, 96]], [RED, YELLOW], 1)

    def test_names_in_other_scripts_have_their_own_glyphs(self):
        """Missing glyphs would all be the same box."""
        for name in "砖墙", "木の", "잔디", "ёж":
            self.write_image(f"art/{name}.png", [[RED]])
        _, names = self.tiles("art")
        self.assertEqual(len({name.tobytes() for name in names}), 4)

    def test_it_replaces_no_input_and_says_what_did_not_fit(self):
        for i in range(9):
            self.write_image(f"art/{i}.png", [[RED]])
        self.refused("art", "--view", "grid", "--output", "art/8.png", saying=["art/8.png"])
        self.refused("art", "--view", "grid", "--explain", "1,1", saying=["--explain"])
        self.tiles("art")
        self.assertIn("of 9 thumbnails", self.result.stderr)
