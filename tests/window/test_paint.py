"""Painting a terrain in the real window."""

import json
import resource
import signal

import numpy as np
from PIL import Image

from support.painting import (ABOVE, AWAY, BLUE, GREEN, HERE, RED, SIZE, THERE, WHITE, YELLOW, PaintingTest, pixel,
                              texel)
from support.program import linux_only, to_srgb
from support.terrain import flat, noise


class PaintTest(PaintingTest):
    def test_paint_undo_redo_save_and_reload(self):
        self.begin()
        self.dab(HERE, GREEN)
        self.key("5")
        self.dab(THERE, WHITE)
        self.key("ctrl+z")
        self.shows(THERE, RED)
        self.key("ctrl+z")
        self.shows(HERE, RED)
        self.key("ctrl+y")
        self.shows(HERE, GREEN)
        self.save()
        # The save is noticed as a changed file; the history must outlive that reload.
        self.key("ctrl+y")
        self.shows(THERE, WHITE)
        self.save()
        painted = self.screenshot()
        self.quit()
        first, second = self.read_image("splat0.png"), self.read_image("splat1.png", "RGB")
        self.assert_close(first[texel(*HERE)], (0, 255, 0, 0))
        self.assert_close(first[texel(*THERE)], 0)
        self.assert_close(second[texel(*THERE)], (255, 0, 0))
        self.assert_close(first.sum(axis=2) + second.sum(axis=2), 255, 1)
        self.open("map.json", size=SIZE)
        self.assert_close(self.screenshot(), painted)

    def test_the_keys_set_size_and_strength_and_a_drag_paints_a_line(self):
        self.begin()
        self.key("3", *["minus"] * 6, "bracketleft")
        self.drag(pixel(-1, 2.125), pixel(5, 2.125))
        self.shows(THERE, to_srgb((0.6, 0, 0.4)))
        self.save()
        blue = self.read_image("splat0.png")[..., 2]
        self.assert_close(blue[40, 28:52], 102)
        self.assertEqual(np.count_nonzero(blue[:, 40]), 11)  # 2.6 m
        self.assertEqual(self.quit()["camera"]["position"], [0, 8, 0])

    def test_the_ring_and_the_stroke_lie_on_raised_ground(self):
        self.write_map(heights=np.full((2, 2), 255, np.uint8), height=4)
        self.begin()
        x, y = pixel(2.25, -2.25)  # half as far from the camera, that is (1.125, -1.125)
        self.move(x, y)
        radius = round(60 * 16 / 24 * 1.25**4)
        self.wait_for(lambda: self.screen()[y, x + radius, 1] > 100, "the ring")
        self.click(x, y)
        self.save()
        green = self.read_image("splat0.png")[..., 1]
        center = [np.average(axis, weights=green) for axis in np.indices(green.shape)]
        self.assert_close(center, texel(1.125, -1.125), 0.1)

    def test_a_brush_image_paints_its_shape(self):
        tip = np.zeros((16, 16))
        tip[:8, 8:] = 255
        self.begin("--brush", self.write_image("tip.png", tip))
        self.click(*pixel(2, 0))
        self.shows((2.75, -0.75), GREEN)
        self.move(*AWAY)
        for place in [(1.25, -0.75), (1.25, 0.75), (2.75, 0.75)]:
            self.shows(place, RED)

    def test_a_brush_that_cannot_paint_is_refused(self):
        for name, words in [(self.write_image("tip.png", flat(0, 0, 0)), "all black"),
                            ("none.png", "No such file")]:
            self.refused("map.json", "--brush", name, saying=[name, words],
                         env={"DISPLAY": self.display})

    def test_clicks_on_the_palette_switch_painting_on_and_choose_a_layer(self):
        self.open("map.json", size=SIZE)
        self.click(100, 107)
        self.click(100, 245)
        self.key(*["equal"] * 3, *["bracketright"] * 4)
        self.dab(HERE, YELLOW)

    def test_the_layer_list_shows_thumbnails(self):
        self.begin()
        for color in GREEN, BLUE, YELLOW, WHITE:
            self.wait_for(lambda color=color: (self.screen()[100:320, :60] == color).all(axis=2).sum() > 500, "its thumbnail")

    def test_ctrl_p_paints_by_the_scenes_rules_as_one_step_and_they_mask_the_brush(self):
        def write(altitude):
            # A low step, which hardly moves anything on the screen, over the near half.
            heights = np.repeat([[0], [255]], 16, axis=0).repeat(2, axis=1).astype(np.uint8)
            layers = [(flat(*RED), 4), (flat(*GREEN), 4, {"altitude": altitude})]
            self.write_terrain(layers, [np.full((64, 64, 3), (255, 0, 0))], heights=heights, height=0.01, scene=ABOVE)

        write([0.005, 1])
        self.open("map.json", size=SIZE)
        self.key("ctrl+p")
        self.shows(THERE, GREEN)
        self.shows(HERE, RED)
        self.key("ctrl+z")
        self.shows(THERE, RED)
        self.key("ctrl+m", *["equal"] * 3, *["bracketright"] * 4)
        self.drag(pixel(*HERE), pixel(*THERE))
        self.shows(THERE, GREEN)
        self.shows(HERE, RED)
        self.key("ctrl+z")
        write([-1, 0.005])
        self.wait_for(lambda: self.key("ctrl+p") or self.screen()[pixel(*HERE)[::-1]][1] > 250, "the new rule")
        self.shows(THERE, RED)

    def test_hardness_smoothing_and_the_view_of_weights(self):
        rim = (HERE[0] + 1, HERE[1])
        self.begin()
        self.key(*["ctrl+bracketright"] * 3)
        self.dab(HERE, GREEN)
        self.move(*AWAY)
        self.shows(rim, GREEN)
        self.key("0")
        self.shows(rim, to_srgb((1, 0.8, 0.2)))
        self.shows(THERE, to_srgb((0.01, 0.02, 0.08)))
        self.key("1")
        self.shows(THERE, to_srgb((1, 0.8, 0.2)))
        self.key("0", "9", *["bracketright"] * 3)
        self.click(*pixel(*rim))
        self.save()
        self.assertTrue(100 < self.weights(rim)[1] < 230)
        self.assertEqual(self.weights(THERE), [255, 0, 0])

    def test_quitting_with_unsaved_strokes_asks_first(self):
        before = self.maps()
        for answer in "ny":
            self.begin()
            self.dab(HERE, GREEN)
            self.key("Escape")
            self.asks()
            self.key("Escape")
            self.dab(THERE, GREEN)
            self.key("Escape", answer)
            self.ended()
            self.assertEqual(self.maps() == before, answer == "n")
        self.assert_close(self.read_image("splat0.png")[texel(*THERE)], (0, 255, 0, 0))

    @linux_only("limits")
    def test_a_failed_save_leaves_the_old_files_whole_and_keeps_the_strokes(self):
        # Only the second map is too large to write; no layer reads its noise.
        self.write_image("splat1.png", noise(1, 128, 128, 3) * (0, 1, 1))
        before = self.maps()
        self.begin()
        self.dab(HERE, GREEN)
        limits = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (10000, limits[1]))
        self.key("Escape", "y")
        self.wait_for(lambda: "not saved" in self.errors(), "the complaint")
        self.assertIn("splat1.png", self.errors())
        self.assertEqual(self.maps(), before)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, limits)
        self.save()
        self.quit()
        self.assert_close(self.read_image("splat0.png")[texel(*HERE)], (0, 255, 0, 0))
        self.assert_close(self.read_image("splat1.png")[..., 1:3], noise(1, 128, 128, 3)[..., 1:])

    def test_ctrl_c_or_a_kill_during_a_save_leaves_whole_files(self):
        # Slow enough to write for the signal to come in the middle, though it may come later.
        unused = noise(1, 2048, 2048, 3) * (0, 1, 1)
        Image.fromarray(unused.astype(np.uint8)).save(self.dir / "splat1.png", compress_level=0)
        for number in [signal.SIGINT, signal.SIGKILL]:
            before = self.maps()
            self.begin(env={"XDG_STATE_HOME": str(self.home / number.name)})  # with no strokes to restore
            self.dab(HERE if number == signal.SIGINT else THERE, GREEN)
            self.key("ctrl+s")
            self.wait_for(lambda: any(self.dir.glob(".mipwalk-*")) or
                          (self.dir / "splat0.png").read_bytes() != before["splat0.png"], "the save")
            self.process.send_signal(number)
            if number == signal.SIGINT:
                self.assert_interrupted(self.process)
                self.assertEqual(self.maps().keys(), before.keys())
            else:
                self.assertEqual(self.process.wait(), -number)
            self.assertEqual(self.read_image("splat0.png").shape, (64, 64, 4))
            self.assert_close(self.read_image("splat1.png")[..., 1:3], unused[..., 1:])

    def test_an_edit_of_the_scene_keeps_unsaved_strokes_and_another_terrain_asks(self):
        self.begin()
        self.dab(HERE, GREEN)
        scene = json.loads((self.dir / "map.json").read_text())
        scene["terrain"]["layers"][1]["texture"] = "layer2.png"
        self.write_scene(scene, "map.json")
        self.shows(HERE, BLUE)
        scene["terrain"]["splat"][0] = self.write_image("other.png", flat(0, 0, 0, 255))
        self.write_scene(scene, "map.json")
        self.asks()
        self.key("y")
        self.shows(HERE, YELLOW)
        self.assert_close(self.read_image("splat0.png")[texel(*HERE)], (0, 255, 0, 0))
        self.quit()

    def test_b_flips_to_a_bake_of_the_strokes_so_far(self):
        stripes = np.indices((2, 2, 3))[1] * 255
        self.write_terrain([(stripes, 1 / 64), (flat(*GREEN), 4)], [np.full((64, 64, 3), (9, 0, 0))],
                           scene=ABOVE)
        # Without mips the stripes alias; a bake of 512 has averaged them to grey.
        self.begin("--filter", "nearest")
        self.dab(HERE, GREEN)
        live = self.screenshot()
        self.assertGreater(live[300:, 100:540].std(), 100)
        self.key("shift+b", "shift+b")
        self.shows(THERE, (188, 188, 188))
        self.shows(HERE, GREEN)
        self.key("b")
        self.assert_close(self.screenshot(), live)

    def test_a_new_terrain_can_be_painted_at_once(self):
        self.open("--new-terrain", "new.json", "layer0.png", "layer1.png", size=SIZE)
        self.key("p", *["equal"] * 3, *["bracketright"] * 4)
        self.click(400, 260)
        self.wait_for_color(400, 260, GREEN)
        self.key("Escape", "y")
        self.ended()
        self.assertEqual(self.read_image("new-splat0.png")[..., 1].max(), 255)

    def test_splat_maps_that_cannot_be_saved_are_refused_before_the_first_stroke(self):
        self.write_image("splat.bmp", flat(255, 0, 0))
        self.write_map(splat=["splat.bmp"])
        self.begin()
        self.wait_for(lambda: "only PNG" in self.errors(), "the complaint")
        self.quit()
