"""Public glTF models against three.js's pictures of them, by the rules of their SOURCES.md."""

import csv

import numpy as np

from support.drawing import BACKGROUND
from support.program import MODELS, ProgramTest, needs_models


@needs_models
class Corpus(ProgramTest):
    def compare(self, kind, options, least_count, most_mean, most_off):
        with open(MODELS / "INDEX.tsv", encoding="utf-8") as index:
            pictures = {MODELS / "expected" / f"{row['name']}-{kind}.png": row for row in csv.DictReader(index, delimiter="\t")}
        pictures = {path: row for path, row in pictures.items() if path.exists()}
        self.assertGreaterEqual(len(pictures), least_count)
        for path, row in pictures.items():
            with self.subTest(model=row["name"]):
                frame = self.frame(MODELS / row["model"], *options, "--camera-position", row["camera_position"],
                                   "--camera-target", row["camera_target"], size=(256, 256))
                expected = self.read_image(path, "RGB")
                drawn = (frame != BACKGROUND).any(axis=2) | (expected != BACKGROUND).any(axis=2)
                errors = np.abs(frame - expected)[drawn]
                self.assertLessEqual(errors.mean(), most_mean)
                self.assertLessEqual((errors > 32).any(axis=1).mean(), most_off)

    def test_base_colours_match_the_reference_pictures(self):
        self.compare("base", ["--lit", "off"], 33, 2.5, 0.03)

    def test_lit_models_match_the_reference_pictures(self):
        sky = MODELS / "skies" / "lebombo_1k.hdr"
        self.compare("lit", ["--shading", "pbr", "--environment", sky, "--show-sky", "off"], 27, 8, 0.07)
