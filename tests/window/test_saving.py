"""Saving strokes when the splat maps' files have changed, or cannot be written."""

import os

import numpy as np

from support.file_system import file_system
from support.painting import BLUE, GREEN, HERE, RED, SIZE, THERE, WHITE, PaintingTest, texel
from support.terrain import obey_permissions


class Saving(PaintingTest):
    def edit_outside(self, side=64):
        """Another program paints blue THERE."""
        pixels = np.full((64, 64, 4), (255, 0, 0, 0))
        row, column = texel(*THERE)
        pixels[row - 2:row + 3, column - 2:column + 3] = (0, 0, 255, 0)
        self.write_image("edited.png", pixels.repeat(side // 64, 0).repeat(side // 64, 1))
        (self.dir / "edited.png").rename(self.dir / "splat0.png")
        return self.maps()

    def paint_against_an_outside_edit(self):
        self.begin()
        self.dab(HERE, GREEN)
        theirs = self.edit_outside()
        self.key("p", "ctrl+s")  # with painting off, a click that comes late paints nothing
        self.asks()
        return theirs

    def test_an_outside_edit_is_overwritten_only_when_the_user_says_so(self):
        theirs = self.paint_against_an_outside_edit()
        self.key("ctrl+s", "y", "Return", "Escape")
        self.asks_nothing()
        self.assertEqual(self.maps(), theirs)
        self.key("ctrl+s", "o")
        self.quit()
        self.assertEqual([self.weights(HERE), self.weights(THERE)], [list(GREEN), list(RED)])

    def test_keeping_both_saves_a_copy_and_shows_the_other_version_as_a_step_of_undo(self):
        (self.dir / "splat0-copy1.png").write_text("an earlier copy")
        theirs = self.paint_against_an_outside_edit()
        self.key("k")
        self.shows(THERE, BLUE)
        self.shows(HERE, RED)
        self.key("ctrl+z")
        self.shows(HERE, GREEN)
        self.key("ctrl+y")
        self.quit()
        self.assertEqual(self.maps().keys() - theirs.keys(), {"splat0-copy2.png", "splat1-copy2.png"})
        self.assertLessEqual(theirs.items(), self.maps().items())
        self.assertEqual(self.weights(HERE, "splat0-copy2.png"), list(GREEN))
        self.assertIn("splat0-copy2.png", self.errors())

    def test_an_answer_can_be_clicked(self):
        theirs = self.paint_against_an_outside_edit()
        discard = (320, 282)
        self.wait_for(lambda: self.screen()[400, 500, 0] > 200 or self.click(*discard), "the click counted")
        self.shows(THERE, BLUE)
        self.assertEqual(self.maps(), theirs)

    def test_a_resized_map_is_not_overwritten(self):
        self.begin()
        self.dab(HERE, GREEN)
        theirs = self.edit_outside(side=128)
        self.asks()
        self.key("y", "k")
        self.shows(THERE, BLUE)
        self.quit()
        self.assertLessEqual(theirs.items(), self.maps().items())
        self.assertEqual(self.weights(HERE, "splat0-copy1.png"), list(GREEN))

    def test_a_second_windows_strokes_are_not_overwritten(self):
        self.begin()
        self.dab(HERE, GREEN)
        first = self.process, self.window
        self.begin()
        self.dab(THERE, GREEN)
        self.save()
        self.quit()
        self.process, self.window = first
        self.xdotool("windowfocus", "--sync", self.window)
        self.key("Escape", "y", "k")
        self.ended()
        self.assertEqual([self.weights(HERE), self.weights(THERE)], [list(RED), list(GREEN)])
        self.assertEqual(self.weights(HERE, "splat0-copy1.png"), list(GREEN))

    def test_undo_does_not_hide_an_outside_edit(self):
        self.begin()
        self.dab(HERE, GREEN)
        self.edit_outside()
        self.plain("layer1.png", WHITE)  # shows when the reload has happened
        self.shows(HERE, WHITE)
        self.key("ctrl+z", "Escape", "k")
        self.ended()
        self.assertEqual([self.weights(THERE), self.weights(THERE, "splat0-copy1.png")], [list(BLUE), list(RED)])

    def test_the_same_pixels_in_a_new_file_or_no_file_are_nothing_to_ask_about(self):
        self.begin()
        self.dab(HERE, GREEN)
        self.write_map()
        self.save()
        (self.dir / "splat1.png").unlink()
        self.key("ctrl+s")
        self.wait_for((self.dir / "splat1.png").exists, "the save")
        self.quit()

    def test_one_file_under_two_names_is_drawn_but_not_painted(self):
        (self.dir / "soft.png").symlink_to("splat0.png")
        for name in "splat0.png", "./splat0.png", "soft.png", "hard.png":
            self.write_map(splat=["splat0.png", name])
            if name == "hard.png":
                os.link(self.dir / "splat0.png", self.dir / name)
            self.begin()
            self.wait_for(lambda: "the same file" in self.errors(), "the complaint")
            self.click(400, 200)
            self.assertGreater(self.quit()["frames"], 0)

    def test_if_the_second_map_cannot_be_replaced_the_first_is_not(self):
        before = self.maps()
        self.begin(env=file_system(busy="splat1.png"))
        self.dab(HERE, GREEN)
        self.key("ctrl+s")
        self.wait_for(lambda: "not saved" in self.errors(), "the complaint")
        self.assertEqual(self.maps(), before)
        self.key("1")
        self.quit()
        self.assertEqual(self.weights(HERE, "splat0-copy1.png"), list(GREEN))

    def test_a_read_only_project_says_so_at_once_and_is_saved_elsewhere(self):
        (self.dir / ".errors").touch()
        self.dir.chmod(0o555)
        self.addCleanup(self.dir.chmod, 0o755)
        self.begin(preexec_fn=obey_permissions)
        self.wait_for(lambda: "splat0.png: cannot write" in self.errors(), "the complaint")
        self.dab(HERE, GREEN)
        self.wait_for(self.recovery_copies, "the recovery copy")
        self.key("Escape", "y", "1")
        self.ended()
        self.assertEqual(self.weights(HERE, self.home / "splat0-copy1.png"), list(GREEN))
        self.assertIn(str(self.home / "splat0-copy1.png"), self.errors())
        self.assertEqual(self.recovery_copies(), [])

    def test_strokes_on_an_example_are_saved_as_a_copy(self):
        self.open("--example", "terrain", size=SIZE)
        self.key("p", "4")
        self.click(400, 300)
        self.key("Escape", "1")
        self.ended()
        self.assertEqual(len(list(self.dir.glob("*-copy1.png"))), 2)

    def test_a_screenshot_is_saved_on_a_mount_without_rename_flags_or_links(self):
        self.open("map.json", size=SIZE, env=file_system(no_rename_flags=1, no_links=1))
        self.key("F12")
        self.quit()
        self.assert_close(self.read_image("mipwalk-001.png", "RGB")[240, 320], RED)
