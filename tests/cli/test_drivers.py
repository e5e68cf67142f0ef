"""Choosing a driver, and what is said when one refuses."""

import json
import unittest

from support import driver, formats
from support.driver import fake_driver
from support.program import SANITIZED, SMALL, WINDOWS, ZINK, ProgramTest, linux_only

ADVICE = ["--software", "mipwalk doctor"]


class Choosing(ProgramTest):
    def test_a_gpu_comes_first_unless_software_is_asked_for(self):
        gpu = fake_driver(gpu="new")
        self.assertEqual(self.renderer(env=gpu), "Made-up GPU")
        self.assertRegex(self.renderer("--software", env=gpu), "^llvmpipe")
        self.assertRegex(self.renderer(env={**gpu, "LIBGL_ALWAYS_SOFTWARE": "1"}), "^llvmpipe")

    @unittest.skipIf(SANITIZED, "Zink's Vulkan driver leaks")
    @linux_only("choice of drivers")
    def test_software_overrules_the_environment(self):
        self.assertRegex(self.renderer(env=ZINK), "^zink")
        self.assertRegex(self.renderer("--software", env=ZINK), "^llvmpipe")

    def test_a_gpu_that_is_too_old_is_passed_over(self):
        self.assertNotEqual(self.renderer(env=fake_driver(gpu="old")), "Made-up GPU")
        self.refused(*SMALL, "--gpu", 1, env=fake_driver(gpu="old"),
                     saying=["Made-up GPU (OpenGL 3.3) lacks OpenGL 4.5", *ADVICE])

    def test_a_gpu_is_chosen_by_its_number_or_a_part_of_its_name(self):
        gpu = {**fake_driver(gpu="new"), "LIBGL_ALWAYS_SOFTWARE": "1"}
        self.assertEqual([self.renderer("--gpu", name, env=gpu) for name in (1, "MADE-UP")], ["Made-up GPU"] * 2)
        self.assertRegex(self.renderer("--gpu", "llvmpipe", env=fake_driver(gpu="new")), "^llvmpipe")
        for name, words in ("voodoo", "none"), (9, "none"), ("", "none"), ("mesa", "more than one"):
            self.refused(*SMALL, "--gpu", name, env=gpu, saying=["--gpu", f"names {words}", "1: Made-up GPU; 2: "])

    def test_commands_that_decompress_need_no_driver(self):
        (self.dir / "a.dds").write_bytes(formats.dds(4, 4, bytes(8), dxgi=72))
        too_old = {**fake_driver(gpu="old"), "MESA_GL_VERSION_OVERRIDE": "3.3"}
        self.refused(*SMALL, "--software", env=too_old, saying=["OpenGL 3.3"])
        for command in ["convert", "a.dds", "a.png"], ["info", "a.dds"], ["check", "a.dds"]:
            self.mipwalk(*command, "--software", env=too_old)
        self.assert_close(self.read_image("a.png"), (0, 0, 0, 255))


class Refusals(ProgramTest):
    def test_a_refused_context_names_the_driver(self):
        old = {"MESA_GL_VERSION_OVERRIDE": "3.3"}
        message = self.refused(*SMALL, "--software", env=old, saying=["llvmpipe", "OpenGL 3.3", *ADVICE])
        self.assertNotIn("install", message)
        report = json.loads(self.mipwalk("doctor", "--json", "--software", env=old, status=2).stdout)
        self.assertEqual([(check["name"], check["passed"]) for check in report["checks"]], [("OpenGL 4.5", False)] + [("window", False)] * WINDOWS)
        self.assertIn("3.3", report["gpus"][-1]["opengl"])

    def test_a_refused_shader_names_the_driver(self):
        (self.dir / "surface.frag").write_text("#version 450 core\n\nnonsense\n")
        self.refused(*SMALL, "--software", "--shader-dir", ".", saying=["llvmpipe", "surface.frag", *ADVICE])

    def test_blocks_that_the_driver_lacks_are_decoded(self):
        (self.dir / "a.dds").write_bytes(formats.dds(1, 1, b"\0\xf8" + bytes(6), dxgi=72))
        self.mipwalk("a.dds", "--shape", "quad", "--resolution", "16x16", "--output", "frame.png", "--software",
                     env={"MESA_EXTENSION_OVERRIDE": "-GL_EXT_texture_compression_s3tc"})
        self.assert_close(self.read_image("frame.png", "RGB")[8, 8], [255, 0, 0])

    def test_an_error_from_another_thread_is_not_lost(self):
        env = {**fake_driver(message=driver.TYPE_ERROR), "MIPWALK_GL_DEBUG": "0"}
        self.refused(*SMALL, env=env, saying=["word from another thread"])

    def test_only_a_debug_run_is_synchronous_and_stops_at_undefined_behaviour(self):
        for debug, status in ("0", 0), ("1", 2):
            env = fake_driver(message=driver.TYPE_UNDEFINED_BEHAVIOR, trace="trace.txt")
            self.mipwalk(*SMALL, env={**env, "MIPWALK_GL_DEBUG": debug}, status=status)
            trace = driver.read_trace(self.dir / "trace.txt")
            self.assertEqual(("enable", driver.DEBUG_OUTPUT_SYNCHRONOUS) in trace, debug == "1")
