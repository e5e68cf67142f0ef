"""The window's three jobs, by real keys and clicks: find a file, read a texel, and fix and save."""

import json
import os
import shlex
import time

import numpy as np

from support import driver, formats, status_line
from support.checking import BLOBS, cutout, encoded, normals
from support.drawing import BLUE, CORNERS, GREEN, RED, YELLOW, random_pixels
from support.gltf import Gltf, base_color
from support.window import WORKBENCH, WindowTest

MIDDLE = 253, 298  # of the frame beside the panel, but off the texel grid
FIRST_TILE, SECOND_TILE, BADGE = (86, 150), (240, 150), (204, 52, 58)
EXPORT_TAB, FIELD_X, FIRST_FIELD_Y, ROW, LIST_ROW = (742, 51), 680, 111, 25, 19


class WorkbenchTest(WindowTest):
    def open(self, *args, size=WORKBENCH, **options):
        super().open(*args, size=size, **options)

    def named(self, words):
        self.wait_for(lambda: words in self.title(), f"the title had {words}")

    def type(self, text):
        self.xdotool("type", text)

    def pick(self, x, y, index):
        """From the list that a click there opens."""
        self.click(x, y)
        self.click(x, y + 26 + LIST_ROW * index)

    def folder(self, **files):
        (self.dir / "art").mkdir()
        for name, pixels in files.items():
            self.write_image(f"art/{name}.png", pixels)
        return "art"


class Browsing(WorkbenchTest):
    def test_one_file_among_5000_is_found_by_typing(self):
        self.folder(stone0=np.full((8, 8, 3), RED))
        for i in range(1, 4999):
            os.link(self.dir / "art/stone0.png", self.dir / f"art/stone{i}.png")
        self.plain("art/Wet Moss é.png", GREEN)
        self.open("art", "--view", "grid")
        self.named("5000 items")
        self.key("ctrl+f")
        self.type("moss wet")  # each of these letters is a key too
        self.named("1 of 5000")
        self.wait_for_color(*FIRST_TILE, GREEN)
        self.key("Return")
        self.named("Wet Moss é.png")
        self.wait_for_color(*MIDDLE, GREEN)
        self.key("ctrl+c")
        self.assertEqual(shlex.split(self.wait_for(self.clipboard))[1:4], ["art/Wet Moss é.png", "--view", "image"])
        self.key("ctrl+f", "Escape")  # leaves the filter, and not the window
        self.named("1 of 5000")
        self.quit()

    def test_a_click_opens_and_f3_goes_back_to_the_same_place(self):
        self.open(self.folder(**{str(i): np.full((8, 8, 3), (i, 200, 0)) for i in range(100)}), "--view", "grid")
        self.named("100 items")
        self.move(*SECOND_TILE)
        self.xdotool("click", "--repeat", 5, 5)  # three rows of five
        self.wait_for_color(*SECOND_TILE, (16, 200, 0), 0)
        self.click(*SECOND_TILE)
        self.named("16.png")
        self.key("Right")
        self.wait_for_color(*MIDDLE, (17, 200, 0), 0)
        self.key("F3")
        self.wait_for_color(*SECOND_TILE, (16, 200, 0), 0)
        self.key("Down", "Return")
        self.named("22.png")
        self.quit()

    def test_the_orders_and_the_badges_follow_the_checks(self):
        self.open(self.folder(a=np.full((8, 8, 3), RED), b=np.full((256, 256, 3), BLUE),
                              c=cutout(BLOBS, hidden=(255, 0, 255))), "--view", "grid")
        self.wait_for(lambda: (self.screen()[90:105, 330:460] == BADGE).all(axis=2).any(), "the third had a badge")
        for order, first in (1, "b.png"), (3, "c.png"), (2, "b.png"), (0, "a.png"):
            self.pick(500, 51, order)
            self.key("Return")
            self.named(first)
            self.key("F3")
            self.named("3 items")
        self.quit()

    def test_a_broken_file_is_a_marked_tile_until_it_is_mended(self):
        self.folder(b=np.full((8, 8, 3), BLUE))
        (self.dir / "art/a.png").write_text("no image")
        self.open("art", "--view", "grid")
        self.wait_for_color(40, 100, (128, 28, 34))
        self.key("Return")
        self.wait_for_color(*SECOND_TILE, BLUE)
        self.plain("art/a.png", GREEN)
        self.wait_for_color(*FIRST_TILE, GREEN)
        self.quit()

    def test_a_lone_image_browses_its_folder_and_a_model_its_textures(self):
        self.folder(a=np.full((8, 8, 3), RED), b=np.full((8, 8, 3), BLUE))
        model = Gltf()
        for name in self.plain("green.png", GREEN), self.plain("yellow.png", YELLOW):
            model.node(model.primitive(base_color(model.texture((self.dir / name).read_bytes()))))
        (self.dir / "art/model.glb").write_bytes(model.glb())
        self.open("art/b.png")
        self.key("F3")
        self.named("3 items")
        self.key("Left", "Left", "Return")  # from the image itself
        self.named("model.glb")
        self.key("shift+F3")
        self.wait_for_color(*SECOND_TILE, YELLOW)
        self.click(*SECOND_TILE)
        self.wait_for_color(*MIDDLE, YELLOW)
        self.key("ctrl+e")
        self.wait_for((self.dir / "art/model-1.dds").exists, "the export")
        self.key("Left")
        self.wait_for_color(*MIDDLE, GREEN)
        self.key("F3", "BackSpace")
        self.named("4 items")
        self.quit()

    def test_a_set_opens_lit_with_all_its_maps(self):
        self.open(self.folder(moss_color=np.full((8, 8, 3), GREEN), moss_roughness=np.full((8, 8), 99)), "--view", "grid")
        self.named("3 items")
        self.key("Return")
        self.named("moss ")
        self.key("ctrl+c")
        self.assertEqual(shlex.split(self.wait_for(self.clipboard))[1:4],
                         ["art/moss_color.png", "art/moss_roughness.png", "--material"])
        self.quit()

    def test_a_still_window_draws_nothing(self):
        trace = self.dir / "trace.txt"
        trace.write_text("")
        self.open(self.folder(a=np.full((8, 8, 3), RED)), "--view", "grid",
                  env={**driver.fake_driver(trace=trace), "MIPWALK_GL_DEBUG": "0"})

        def rests():
            before = trace.read_text().count("begin present")
            time.sleep(1)
            return before > 0 and trace.read_text().count("begin present") == before

        self.key("ctrl+f")  # not even for a blinking cursor
        self.wait_for(rests, "the grid rested")
        self.key("Return")
        self.named("a.png")
        self.move(*MIDDLE)
        self.wait_for(rests, "the image view rested")
        self.quit()


class Inspecting(WorkbenchTest):
    def test_the_status_line_gives_the_stored_value_under_the_cursor(self):
        self.set_dpi(192)
        pixels = random_pixels(4, 4, 4)
        pixels[1, 2], pixels[3, 0] = (201, 57, 148, 0), (9, 230, 76, 255)
        self.open(self.write_image("a.png", pixels), "--view", "image", size=(640, 400))

        def reads(x, y):
            line = self.screen()[716:756, 200:800]
            return [status_line.read_byte(line, letter) for letter in "RGB"] == pixels[y, x, :3].tolist()

        # The frame is 1280 x 644 from row 68, so a texel has 161 pixels, from column 318.
        for x, y in (2, 1), (0, 3):
            self.move(318 + 161 * x + 5, 68 + 161 * y + 5)
            self.wait_for(lambda x=x, y=y: reads(x, y), f"texel {x},{y} was read out")
        self.move(318 + 161 * 2 + 5, 68 + 161 + 5)
        self.xdotool("click", "--repeat", 4, 4)  # zooming keeps that texel under the cursor
        self.wait_for(lambda: np.array_equal(self.screenshot()[400, 1100], self.screenshot()[500, 1200]))
        self.move(318 + 161 * 2 + 4, 68 + 161 + 4)
        self.wait_for(lambda: reads(2, 1), "it was read out from close up")
        self.quit()

    def test_large_texels_get_a_grid_and_numbers_that_no_screenshot_has(self):
        self.open(self.write_image("a.png", np.full((4, 4, 3), BLUE)), "--view", "image")
        self.wait_for(lambda: len(np.unique(self.docked_frame()[40:110, 30:95].reshape(-1, 3), axis=0)) > 20, "numbers")
        self.assertFalse((self.docked_frame()[20, 125] == BLUE).all())
        self.assert_close(self.screenshot()[11:511], BLUE)
        self.quit()

    def test_keys_step_through_levels_channels_and_layers(self):
        def layer(*colors):
            return b"".join(bytes([*color, 255]) * side * side for color, side in zip(colors, (64, 32)))

        (self.dir / "a.dds").write_bytes(
            formats.dds(64, 64, layer(RED, GREEN) + layer(BLUE, YELLOW), levels=2, dxgi=29, layers=2))
        self.open("a.dds", "--view", "image")
        for key, color in ("Next", GREEN), ("period", YELLOW), ("ctrl+b", 0), ("Prior", 255), ("ctrl+b", BLUE):
            self.key(key)
            self.wait_for_color(*MIDDLE, color)
        self.key("Next", "ctrl+1")
        seen = self.screenshot()
        self.assertEqual((seen == YELLOW).all(axis=2).sum(), 32 * 32)
        self.key("ctrl+c")
        self.assertIn("--layer 1 --view image --level 1", self.wait_for(self.clipboard))
        self.quit()

    def test_two_files_flip_at_one_spot_and_show_their_difference(self):
        first = CORNERS.repeat(64, 0).repeat(64, 1)
        second = first.copy()
        second[:64, :64] = 245, 0, 20
        self.open(self.write_image("a.png", first), self.write_image("b.png", second), "--view", "image")
        self.named("a.png")
        self.drag((100, 200), (200, 300))
        for key, color in ("Right", (245, 0, 20)), ("F6", RED), ("F6", (245, 0, 20)), ("F7", (80, 0, 160)):
            self.key(key)
            self.wait_for_color(340, 385, color)
        self.assert_close(self.screenshot()[370:, 360:], 0)
        self.quit()


class Fixing(WorkbenchTest):
    def findings(self, name):
        return [finding["rule"] for finding in json.loads(self.mipwalk("check", name, "--json", status=None).stdout)[0]["findings"]]

    def exported(self, name):
        self.wait_for((self.dir / name).exists, f"{name} was written")
        return (self.dir / name).read_bytes()

    def command(self):
        self.key("ctrl+shift+e")
        self.wait_for(lambda: "convert" in self.clipboard(), "the command was copied")
        return shlex.split(self.clipboard())[1:]

    def test_a_halo_is_seen_cured_and_exported_and_then_passes_the_check(self):
        self.write_image("leaf.png", cutout(BLOBS, hidden=(255, 0, 255)))
        self.assertEqual(self.findings("leaf.png"), ["alpha-fringe"])
        self.open("leaf.png", "--view", "image", "--shape", "quad")

        def purple():
            frame = self.docked_frame()
            is_purple = np.minimum(frame[..., 0], frame[..., 2]) - frame[..., 1] > 20
            return is_purple[:, :250].sum(), is_purple[:, 250:].sum()

        self.wait_for_color(522, 539, BADGE)  # its row under the panel
        self.click(600, 539)
        self.wait_for(lambda: purple()[0] > 300, "the halo showed")
        self.assertEqual(purple()[1], 0)
        self.assertEqual(list(self.dir.glob("leaf*")), [self.dir / "leaf.png"])
        self.click(580, 537)  # Export
        written = self.exported("leaf-fixed.png")
        command = self.command()
        self.quit()
        self.mipwalk("check", "leaf-fixed.png")
        (self.dir / "leaf-fixed.png").unlink()
        self.mipwalk(*command)
        self.assertEqual((self.dir / "leaf-fixed.png").read_bytes(), written)

    def test_a_flipped_normal_map_is_previewed_lit_and_cured(self):
        self.write_image("rock_normal.png", encoded(normals() * (1, -1, 1)))
        self.assertEqual(self.findings("rock_normal.png"), ["normal-green"])
        self.open("rock_normal.png", "--shape", "quad")
        self.wait_for(lambda: self.screen()[300, 400, 2] > 200, "its colours showed")
        self.key("F8")
        self.wait_for(lambda: np.ptp(self.docked_frame()[200:300, 100:400], axis=2).max() < 20, "grey bumps showed")
        self.key("ctrl+e")
        self.exported("rock_normal-fixed.png")
        self.quit()
        self.assertEqual(self.findings("rock_normal-fixed.png"), [])

    def test_a_green_down_map_is_exported_green_up_and_previewed_so(self):
        self.write_image("rock_normal_dx.png", encoded(normals() * (1, -1, 1)))
        self.open("rock_normal_dx.png", "--material", "--shape", "quad", "--light-direction", "0,1,0.3")
        self.key("F2")
        before = self.screenshot()
        self.click(*EXPORT_TAB)
        self.assertIn("--flip-green", self.command())
        self.pick(FIELD_X, FIRST_FIELD_Y + 2 * ROW, 1)  # which starts the preview
        self.wait_for(lambda: (self.screenshot()[5, 249:251] != before[5, 249:251]).any(), "the wipe showed")
        self.assertGreater(before[100:400, 260:].std(), 10)
        self.assert_close(self.screenshot()[100:400, 260:], before[100:400, 260:], 4)
        self.quit()

    def test_what_is_on_show_is_what_convert_would_write(self):
        self.write_image("my leaf.png", cutout(BLOBS, hidden=0))
        self.open("my leaf.png", "--compare", "format=rgba8,bc3", "--mip-filter", "kaiser", "--keep-coverage", 0.4)
        self.key("ctrl+e")
        written = self.exported("my leaf.dds")
        self.quit()
        self.mipwalk("convert", "my leaf.png", "same.dds", "--format", "bc3", "--mip-filter", "kaiser",
                     "--keep-coverage", 0.4, "--pad-edges", "on", "--wrap", "clamp")
        self.assertEqual((self.dir / "same.dds").read_bytes(), written)

    def test_the_tab_sets_the_format_the_size_and_the_name(self):
        self.open(self.write_image("rock_normal.png", encoded(normals())), "--view", "image")
        self.click(*EXPORT_TAB)
        self.command()  # the check has ended
        self.pick(FIELD_X, FIRST_FIELD_Y + 2 * ROW, 11)
        self.pick(FIELD_X, FIRST_FIELD_Y + 4 * ROW, 1)
        self.click(FIELD_X, FIRST_FIELD_Y)
        self.key("ctrl+a")
        self.type("small one.KTX2")
        self.key("ctrl+e")
        self.exported("small one.ktx2")
        self.quit()
        (info,) = json.loads(self.mipwalk("info", "small one.ktx2", "--json").stdout)
        self.assertEqual([info[key] for key in ("format", "width", "color_space")], ["BC5", 64, "linear"])

    def test_no_file_is_replaced_without_asking(self):
        (self.dir / "a.dds").write_text("mine")
        self.open(self.plain("a.png", RED), "--view", "image")
        for answer in "Escape", "k", "o":
            self.wait_for_color(5, 100, RED)
            self.assertEqual((self.dir / "a.dds").read_text(), "mine")
            self.key("ctrl+e")
            self.wait_for(lambda: self.screen()[100, 5, 0] < 200, "the question")
            self.key(answer)
            if answer == "k":
                self.exported("a-2.dds")
                self.wait_for(lambda: (self.screen()[580:595, :100, 2] < 110).all()
                              and (self.screen()[580:595, 220:300, 0] > 200).any(), "it said where the file went")
        self.quit()  # which lets the export end
        self.assertEqual((self.dir / "a.dds").read_bytes(), (self.dir / "a-2.dds").read_bytes())
        self.assertEqual(sorted(path.name for path in self.dir.glob("a*")), ["a-2.dds", "a.dds", "a.png"])

    def test_an_export_that_fails_says_why(self):
        self.open(self.plain("a.png", RED), "--view", "image")
        self.click(*EXPORT_TAB)
        self.command()
        self.click(FIELD_X, FIRST_FIELD_Y)
        self.key("ctrl+a")
        self.type("nowhere/a.png")
        self.key("ctrl+e")
        self.wait_for(self.shows_error)
        self.quit()
        self.assertIn("nowhere/a.png", self.errors())
