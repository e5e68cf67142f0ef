"""Standard streams that are closed, full, or no longer read; and scripts/setup without root."""

import os
import shutil
import signal
import subprocess

from support.program import MIPWALK, ROOT, WINDOWS
from support.terrain import TerrainTest, flat, noise


class StreamTest(TerrainTest):
    def run_with(self, *args, **streams):
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, **streams}
        return subprocess.run([MIPWALK, *args], cwd=self.dir, text=True, timeout=600, check=False, **streams)

    def unread_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        return writer

    def test_output_that_cannot_be_written_is_an_error(self):
        with open("/dev/full", "w") as full:
            for args in ["--help"], ["--version"], ["bake", "--help"], ["--example", "list"]:
                for streams in {"stdout": full}, {"preexec_fn": lambda: os.close(1)}:
                    result = self.run_with(*args, **streams)
                    self.assertEqual(result.returncode, 2, args)
                    self.assertRegex(result.stderr, "^mipwalk: cannot write to standard output: .*\n$")

    def test_a_message_that_nobody_reads_does_not_end_the_work(self):
        self.write_image("a.png", flat(1, 2, 3))
        result = self.run_with("a.png", "missing.png", "--resolution", "16x16", "--output", "frame.png",
                               stderr=self.unread_pipe())
        self.assertEqual((result.returncode, (self.dir / "frame.png").exists()), (2, True))

    def test_a_pipeline_that_has_read_enough_gets_no_complaint(self):
        result = self.run_with("info", self.write_image("a.png", noise(1, 4, 4, 3)), stdout=self.unread_pipe())
        self.assertEqual((result.returncode, result.stderr), (128 + signal.SIGPIPE if WINDOWS else -signal.SIGPIPE, ""))


class SetupTest(TerrainTest):
    def test_a_user_who_cannot_install_is_told_what_to_ask_for(self):
        def stand_in(name, body):
            (self.dir / name).write_text(f"#!/bin/sh\n{body}\n")
            (self.dir / name).chmod(0o755)

        for tool in "bash", "dirname", "grep":
            (self.dir / tool).symlink_to(shutil.which(tool))
        stand_in("id", "echo 1000")
        stand_in("apt-get", "exit 100")
        stand_in("dpkg-query", "echo 'installed gcc, ,'")
        for cause in "no sudo", "could not be installed":
            result = subprocess.run([ROOT / "scripts/run"], env={"PATH": str(self.dir)}, capture_output=True,
                                    text=True, check=False)
            self.assertEqual(result.returncode, 2, result.stderr)
            self.assertRegex(result.stderr, cause + ".*As root.*\n.*apt-get install [^ ]* libc6-dev .*libglfw3-dev")
            stand_in("sudo", "exit 1")
