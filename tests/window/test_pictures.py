"""What the window does with a newcomer's pictures, and what it tells them."""

import os

import numpy as np
from PIL import Image

from support import desktop
from support.drawing import BACKGROUND, BLUE, GREEN, RED
from support.window import WindowTest

MIDDLE = 240, 180
MOVING_ROW, FILTER_ROW = 322, 287  # inside the top edges of the two hints


class PicturesTest(WindowTest):
    def shows_hint(self, row):
        return np.abs(self.screen()[row, 200:280] - [22, 24, 30]).max() <= 9

    def count(self, color, tolerance=4):
        return (np.abs(self.screen() - color).max(axis=2) <= tolerance).sum()

    def test_the_first_seconds_say_how_to_move(self):
        self.open({"objects": []})
        self.wait_for(lambda: self.shows_hint(MOVING_ROW), "the hint showed")
        self.assertTrue((self.screenshot() == BACKGROUND).all())
        self.wait_for(lambda: (self.screen()[300:] == BACKGROUND).all(), "the hint faded")
        self.quit()

    def test_magnified_pixel_art_gets_a_hint_until_a_filter_is_chosen(self):
        self.open(self.write_image("sprite.png", np.full((16, 16, 3), RED)), "--shape", "quad")
        self.wait_for(lambda: self.shows_hint(FILTER_ROW), "the hint showed")
        self.key("t")
        self.wait_for(lambda: not self.shows_hint(FILTER_ROW), "the hint went")
        self.quit()

    def test_a_larger_picture_gets_it_only_from_close_up(self):
        self.open(self.write_image("icon.png", np.full((200, 200, 3), RED)), "--shape", "quad")
        self.wait_for(lambda: self.shows_hint(MOVING_ROW))
        self.assertFalse(self.shows_hint(FILTER_ROW))
        self.wait_for_color(240, MOVING_ROW, RED, tolerance=0)
        self.move(*MIDDLE)
        self.xdotool("click", "--repeat", 10, "--delay", 8, 4)
        self.wait_for(lambda: self.shows_hint(MOVING_ROW), "the hint took the place of the first")
        self.quit()

    def test_animations_play_on_still_objects_and_in_flat_views(self):
        frames = [Image.new("RGB", (8, 8), color) for color in (RED, GREEN, BLUE)]
        for name, options in ("a.gif", ["--shape", "quad"]), ("a.webp", ["--view", "tiled"]):
            frames[0].save(self.dir / name, save_all=True, append_images=frames[1:], duration=300, lossless=True)
            self.open(name, *options)
            for color in GREEN, BLUE, RED, GREEN:
                self.wait_for_color(*MIDDLE, color)
            self.key("space", "ctrl+c")
            words = self.wait_for(self.clipboard).split()
            paused_at = float(words[words.index("--time") + 1])
            self.wait_for_color(*MIDDLE, (RED, GREEN, BLUE)[int(paused_at / 0.3) % 3])
            self.quit()

    def test_a_dropped_picture_does_not_inherit_the_usage(self):
        self.open(self.plain("normals.png", (128, 128, 255)), "--usage", "normal")
        self.wait_for_color(*MIDDLE, (188, 188, 255))
        desktop.drop(self.display, self.window, self.dir / self.plain("photo.png", (200, 100, 50)))
        self.wait_for_color(*MIDDLE, (200, 100, 50))
        self.quit()

    def test_the_panel_steps_from_the_wrap_that_is_in_use(self):
        self.open(self.plain("a.png", RED))
        for expected in "border", "mirror-once", "repeat":
            self.key("r", "ctrl+c")
            self.wait_for(lambda expected=expected: f"--wrap {expected}" in self.clipboard())
        self.quit()

    def folder_of(self, name, count):
        (self.dir / "many").mkdir()
        for i in range(count):
            os.link(self.dir / name, self.dir / "many" / f"{i}{name}")
        return "many"

    def test_pictures_show_as_they_come_and_a_bad_one_still_counts(self):
        grain = np.random.default_rng(0).integers(0, 8, (2048, 2048, 1))
        folder = self.folder_of(self.write_image("a.png", grain + (240, 0, 0)), 128)
        (self.dir / "many" / "0bad.png").write_text("not an image")
        self.start(folder, "--max-memory", 256)
        self.wait_for(lambda: self.count((243, 3, 3)) > 100 and self.count((52, 54, 60), 0) > 1000,
                      "some had come and some had not")
        self.wait_for(lambda: self.title().startswith("128 images"))
        self.assertEqual((self.screenshot() == (52, 54, 60)).all(axis=2).sum(), 0)
        self.assertEqual(self.quit(status=2)["objects"], 128)

    def test_drafts_of_photographs_give_way_to_all_that_fits(self):
        """Black and white lines average to 188 in light, and to 128 in a JPEG's own reduction."""
        lines = np.zeros((2048, 2048), np.uint8)
        lines[::2] = 255
        Image.fromarray(lines).save(self.dir / "a.jpg", quality=100)
        self.open(self.folder_of("a.jpg", 17), "--shape", "quad")
        self.wait_for(lambda: self.count((188, 188, 188)) > 20000, "the drafts were replaced")
        self.quit()
        self.assertEqual(self.errors(), "")
