"""Unsaved strokes outlive a window that is ended from outside."""

import shutil
import signal
import subprocess

import numpy as np

from support import desktop
from support.painting import BLUE, GREEN, HERE, RED, SIZE, THERE, PaintingTest, pixel
from support.terrain import obey_permissions


class Recovery(PaintingTest):
    def recorded(self):
        return sum(path.stat().st_size for path in self.recovery_copies())

    def recorded_dab(self, place):
        before = self.recorded()
        self.dab(place, GREEN)
        self.wait_for(lambda: self.recorded() > before, "the recovery copy")

    def end(self, number=signal.SIGKILL):
        self.process.send_signal(number)
        self.assertEqual(self.process.wait(), -number)

    def crash_after_painting(self, *places):
        self.begin()
        for place in places:
            self.recorded_dab(place)
        self.end()

    def reopen(self, *args):
        self.open(*args or ["map.json"], size=SIZE)
        self.wait_for(lambda: 100 < self.screen()[400, 500, 0] < 200, "the offer")

    def test_strokes_come_back_after_any_signal_until_they_are_saved(self):
        before = self.maps()
        self.begin()
        self.recorded_dab(HERE)
        self.recorded_dab(THERE)
        for number in signal.SIGTERM, signal.SIGHUP, signal.SIGKILL:
            self.end(number)
            self.reopen(self.dir / "map.json")
            self.key("y")
            self.shows(HERE, GREEN)
        self.assertEqual(self.maps(), before)
        self.key("ctrl+z")
        self.shows(HERE, RED)
        self.key("ctrl+y")
        self.save()
        self.wait_for(lambda: not any((self.home / "state").glob("mipwalk/recovery/*")), "the copy went")
        self.assertEqual([self.weights(HERE), self.weights(THERE)], [list(GREEN)] * 2)

    def test_a_stroke_that_is_under_way_survives_the_loss_of_the_display(self):
        self.begin()
        self.move(*pixel(*HERE))
        self.xdotool("mousedown", 1)
        first = self.wait_for(self.recorded, "the recovery copy")
        self.move(*pixel(*THERE))
        self.wait_for(lambda: self.recorded() > first, "the rest of the stroke")
        self.xdotool("windowkill", self.window, "mouseup", 1)
        self.assertNotEqual(self.process.wait(), 0)
        self.reopen()
        self.key("Return")
        self.shows(HERE, GREEN)
        self.shows(THERE, GREEN)

    def test_only_a_discard_removes_the_copy(self):
        self.crash_after_painting(HERE)
        (copy,) = self.recovery_copies()
        before = copy.read_bytes()
        self.reopen()
        desktop.click_close_button(self.display, self.window)
        self.ended()
        self.reopen()
        self.key("Escape")
        self.shows(HERE, RED)
        self.key("p")
        self.click(*pixel(*THERE))
        self.key("Escape", "n")
        self.ended()
        self.assertEqual([path.read_bytes() for path in self.recovery_copies()], [before])
        self.reopen()
        self.key("n")
        self.quit()
        self.assertEqual(self.recovery_copies(), [])

    def test_undoing_every_stroke_removes_the_copy(self):
        self.begin()
        self.recorded_dab(HERE)
        self.key("ctrl+z")
        self.wait_for(lambda: not self.recovery_copies(), "the copy went")

    def test_a_live_windows_copy_is_not_offered_and_each_dead_ones_is(self):
        self.begin()
        self.recorded_dab(HERE)
        first = self.process
        self.crash_after_painting(THERE)
        self.process = first
        self.end()
        self.reopen()
        self.key("Escape", "y")
        self.shows(HERE, GREEN)
        self.shows(THERE, RED)
        self.key("Escape", "n")
        self.ended()
        self.reopen()
        self.key("y")
        self.shows(THERE, GREEN)

    def test_restoring_over_a_changed_map_does_not_overwrite_it_unasked(self):
        self.crash_after_painting(HERE)
        self.write_image("splat0.png", np.full((64, 64, 4), (255, 0, 1, 0)))
        theirs = self.maps()
        self.reopen()
        self.key("y")
        self.shows(HERE, GREEN)
        self.key("ctrl+s")
        self.asks()
        self.assertEqual(self.maps(), theirs)

    def test_strokes_for_a_map_that_was_resized_since_are_saved_as_a_copy(self):
        self.crash_after_painting(HERE)
        self.write_image("splat0.png", np.full((32, 32, 4), (255, 0, 0, 0)))
        self.reopen()
        self.key("y", "k")
        self.quit()
        self.assertEqual(self.weights(HERE, "splat0-copy1.png"), list(GREEN))
        self.assertEqual(self.recovery_copies(), [])

    def test_a_reload_during_the_offer_keeps_it(self):
        self.crash_after_painting(HERE)
        self.reopen()
        self.write_image("splat0.png", np.full((64, 64, 4), (0, 0, 255, 0)))
        self.wait_for(lambda: self.screen()[400, 500, 2] > 100, "the reload")
        self.key("k")
        self.shows(HERE, BLUE)
        self.quit()
        self.assertEqual(self.weights(HERE, "splat0-copy1.png"), list(GREEN))

    def test_a_half_written_copy_gives_the_strokes_before_the_cut(self):
        self.crash_after_painting(HERE, THERE)
        (copy,) = self.recovery_copies()
        copy.write_bytes(copy.read_bytes()[:-9])
        self.reopen()
        self.key("y")
        self.shows(HERE, GREEN)
        self.shows(THERE, RED)

    def test_an_unreadable_copy_is_named_and_stays_until_it_is_discarded(self):
        self.crash_after_painting(HERE)
        (copy,) = self.recovery_copies()
        copy.write_bytes(copy.read_bytes()[:20])
        for answer in "Escape", "n":
            self.reopen()
            self.key("y", answer)
            self.quit()
            self.assertIn(f"{copy}: it is damaged", self.errors())
            self.assertEqual(copy.exists(), answer == "Escape")

    def test_a_copy_of_what_is_saved_already_goes_without_a_question(self):
        self.begin()
        self.recorded_dab(HERE)
        (copy,) = self.recovery_copies()
        shutil.copytree(copy.parent, self.home / "kept")
        self.save()
        self.quit()
        (self.home / "kept").rename(copy.parent)
        self.open("map.json", size=SIZE)
        self.quit()
        self.assertFalse(copy.parent.exists())

    def test_output_and_bake_neither_use_nor_touch_the_copy(self):
        def results():
            state = {"XDG_STATE_HOME": str(self.home / "state")}
            for command in ["map.json", "--resolution", "64x64", "--output"], ["bake", "--size", 64, "map.json"]:
                self.assertEqual(self.mipwalk(*command, "out.png", env=state, stdin=subprocess.DEVNULL).stderr, "")
                yield (self.dir / "out.png").read_bytes()

        before = list(results())
        self.crash_after_painting(HERE)
        self.assertEqual(list(results()), before)
        self.assertEqual(len(self.recovery_copies()), 1)

    def test_without_a_state_folder_the_copy_lies_beside_the_map(self):
        (self.home / "state").write_text("a file is in the way")
        self.begin()
        self.dab(HERE, GREEN)
        self.wait_for(lambda: any(self.dir.glob(".mipwalk-recovery-*/strokes")), "the recovery copy")
        self.end()
        self.reopen()
        self.key("y", "Escape", "y")
        self.ended()
        self.assertEqual(self.weights(HERE), list(GREEN))
        self.assertEqual(list(self.dir.glob(".mipwalk-*")), [])

    def test_with_nowhere_to_write_it_warns_and_catches_up_later(self):
        (self.dir / ".errors").touch()
        for folder in self.home, self.dir:
            folder.chmod(0o555)
            self.addCleanup(folder.chmod, 0o755)
        self.begin(preexec_fn=obey_permissions)
        self.dab(HERE, GREEN)
        self.wait_for(lambda: "would not survive a crash" in self.errors(), "the warning")
        self.home.chmod(0o755)
        self.wait_for(self.recovery_copies, "the recovery copy")
