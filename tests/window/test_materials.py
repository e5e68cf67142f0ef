"""Texture sets in the window: stepping, dropping, reloading, the panel, and turning the sky."""

import shlex

import numpy as np

from support import desktop
from support.drawing import sky_faces
from support.window import WindowTest

MIDDLE = 240, 180


class Materials(WindowTest):
    def setUp(self):
        super().setUp()
        (self.dir / "sets").mkdir()
        for name, color in {"a_col": 200, "a_orm": (255, 40, 0), "b_col": 200, "b_gloss": 55}.items():
            self.plain(f"sets/{name}.png", color)

    def copied(self, words):
        self.key("ctrl+c")
        self.wait_for(lambda: words in self.clipboard(), f"{words} was copied")
        return shlex.split(self.clipboard())[1:]

    def test_the_arrows_step_through_the_sets_and_a_saved_map_shows(self):
        self.open("--material", "sets", "--view", "roughness")
        self.assertIn("2 materials", self.title())
        self.key("Right")
        self.wait_for_color(*MIDDLE, 40)
        self.wait_for(lambda: "a   1 of 2" in self.title(), "the title named the set")
        self.plain("sets/a_orm.png", (255, 90, 0))
        self.wait_for_color(*MIDDLE, 90)
        self.key("Right")
        self.wait_for_color(*MIDDLE, 200)
        self.assertEqual(self.copied("b_gloss")[:3], ["sets/b_col.png", "sets/b_gloss.png", "--material"])
        self.plain("sets/b_rough.png", 10)
        self.wait_for_color(*MIDDLE, 10)
        self.quit()

    def test_a_dropped_folder_is_offered_as_materials(self):
        self.open(self.plain("red.png", (255, 0, 0)))
        for answer, title in ("Escape", "4 images"), ("y", "2 materials"):
            desktop.drop(self.display, self.window, self.dir / "sets")
            self.wait_for_color(5, 180, 18)  # dimmed by the question
            self.key(answer)
            self.wait_for_color(5, 180, 32)
            self.wait_for(lambda title=title: title in self.title())
        self.quit()

    def test_the_panel_switches_a_map_off_and_on(self):
        self.open("--material", "sets/b_gloss.png", "--view", "roughness", size=(960, 720))
        gloss_row = 788, 238
        for grey in 200, 128, 200:
            self.wait_for_color(330, 360, grey)
            self.click(*gloss_row)
        self.copied("--gloss-map none")
        self.quit()

    def test_the_panel_switches_shadows_on(self):
        self.open("--material", size=(960, 720))
        self.click(788, 442)
        self.copied("--shadows on")
        self.quit()

    def test_the_shading_key_wins_over_an_earlier_lit(self):
        self.open("--material", "--lit", "off")
        self.wait_for_color(*MIDDLE, 255)
        self.key("8")
        self.copied("--shading pbr")
        self.quit()

    def test_dragging_turns_the_sky_and_switches_the_light_on(self):
        self.open("--material", "--metallic", 1, "--roughness", 0.3, "--environment",
                  self.write_image("sky.png", np.hstack(sky_faces())))
        self.key("space")
        before = self.screenshot()
        for key, option in ("ctrl", "--sky-rotation"), ("shift", "--light-direction"):
            self.xdotool("keydown", key)
            self.drag((100, 200), (200, 230), button=3)
            self.xdotool("keyup", key)
            arguments = self.copied(option)
            after = self.screenshot()
            self.assertGreater(np.abs(after - before).max(), 30)
            self.assert_close(self.frame(*arguments, size=(480, 360)), after, 2)
            before = after
        self.quit()
