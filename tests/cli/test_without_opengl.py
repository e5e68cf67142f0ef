"""info, check and convert read block-compressed files on a machine with no OpenGL."""

import json
import os
import resource
import struct
import unittest

from support import formats as f
from support.program import SANITIZED, SMALL, ProgramTest, linux_only

# One block each, with the texel that its specification gives. All have alpha, which info decodes.
BC3 = bytes([128, 128, 0, 0, 0, 0, 0, 0]) + struct.pack("<2HI", 0xF800, 0, 0)
BC7_MODE_6 = (1 << 6 | 100 << 7 | 50 << 21 | 25 << 35 | 64 << 49).to_bytes(16, "little")
ETC2_RGBA = bytes([128, 0, 0, 0, 0, 0, 0, 0, 0x88, 0x44, 0x22, 0, 0, 0, 0, 0])
SIDE = 512  # enough blocks to start the worker threads
BLOCKS = SIDE * SIDE // 16
FILES = {
    "bc3.dds": (f.dds(SIDE, SIDE, BC3 * BLOCKS, dxgi=78), [255, 0, 0, 128]),
    "bc7.dds": (f.dds(SIDE, SIDE, BC7_MODE_6 * BLOCKS, dxgi=99), [200, 100, 50, 128]),
    "etc2.ktx2": (f.ktx2(SIDE, SIDE, [ETC2_RGBA * BLOCKS], vulkan=152), [0x8A, 0x46, 0x24, 128]),
}


class WithoutOpenGl(ProgramTest):
    def assert_commands_work(self, **options):
        for name, (file, texel) in FILES.items():
            with self.subTest(name):
                (self.dir / name).write_bytes(file)
                [facts] = json.loads(self.mipwalk("info", "--json", name, **options).stdout)
                self.assertEqual(facts["alpha"], "translucent")
                self.assertIn(self.mipwalk("check", name, status=None, **options).returncode, (0, 1))
                self.mipwalk("convert", name, "out.png", **options)
                self.assert_close(self.read_image("out.png"), texel)

    @linux_only("choice of drivers")
    def test_with_no_driver(self):
        no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(self.dir / "none.json")}
        self.assertIn("OpenGL", self.mipwalk(*SMALL, status=2, env=no_driver).stderr)
        self.assert_commands_work(env=no_driver)

    @unittest.skipIf(SANITIZED, "AddressSanitizer needs terabytes of address space")
    def test_in_too_little_address_space_for_a_driver(self):
        def limit():
            # Each worker thread takes address space too, and there is one for each core.
            os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
            resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))

        self.assert_commands_work(preexec_fn=limit)
