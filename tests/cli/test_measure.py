"""mipwalk measure: its rankings, its recommendation and its sheet."""

import json

import numpy as np
from support.program import ROOT, ProgramTest


def checker(side, square):
    y, x = np.mgrid[:side, :side]
    return (x // square + y // square) % 2 * 255


class MeasureTest(ProgramTest):
    def measure(self, name, *options):
        result = json.loads(self.mipwalk("measure", name, "--json", *options).stdout)
        scores = {(row["filter"], row["anisotropy"]): row for row in result["settings"]}
        return scores, result["recommended"]

    def test_a_fine_checker_ranks_the_filters(self):
        for side, square in ((64, 1), (512, 8)):
            with self.subTest(square=square):
                scores, best = self.measure(self.write_image("checker.png", checker(side, square)))
                trilinear = scores["trilinear", 1]
                self.assertEqual(len(scores), 9)
                self.assertGreater(scores["nearest", 1]["shimmer"], 4 * trilinear["shimmer"])
                self.assertGreater(scores["linear", 1]["shimmer"], 2 * trilinear["shimmer"])
                self.assertIn(best, scores.values())
        # Only for the larger squares: NVIDIA's anisotropy adds more false detail to the smallest than it keeps.
        self.assertGreater(trilinear["blur"], 2 * scores["trilinear", 16]["blur"])
        self.assertGreater(best["anisotropy"], 1)

    def test_a_plain_colour_has_no_error_and_needs_no_anisotropy(self):
        scores, best = self.measure(self.write_image("plain.png", np.full((5, 300, 3), (200, 90, 17))))
        self.assertLess(max(row["blur"] + row["shimmer"] for row in scores.values()), 1)
        self.assertEqual((best["filter"], best["anisotropy"]), ("trilinear", 1))

    def test_the_figures_depend_on_texels_and_not_on_the_file(self):
        # Both sizes put the flight on the same place in the pattern.
        small, _ = self.measure(self.write_image("small.png", checker(160, 4)))
        self.write_image("wide.png", np.tile(checker(160, 4), (1, 2)))
        self.mipwalk("convert", "wide.png", "wide.dds", "--format", "bc1")
        wide, _ = self.measure("wide.dds")
        for setting, row in small.items():
            self.assertAlmostEqual(wide[setting]["blur"], row["blur"], delta=0.1 * row["blur"])

    def test_the_table_and_the_sheet(self):
        self.write_image("100% fine.png", checker(64, 2))
        table = self.mipwalk("measure", "100% fine.png", "--output", "sheet.png").stdout
        self.assertRegex(table, r"\nnearest +1 +\d+\.\d\d +\d+\.\d\d\n")
        self.frame("100% fine.png", *table.split("Recommended:")[1].split())

        sheet = self.read_image("sheet.png", "RGB")
        nearest, reference = sheet[80:280, 24:264], sheet[314:514, 1032:1272]
        self.assertEqual(set(np.unique(nearest)), {0, 255})
        self.assert_close(reference[:20], 188, 16)

    def test_bad_input(self):
        self.write_image("a.png", checker(8, 1))
        before = (self.dir / "a.png").read_bytes()
        self.refused("measure", saying=["one image"])
        self.refused("measure", "a.png", "a.png", saying=["one image"])
        self.refused("measure", "missing.png", saying=["missing.png"])
        self.refused("measure", "a.png", "--output", "sheet.jpg", saying=["sheet.jpg", ".png"])
        self.refused("measure", "a.png", "--output", "./a.png", saying=["replace"])
        self.assertEqual((self.dir / "a.png").read_bytes(), before)


class SpecularShimmer(ProgramTest):
    def test_normal_aware_mips_calm_a_studded_plate(self):
        files = (ROOT / "assets" / "materials").glob("plate_*")
        result = json.loads(self.mipwalk("measure", "--material", *files, "--json", "--output", "sheet.png").stdout)
        scores = {(row["roughness_mips"], row["anisotropy"]): row for row in result["settings"]}
        for anisotropy in 1, 16:
            for figure in "blur", "shimmer":
                self.assertLess(scores["normal-aware", anisotropy][figure], 0.95 * scores["plain", anisotropy][figure])
        self.assertEqual(result["recommended"]["roughness_mips"], "normal-aware")
        self.assertGreater(self.read_image("sheet.png").std(), 10)

    def test_it_takes_one_set_that_has_bumps_and_spares_its_files(self):
        (self.dir / "s").mkdir()
        flat = np.full((4, 4, 3), (128, 128, 255))
        for name, words, options in (("s/a_col.png", "no normal or height map", ()),
                                     ("s/a_n.png", "a_col.png", ("--output", "s/a_col.png")),
                                     ("s/b_n.png", "2 texture sets", ())):
            self.write_image(name, flat)
            self.assertIn(words, self.mipwalk("measure", "--material", "s", *options, status=2).stderr.splitlines()[-1])
        self.assert_close(self.read_image("s/a_col.png", "RGB"), flat)
