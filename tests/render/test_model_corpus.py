"""Public glTF models against three.js's pictures of them, by the `base` rule of their SOURCES.md."""

import csv

import numpy as np

from support.drawing import BACKGROUND
from support.program import MODELS, ProgramTest, needs_models


@needs_models
class Corpus(ProgramTest):
    def test_base_colours_match_the_reference_pictures(self):
        with open(MODELS / "INDEX.tsv", encoding="utf-8") as index:
            rows = list(csv.DictReader(index, delimiter="\t"))
        self.assertGreaterEqual(len(rows), 33)
        for row in rows:
            with self.subTest(model=row["name"]):
                frame = self.frame(MODELS / row["model"], "--lit", "off", "--camera-position", row["camera_position"],
                                   "--camera-target", row["camera_target"], size=(256, 256))
                expected = self.read_image(MODELS / "expected" / f"{row['name']}-base.png", "RGB")
                drawn = (frame != BACKGROUND).any(axis=2) | (expected != BACKGROUND).any(axis=2)
                errors = np.abs(frame - expected)[drawn]
                self.assertLessEqual(errors.mean(), 2.5)
                self.assertLessEqual((errors > 32).any(axis=1).mean(), 0.03)
