"""The window among drivers, compositors and window managers."""

import json
import shlex
import shutil
import subprocess
import unittest

import numpy as np

from support import desktop, driver
from support.window import SCREEN, WindowTest

RED = [255, 0, 0]


class Desktop(WindowTest):
    def test_the_copied_command_opens_a_window_of_the_same_size_on_a_scaled_screen(self):
        for dpi, size in (192, (960, 720)), (144, (720, 540)):
            self.set_dpi(dpi)
            self.open(self.plain("red.png", RED), "--shape", "quad")
            self.assertEqual(self.geometry()[2:], size)
            self.key("ctrl+c")
            words = shlex.split(self.wait_for(self.clipboard))
            self.quit()
            self.assertEqual(words[words.index("--resolution") + 1], "480x360")

    def test_the_window_is_opaque_under_glass_and_the_overlay(self):
        self.open(self.plain("red.png", RED), "--shape", "quad", "--color", "#ffffff40")
        self.wait_for(lambda: self.screen()[180, 240, 0] > 100, "the glass showed")
        self.assertEqual(np.unique(desktop.fourth_bytes(self.display, self.window, 480, 360)).tolist(), [255])
        self.quit()

    def finishes(self, *options):
        trace = self.dir / "trace.txt"
        trace.write_text("")
        self.launch(self.plain("red.png", RED), "--resolution", "200x200", *options,
                    env={**driver.fake_driver(trace=trace), "MIPWALK_GL_DEBUG": "0"})
        self.wait_for(lambda: trace.read_text().count("begin present") > 20, "frames came")
        self.key("Escape")
        self.assertEqual(self.process.wait(), 0)
        return driver.read_trace(trace).count(("finish", ""))

    def test_frames_are_waited_for_only_when_they_are_timed(self):
        self.assertEqual(self.finishes(), 1)  # as the context goes
        self.assertGreater(self.finishes("--stats"), 20)

    def test_software_is_used_whichever_vendor_the_environment_names(self):
        self.open(self.plain("red.png", RED), "--software", env={"__GLX_VENDOR_LIBRARY_NAME": "nvidia"})
        self.wait_for_color(240, 180, RED)
        self.assertRegex(self.quit()["renderer"], "^llvmpipe")

    def test_a_gpu_that_the_display_cannot_use_is_not_passed_over_in_silence(self):
        self.refused("--gpu", "made-up", env={"DISPLAY": self.display, **driver.fake_driver(gpu="new")},
                     saying=["this display draws with", "not with Made-up GPU"])

    def test_doctor_tries_the_windows_driver_too(self):
        report = json.loads(self.mipwalk("doctor", "--json", env={"DISPLAY": self.display}).stdout)
        self.assertEqual(report["checks"][-1]["name"], "window")
        self.assertIn(report["renderer"], report["checks"][-1]["detail"])


@unittest.skipUnless(shutil.which("openbox"), "needs a window manager")
class Managed(WindowTest):
    def test_full_screen_stays_when_another_window_gets_the_focus(self):
        (self.dir / ".errors").touch()
        for command in ["openbox", "--sm-disable"], ["xlogo"]:
            self.process = subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL)
            self.addCleanup(self.process.wait)
            self.addCleanup(self.process.kill)
            self.wait_for(lambda: self.tool("xdotool", "get_num_desktops", check=False).strip("0"),
                          "the window manager ran")
        other = self.wait_for(lambda: self.tool("xdotool", "search", "--onlyvisible", "--class", "xlogo", check=False))
        self.open(self.plain("a.png", RED), "--shape", "quad")
        self.key("F11")
        self.wait_for(lambda: self.geometry()[2:] == SCREEN, "full screen")
        self.xdotool("windowactivate", "--sync", other)
        # A minimised window draws nothing, so this shows that it took the loss of focus and stayed.
        self.plain("a.png", [0, 255, 0])
        self.wait_for_color(SCREEN[0] // 2, SCREEN[1] - 200, [0, 255, 0])
