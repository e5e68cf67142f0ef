"""The window outlives standard streams that are closed or no longer read."""

import os
import subprocess

from support.program import MIPWALK, linux_only
from support.window import PATIENCE, WindowTest


class StreamTest(WindowTest):
    def show_bad_file(self, **streams):
        self.process = subprocess.Popen([MIPWALK, self.plain("a.png", [255, 0, 0]), "missing.png"], cwd=self.dir,
                                        env=self.environment, **streams)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)
        (self.dir / ".errors").touch()
        self.window = self.wait_for(lambda: self.tool(
            "xdotool", "search", "--all", "--onlyvisible", "--pid", self.process.pid, "--class", "mipwalk",
            check=False), "the window opened")
        self.xdotool("windowfocus", "--sync", self.window)

    def assert_answers(self):
        self.wait_for(self.shows_error)
        self.key("Escape")
        self.assertEqual(self.process.wait(PATIENCE), 2)

    @linux_only("descriptors")
    def test_nothing_takes_the_place_of_a_closed_stream(self):
        self.show_bad_file(preexec_fn=lambda: os.closerange(0, 3))
        self.assertEqual([os.readlink(f"/proc/{self.process.pid}/fd/{i}") for i in range(3)], ["/dev/null"] * 3)
        self.assert_answers()

    def test_reader_that_has_gone(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.show_bad_file(stdout=writer, stderr=writer)
        self.assert_answers()
