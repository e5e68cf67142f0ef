"""The window as a whole: its picture, panel, keys and what a desktop does to it."""

import os
import shlex
import unittest

import numpy as np

from support import desktop
from support.program import SANITIZED, WINDOWS, linux_only
from support.window import DOCKED, SCREEN, WORKBENCH, WindowTest

RED, GREEN, BLUE = [255, 0, 0], [0, 255, 0], [0, 0, 255]
MIDDLE = (240, 180)


class ViewerTest(WindowTest):
    def noise(self, name="noise.png"):
        return self.write_image(name, np.random.default_rng(1).integers(0, 256, (8, 8, 3)))

    def test_window_and_screenshot_show_what_output_does(self):
        arguments = (self.noise(), "--shape", "quad")
        expected = self.frame(*arguments, size=(480, 360))
        (self.dir / "mipwalk-001.png").write_text("mine")
        self.open(*arguments)
        self.assert_close(self.screenshot(), expected)
        self.assertEqual((self.dir / "mipwalk-001.png").read_text(), "mine")
        screen = self.screen()
        self.assert_close(screen[34:245], expected[34:245])
        self.assertGreater(np.abs(screen[:34] - expected[:34]).max(), 100, "no overlay")
        self.quit()

    def test_frames_ends_by_itself(self):
        result = self.mipwalk(self.noise(), "--frames", 3, "--stats", env={"DISPLAY": self.display})
        self.assertIn('"frames":3,', result.stdout)

    def test_close_button_ends_it(self):
        self.open(self.noise())
        desktop.click_close_button(self.display, self.window)
        self.assertEqual(self.ended()["objects"], 1)

    def test_panel_click_and_key_change_the_setting(self):
        arguments = (self.noise(), "--shape", "quad", "--msaa", 1)
        expected = {name: self.frame(*arguments, "--filter", name, size=DOCKED[2:])
                    for name in ("trilinear", "nearest")}

        def shows(name):
            """All of the frame, so nothing covers it."""
            self.wait_for(lambda: (self.docked_frame() == expected[name]).all(), name)

        self.open(*arguments, size=WORKBENCH)
        self.click(765, 17)  # the panel's button
        shows("trilinear")
        self.click(680, 213)  # the rows are view, shape, msaa and filter, whose list opens below it
        self.click(680, 258)
        shows("nearest")
        self.key("shift+t")
        shows("trilinear")
        self.key("t")
        shows("nearest")
        self.click(530, 213)  # the label resets its row
        shows("trilinear")
        self.key("t", "BackSpace")
        shows("trilinear")
        self.quit()

    def test_a_slider_takes_a_click_and_a_typed_number(self):
        self.open(self.noise(), size=WORKBENCH)
        self.key("F2")
        self.click(745, 238)  # the far end of the anisotropy
        self.xdotool("keydown", "ctrl")
        self.click(680, 263)
        self.xdotool("keyup", "ctrl")
        self.xdotool("type", "--", "-7.5")
        self.key("Return", "ctrl+c")
        self.assertIn("--anisotropy 16 --lod-bias -7.5", self.wait_for(self.clipboard))
        self.quit()

    def test_the_menu_does_what_a_key_does_and_escape_closes_it(self):
        self.open(self.noise(), size=WORKBENCH)
        self.click(30, 17)
        self.key("Escape")
        self.click(30, 17)
        self.click(60, 108)  # Fix and save, which has the screenshot fifth
        self.click(300, 184)
        self.wait_for((self.dir / "mipwalk-001.png").exists, "the screenshot")
        self.quit()

    def test_copied_command_line_gives_the_same_frame(self):
        self.open(self.noise("it's a $name é.png"), "--tiling", "2,3")
        self.key("space", "t", "v")
        self.drag((200, 200), (230, 220))
        self.wait_for(lambda: np.ptp(self.screenshot(), axis=2).max() == 0, "a grey channel")
        seen = self.screenshot()
        self.key("ctrl+c")
        line = self.wait_for(self.clipboard, "the copy")
        self.quit()
        words = shlex.split(line.replace("''", "'\\''") if WINDOWS else line)  # PowerShell doubles a quote
        self.assertEqual(words[:2], ["mipwalk", "it's a $name é.png"])
        self.mipwalk(*words[1:], "--output", "again.png")
        differing = np.abs(self.read_image("again.png", "RGB") - seen).max(axis=2) > 2
        self.assertLess(differing.mean(), 0.001)

    def test_arrows_step_through_the_good_files(self):
        (self.dir / "2.png").write_text("not an image")
        self.open(self.plain("1.png", RED), "2.png", self.plain("3.png", BLUE), "--shape", "quad")
        for key, name, color in (("Right", "1.png", RED), ("Right", "3.png", BLUE), ("Left", "1.png", RED)):
            self.key(key)
            self.wait_for(lambda: name in self.title(), name)
            self.wait_for_color(*MIDDLE, color)
        self.key("Left")
        self.wait_for(lambda: "2 images" in self.title())
        self.quit(status=2)
        self.assertEqual(self.errors().count("2.png"), 1)

    def test_tab_steps_through_the_examples(self):
        names = [line.split()[0] for line in self.mipwalk("--example", "list").stdout.splitlines()]
        self.open("--example", names[0], size=(160, 120))
        self.key("Tab")
        self.wait_for(lambda: self.title().startswith(names[1]))
        self.key("shift+Tab", "shift+Tab")
        self.wait_for(lambda: self.title().startswith("demo"))
        self.quit()

    def test_dropped_files_replace_the_scene_and_a_bad_one_does_not(self):
        self.open(self.plain("red.png", RED))
        desktop.drop(self.display, self.window, self.dir / self.plain("grün ist's.png", GREEN))
        self.wait_for_color(*MIDDLE, GREEN)
        (self.dir / "bad.png").write_text("not an image")
        desktop.drop(self.display, self.window, self.dir / "bad.png")
        self.wait_for(lambda: "bad.png" in self.errors())
        self.assert_close(self.screenshot()[180, 240], GREEN)
        self.wait_for(self.shows_error)
        self.click(240, 305)
        self.wait_for(lambda: not self.shows_error(), "the click dismissed the error")
        self.quit(status=2)

    def test_a_drop_ends_a_comparison_of_textures(self):
        self.open(self.plain("red.png", RED), "--compare", f"texture=red.png,{self.plain('blue.png', BLUE)}")
        desktop.drop(self.display, self.window, self.dir / self.plain("green.png", GREEN))
        self.wait_for_color(*MIDDLE, GREEN)
        self.quit()

    def test_window_answers_while_files_load(self):
        (self.dir / "many").mkdir()
        self.write_image("a.png", np.random.default_rng(1).integers(0, 256, (2048, 2048, 3)))
        for i in range(900):  # far more work than the test waits for
            os.link(self.dir / "a.png", self.dir / "many" / f"{i}.png")
        self.start("many", "--max-memory", 64)
        self.wait_for(lambda: self.screen().any(), "the window was drawn")
        self.key("h")
        self.wait_for_color(440, 180, [22, 24, 30], tolerance=4)
        self.key("Escape")  # closes the keys
        self.assertEqual(self.title(), "mipwalk")  # they have not all come
        self.quit()

    @unittest.skipIf(SANITIZED or "MIPWALK_COUNT_ALLOCATIONS" not in os.environ, "needs the allocation counter")
    def test_frames_allocate_nothing(self):
        def allocations(frames):
            result = self.mipwalk(self.noise(), "--compare", "filter=nearest,trilinear", "--view", "mip",
                                  "--resolution", "900x200", "--frames", frames,
                                  env={"DISPLAY": self.display, "LD_PRELOAD": os.environ["MIPWALK_COUNT_ALLOCATIONS"]})
            return int(result.stderr.split()[-1])

        allocations(1)  # filling the driver's shader cache allocates too
        # The slack is for glyphs, which are cached as each digit of the frame time first appears.
        self.assertLess(allocations(210) - allocations(10), 100)

    @linux_only("names")
    def test_odd_file_names_stay_text(self):
        self.open(self.plain('"%s%n%s"\x1b[0m\n.png', RED))
        self.assertTrue(self.title().startswith('"%s%n%s"\\x1b[0m\\x0a.png'), self.title())
        self.key("ctrl+c")
        self.assertEqual(shlex.split(self.wait_for(self.clipboard))[1], '"%s%n%s"\x1b[0m\n.png')
        self.move(200, 150)
        self.wait_for_color(240, 170, [22, 24, 30], tolerance=10)  # the explanation names it too
        self.quit()

    def test_a_warning_reaches_the_terminal_once(self):
        self.mipwalk("convert", self.noise(), "a.dds")
        self.open("a.dds", "--mip-filter", "kaiser", "--shape", "quad")
        self.key("r")  # another wrap loads it again
        before = self.screenshot()
        self.key("t")
        self.wait_for(lambda: (self.screenshot() != before).any())
        self.quit()
        self.assertEqual(self.errors().count("warning: a.dds"), 1, self.errors())

    def test_resizing_frames_anew_until_the_user_moves_the_camera(self):
        arguments = (self.noise(), "--shape", "quad", "--msaa", 1)
        self.open(*arguments)

        def resized(width, height):
            self.xdotool("windowsize", "--sync", self.window, width, height)
            return self.screenshot()

        self.assert_close(resized(200, 400), self.frame(*arguments, size=(200, 400)))
        self.drag((100, 200), (130, 200), button=2)
        resized(480, 360)
        self.assertLess(self.quit()["camera"]["target"][0], -0.1)

    def test_wipe_is_dragged(self):
        self.open(self.plain("red.png", RED), "--shape", "quad",
                  "--compare", f"texture=red.png,{self.plain('blue.png', BLUE)}")
        self.assert_close(self.screenshot()[120, [230, 250]], [RED, BLUE])
        self.drag((240, 150), (300, 150))
        self.assert_close(self.screenshot()[120, [290, 310]], [RED, BLUE])
        self.assertEqual(self.quit()["camera"]["position"][0], 0)

    def test_one_of_several_wipes_pushes_the_others(self):
        self.open("--shape", "floor", "--compare", "color=#ff0000,#00ff00,#0000ff")
        self.assert_close(self.screenshot()[200, [150, 170, 310, 330]], [RED, GREEN, GREEN, BLUE])
        self.drag((160, 200), (400, 200))
        self.assert_close(self.screenshot()[200, [390, 410]], [RED, BLUE])
        self.quit()

    def test_flat_view_pans_and_zooms(self):
        self.open(self.noise(), "--view", "tiled", "--filter", "nearest")
        before = self.screenshot()
        self.drag((200, 200), (230, 210))
        panned = self.screenshot()
        self.assert_close(panned[10:, 30:], before[:-10, :-30])
        self.click(240, 180, button=4)
        self.click(240, 180, button=4)
        self.assert_close(self.screenshot()[::2, ::2], panned[90:270, 120:360])
        self.quit()

    def test_resting_cursor_explains_the_pixel(self):
        self.open(self.plain("white.png", 255), "--shape", "quad")
        self.wait_for_color(180, 170, 255)
        self.move(150, 150)
        self.wait_for(lambda: self.screen()[170, 180].max() < 100, "the card")
        self.move(5, 300)
        self.wait_for_color(180, 170, 255)
        self.quit()

    def test_up_raises_the_exposure_and_backspace_resets_it(self):
        (self.dir / "a.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x7f")
        dim, bright = (self.frame("a.hdr", "--exposure", stops)[32, 32] for stops in (0, 1))
        self.assertGreater(bright[0], dim[0] + 20)
        self.open("a.hdr")
        self.key("Up", "Up", "Up", "Down")
        self.wait_for_color(*MIDDLE, bright)
        self.key("BackSpace")
        self.wait_for_color(*MIDDLE, dim)
        self.quit()

    def test_space_pauses(self):
        self.open(self.noise())
        first = self.screenshot()
        self.wait_for(lambda: (self.screenshot() != first).any(), "motion")
        self.key("space")
        self.assert_close(self.screenshot(), self.screenshot())
        self.quit()

    def test_resizing_minimising_and_full_screen(self):
        self.open(self.plain("red.png", RED), "--shape", "quad")
        self.xdotool("windowsize", "--sync", self.window, 1, 1)
        self.xdotool("windowsize", "--sync", self.window, 900, 500)
        self.wait_for_color(450, 450, RED)
        if not WINDOWS:  # Wine believes only a real window manager
            desktop.set_minimised(self.display, self.window, True)
            self.key("t", "f", "F12")
            desktop.set_minimised(self.display, self.window, False)
        self.wait_for(lambda: self.screenshot().shape == (500, 900, 3))
        self.key("F11")
        self.wait_for(lambda: self.geometry()[2:] == SCREEN, "full screen")
        self.wait_for_color(SCREEN[0] // 2, SCREEN[1] - 200, RED)
        self.assertEqual(self.errors(), "")

    def test_hidpi_scales_the_window_and_the_panel(self):
        self.set_dpi(192)
        self.open(self.plain("red.png", RED), "--shape", "quad")
        self.assertEqual(self.geometry()[2:], (960, 720))
        self.wait_for_color(300, 600, RED)
        self.click(2 * 445, 2 * 17)
        self.click(2 * 350, 2 * 111)  # the view row; in so low a window its list opens at the top
        self.click(2 * 350, 2 * 76)
        self.wait_for_color(180, 350, 255)
        self.quit()

    def test_keys_switch_on_msaa_and_anisotropy_together(self):
        floor = (self.noise(), "--shape", "floor")
        expected = self.frame(*floor, "--msaa", 4, "--anisotropy", 16, size=(480, 360))
        self.open(*floor, "--msaa", 1)
        self.key("z", "z", "shift+i")
        self.wait_for(lambda: (self.screenshot() == expected).all(), "both were on")
        self.quit()

    def test_no_opengl_45_says_what_to_do(self):
        self.refused(self.noise(), "--software", env={"DISPLAY": self.display, "MESA_GL_VERSION_OVERRIDE": "3.3"},
                     saying=["OpenGL 4.5", "driver", "llvmpipe", "OpenGL 3.3", "--software", "mipwalk doctor"])

    def test_only_bad_files_end_the_window(self):
        self.refused("missing.png", env={"DISPLAY": self.display}, saying=["missing.png"])
