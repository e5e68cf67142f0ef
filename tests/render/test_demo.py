"""What ships: the demo, the examples and their gallery."""

import json
import re

import numpy as np

from support.clips import read_clip
from support.drawing import RED, DrawingTest
from support.program import ROOT

EXAMPLES = sorted((ROOT / "assets/scenes").glob("*.json"))
SMALL = "--resolution", "96x54", "--output", "frame.png"


class Demo(DrawingTest):
    def stats(self, *args):
        return json.loads(self.mipwalk(*args, "--stats", *SMALL).stdout)

    def test_count_is_exact_on_the_stage_and_in_the_field(self):
        for count in 1, 50, 100, 600, 601:
            with self.subTest(count=count):
                self.assertEqual(self.stats("--count", count)["objects"], count)
        self.assertEqual(self.stats(self.flat_image(*RED), "--count", 77)["objects"], 77)

    def test_draw_calls_do_not_grow_with_the_count(self):
        # A call for each of 8 opaque materials, and two for each of at most 24 glass cubes.
        for count in 1000, 20000:
            self.assertLessEqual(self.stats("--count", count, "--culling", "off")["draw_calls"], 8 + 2 * 24)

    def test_it_moves_and_is_the_same_at_the_same_time(self):
        first, again, later = (self.frame("--time", time, size=(96, 54)) for time in (1, 1, 2))
        self.assert_close(again, first)
        self.assertGreater((later != first).any(2).mean(), 0.03)


class Readme(DrawingTest):
    def test_it_opens_with_a_clip_of_under_2_mb(self):
        clip = ROOT / re.search(r"!\[.*?\]\((.*?)\)", (ROOT / "README.md").read_text())[1]
        self.assertLess(clip.stat().st_size, 2_000_000)
        self.assertEqual(sum(read_clip(clip)[1]), 4000)


class Examples(DrawingTest):
    def test_each_draws_without_a_warning_and_is_in_the_gallery(self):
        gallery = (ROOT / "docs/gallery.md").read_text()
        self.assertTrue(EXAMPLES)
        for file in EXAMPLES:
            with self.subTest(example=file.stem):
                self.assertEqual(self.mipwalk("--example", file.stem, *SMALL).stderr, "")
                self.assertGreater(len(np.unique(self.read_image("frame.png").reshape(-1, 4), axis=0)), 50)
                self.assertIn(json.loads(file.read_text())["caption"], gallery, "run scripts/gallery")

    def test_the_reference_has_every_material_option_and_its_scene_draws(self):
        reference = (ROOT / "docs/scenes.md").read_text()
        options = self.mipwalk("--help").stdout
        for option in re.findall(r"^  --([a-z-]+)", options[options.index("  --orm-map "):options.index("  --max-memory")], re.M):
            self.assertIn(f"`{option.replace('-', '_')}`", reference)
        self.write_bytes("wood.png", (ROOT / "assets/textures/wood.png").read_bytes())
        self.write_bytes("first.json", reference.split("```json")[1].split("```")[0].encode())
        self.assertEqual(self.mipwalk("first.json", *SMALL).stderr, "")


class Features(DrawingTest):
    def test_a_plain_texture_compiles_no_other_feature(self):
        shaders = "".join(file.read_text() for file in (ROOT / "shaders").iterdir())
        features = set(re.findall(r"(?:#ifdef |defined\()(\w+)", shaders)) - {"TEXTURED", "WHITE", "WORLD_SPACE"}
        guards = "".join(f"#ifdef {name}\n#error {name} is on\n#endif\n" for name in sorted(features))
        (self.dir / "shaders").mkdir()
        (self.dir / "shaders/surface.frag").write_text((ROOT / "shaders/surface.frag").read_text() + guards)
        plain = self.flat_image(*RED), "--environment", self.write_image("sky.png", np.zeros((4, 8))), "--shader-dir", "shaders"
        self.mipwalk(*plain, *SMALL)
        self.assertIn("LIT is on", self.mipwalk(*plain, "--lit", "on", *SMALL, status=2).stderr)
