"""Frames allocate nothing, and a driver that runs out of memory is reported."""

import os
import re
import resource
import unittest

from support.program import MIPWALK, SANITIZED, ProgramTest, linux_only

COUNTER = os.environ.get("MIPWALK_COUNT_ALLOCATIONS",
                         os.path.join(os.path.dirname(MIPWALK), "tests", "libcount_allocations.so"))


@unittest.skipIf(SANITIZED, "AddressSanitizer has its own allocator, and needs the address space")
@linux_only("preloaded libraries and limits")
class Memory(ProgramTest):
    def allocations(self, frames, *args):
        result = self.mipwalk(*args, "--frames", frames, "--resolution", "160x90", "--stats",
                              "--output", f"{frames}.png", env={"LD_PRELOAD": COUNTER})
        return int(re.search(r"allocations: (\d+)", result.stderr)[1])

    def test_more_frames_make_no_more_allocations(self):
        for stage in "cpu", "gpu":
            with self.subTest(stage=stage):
                few, many = (self.allocations(frames, "--count", 3000, "--culling", stage)
                             for frames in (5, 105))
                self.assertGreater(few, 100)
                # Loading threads vary by a few; one allocation a frame would add 100.
                self.assertLess(many - few, 25)

    def test_sorting_triangles_makes_no_more_allocations(self):
        # A torus that turns gets a new buffer each frame, whose label the driver copies with libc's strdup.
        for spin, labels in (0, 0), (90, 100):
            scene = self.write_scene({"materials": {"glass": {"color": "#ffffff80"}},
                                      "objects": [{"shape": "torus", "material": "glass", "spin": [spin, 0, 0]}]})
            few, many = (self.allocations(frames, scene) for frames in (5, 105))
            self.assertLess(many - few - labels, 25)

    def test_a_frame_that_the_driver_has_no_memory_for_is_an_error(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

        for options, cause in (("--resolution", "12000x12000"), "GL_OUT_OF_MEMORY"), \
                              (("--resolution", "8000x8000", "--msaa", 4), "out of memory"):
            self.refused("--count", 1, *options, "--software", "--output", "frame.png", saying=[cause],
                         preexec_fn=limit, env={"LP_NUM_THREADS": "2"})
            self.assertFalse((self.dir / "frame.png").exists())
