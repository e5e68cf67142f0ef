"""mipwalk check in a team's work: the configuration, budgets, baselines and the reports."""

import json
import os
import shutil
import subprocess

import numpy as np

from support.checking import BLOBS, WIRES, CheckCase, cutout, encoded, normals, stone
from support.program import QUOTE, ROOT, WINDOWS, linux_only

HALO = cutout(BLOBS, 0)
VALIDATE_SARIF = """
const Ajv = require("ajv");
const ajv = new Ajv({schemaId: "id", format: "full", allErrors: true});
ajv.addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"));
ajv.validate(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"), JSON.parse(require("fs").readFileSync(0)));
console.log(JSON.stringify(ajv.errors || []));
"""


def schema_errors(log):
    return json.loads(subprocess.run(["node", "-e", VALIDATE_SARIF], input=json.dumps(log), cwd=ROOT / "tests",
                                     check=True, capture_output=True, text=True).stdout)


class Configuration(CheckCase):
    def test_patterns(self):
        files = ["a.png", "art/a.png", "art/Été/b.tga", "art/old/c.png", "art/old/deep/d1.png", "old/e.png"]
        for name in files:
            self.write_image(name, HALO)
        for pattern, matched in [("a.png", [0, 1]), ("/a.png", [0]), ("./a.png", [0]), ("art/*.png", [1]), ("old", [3, 4, 5]),
                                 ("old/**", [5]), ("art/old/", [3, 4]), ("art/**/*.png", [1, 3, 4]), ("*.{TGA,jpg}", [2]),
                                 ("art\\e\u0301te\u0301", [2]), ("d?.png", [4]), ("[!a-c].png", [5]), ("a+.png", [])]:
            kept = [name for i, name in enumerate(files) if i not in matched]
            self.configure(exclude=[pattern])
            self.assertCountEqual(self.rules("a.png", "art", "old"), kept, pattern)
            self.configure(overrides=[{"files": pattern, "role": "mask"}])
            self.assertCountEqual(self.rules("a.png", "art", "old"), kept, pattern)

    @linux_only("links")
    def test_exclude_on_the_command_line_leaves_a_folder_unread(self):
        self.write_image("art/a.png", stone())
        self.write("art/old/broken.png", b"x")
        (self.dir / "art/old/lost.png").symlink_to("nowhere")
        for pattern in "old", "old/**", "art/old":
            self.assertEqual(list(self.reports("art", "--exclude", pattern)), ["art/a.png"])
        self.assertIn("0 findings in 0 files; 3 excluded", self.mipwalk("check", "art", "--exclude", "*.png").stdout)

    def test_the_nearest_holds_unless_one_is_given_and_later_overrides_win(self):
        for name in "art/a.png", "art/own/b.png", "art/own/c.png":
            self.write_image(name, HALO)
        self.configure(rules={"alpha-fringe": "off"})
        self.configure("art/own/.mipwalk.json", overrides=[{"files": "*.png", "rules": {"alpha-fringe": "note"}},
                                                          {"files": ["c.*"], "rules": {"alpha-fringe": "finding"}}])
        self.assertEqual(list(self.rules("art")), ["art/own/c.png"])
        self.assertEqual(list(self.notes("art/own/b.png")), ["alpha-fringe"])
        self.assertEqual(self.rules("art", "--ignore", "alpha-fringe"), {})
        self.assertEqual(len(self.rules("art", "--config", self.configure("other.json"))), 3)

    def test_each_key_acts_and_an_option_wins(self):
        self.write_image("wires.png", cutout(WIRES))
        self.write_image("down.png", encoded(normals() * (1, -1, 1)))
        self.write_image("crop.png", stone()[:, :64])
        self.configure(alpha_cutoff=0.1, green="down")
        self.assertEqual(self.rules("."), {})
        self.assertEqual(self.rules(".", "--alpha-cutoff", 0.5, "--green", "up"),
                         {"./down.png": ["normal-green"], "./wires.png": ["coverage-loss"]})
        self.configure(tiling=True, atlas="16x16", rules={"flat": "finding"})
        self.assertEqual(list(self.findings("crop.png")), ["seam", "atlas-bleed"])
        self.only("flat", self.write_image("flat.png", np.full((8, 8, 3), (9, 99, 0))))

    def test_as_people_save_it(self):
        self.write_image("a.png", HALO)
        self.write(".mipwalk.json", b'\xef\xbb\xbf{\r\n  // masks\r\n  "role": "Mask",\r\n}\r\n')
        self.assert_clean("a.png")

    def test_errors_name_the_place_and_the_cure(self):
        self.write_image("a.png", HALO)
        for text, saying in [('{"overides": []}', ['did you mean "overrides"']), ('{"version": 2, "new": 1}', ["newer"]),
                             ('{"rules": {"seams": "off"}}', ["rules.seams", '"seam"']),
                             ('{"overrides": [{"files": "a", "role": "norml"}]}', ["overrides[0].role", "normal"]),
                             ('{"overrides": [{"role": "mask"}]}', ['"files" is missing']),
                             ('{"exclude": ["a", "{b"]}', ["exclude[1]", "pattern"]), ('{"exclude": "!a"}', ["negated"]),
                             ('{"budget": {"gpu_mib": "8 MB"}}', ["budget.gpu_mib", "number"]), ('{\n"role" "x"}', ["line 2"])]:
            self.write(".mipwalk.json", text.encode())
            self.refused("check", "a.png", saying=[".mipwalk.json", *saying])
        self.refused("check", "a.png", "--config", "absent.json", saying=["absent.json"])


class Budgets(CheckCase):
    def test_of_a_file(self):
        self.convert(self.write_image("a.png", stone()), "b.dds", "--format", "bc1")
        for budget, name, figure, side in [({"max_size": 100}, "a.png", "side", 100), ({"gpu_mib": 0.05}, "a.png", "gpu_bytes", 64),
                                           ({"gpu_mib": 0.002}, "b.dds", "gpu_bytes", 32), ({"max_size": 50}, "b.dds", "side", 48)]:
            self.configure(budget=budget)
            finding = self.only("budget", name)
            self.assertEqual([finding[figure]], self.facts(name, "width" if figure == "side" else figure))
            self.assertEqual(self.facts(self.assert_cures(finding), "width"), [side])
        size = (self.dir / "a.png").stat().st_size
        self.configure(budget={"file_mib": (size - 1) / 2**20})
        self.assertEqual(self.only("budget", "a.png")["file_bytes"], size)
        self.configure(budget={"max_size": 128, "file_mib": size / 2**20})
        self.assert_clean("a.png")

    def test_of_a_folder(self):
        for i, name in enumerate(["art/big/a.png", "art/big/deep/b.png", "art/c.png"]):
            self.write_image(name, stone(i))
        [each] = self.facts("art/c.png", "gpu_bytes")
        self.configure(overrides=[{"files": "art/big", "budget": {"total_gpu_mib": 2 * each / 2**20}}])
        self.assertEqual(self.rules("art"), {})
        self.configure(overrides=[{"files": "art/big", "budget": {"total_gpu_mib": 1.9 * each / 2**20}}])
        [finding] = self.reports("art")[".mipwalk.json"]["findings"]
        self.assertEqual([finding[key] for key in ("rule", "subject", "gpu_bytes", "files")], ["budget", "art/big", 2 * each, 2])


class Baselines(CheckCase):
    def test_only_what_is_new_fails_in_any_checkout(self):
        for name in "one/art/a.png", f"one/art/é {QUOTE}b{QUOTE}.png", os.fsdecode(b"one/art/caf\xc3\xa9.png" if WINDOWS else b"one/art/caf\xe9.png"):
            self.write_image(name, HALO)
        self.assertIn("3 written", self.mipwalk("check", "one/art", "--write-baseline", "one/known.json").stdout)
        self.assertEqual(json.loads((self.dir / "one/known.json").read_text())["findings"][0],
                         {"file": "art/a.png", "rule": "alpha-fringe"})
        shutil.move(self.dir / "one", self.dir / "two")
        arguments = self.dir / "two/art/../art", "--baseline", "./two/known.json"
        self.write_image("two/art/a.png", cutout(BLOBS, 255))
        self.assertEqual([len(report["baselined"]) for report in self.reports(*arguments).values()], [1, 1, 1])
        self.write_image("two/art/a.png", cutout(WIRES))
        self.write_image("two/art/new.png", HALO)
        self.assertEqual(list(self.rules(*arguments).values()), [["coverage-loss"], ["alpha-fringe"]])
        self.assertIn("2 in the baseline, and 1 of it not found", self.mipwalk("check", *arguments, status=1).stdout)

    def test_a_second_missing_texture_is_new(self):
        def scene(**maps):
            return self.write_scene({"materials": {"a": maps}, "objects": [{"shape": "quad", "material": "a"}]})

        self.mipwalk("check", scene(texture="a.png"), "--write-baseline", "known.json")
        report = self.report(scene(texture="a.png", normal_map="b.png"), "--baseline", "known.json")
        self.assertEqual([[one["subject"] for one in report[key]] for key in ("findings", "baselined")], [["b.png"], ["a.png"]])

    def test_it_replaces_only_a_baseline(self):
        before = (self.dir / self.write_image("a.png", HALO)).read_bytes()
        self.refused("check", "--write-baseline", "a.png", self.write_image("b.png", HALO), saying=["no baseline"])
        self.assertEqual((self.dir / "a.png").read_bytes(), before)
        for _ in range(2):
            self.mipwalk("check", "a.png", "--write-baseline", "known.json")
        self.refused("check", "a.png", "--baseline", "absent.json", saying=["absent.json"])
        self.refused("check", "a.png", "--baseline", self.configure("other.json", role="mask"), saying=["other.json", "role"])


class Reports(CheckCase):
    def project(self):
        self.write_image("art/a mild {1}.png", cutout(BLOBS, 0))
        self.write_image("art/b.png", cutout(BLOBS, 255))
        self.write_image("art/c_normal.png", stone())
        for i in range(7):
            self.write_image(f"art/flat{i}.png", np.full((8, 8, 3), (i, 99, 0)))

    def test_the_text_has_the_worst_first_and_each_cure_once(self):
        self.project()
        lines = self.mipwalk("check", "art", status=1).stdout.splitlines()
        self.assertEqual([line.split(":")[0] for line in lines if line[:1].isalpha()],
                         ["role-mismatch (1 finding)", "alpha-fringe (2 findings)", "flat (7 notes)"])
        self.assertEqual([line.split(":")[0].strip() for line in lines if line.startswith("  art/")][:3],
                         ["art/c_normal.png", "art/b.png", "art/a mild {1}.png"])
        self.assertEqual([sum(words in line for line in lines) for words in ("Pad the edges", "--pad-edges on", "--resize")], [1, 2, 5])
        self.assertEqual(lines[-1], "3 findings in 10 files, and 7 notes")
        in_full = self.mipwalk("check", "art", "--verbose", status=1).stdout
        self.assertEqual(in_full.count("--resize"), 7)
        self.assertIn("art/c_normal.png (normal, by its name)\n", in_full)

    def test_sarif(self):
        self.project()
        self.mipwalk("check", "art/b.png", "--write-baseline", "known.json")
        self.write("art/broken.png", b"x")
        log = json.loads(self.mipwalk("check", self.dir / "art", "--sarif", "--baseline", "known.json", status=2).stdout)
        self.assertEqual(schema_errors(log), [])
        [run] = log["runs"]
        self.assertFalse(run["invocations"][0]["executionSuccessful"])
        self.assertEqual([(one["ruleId"], one["level"], one["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
                           len(one["suppressions"])) for one in run["results"][:4]],
                         [("alpha-fringe", "error", "art/a%20mild%20%7B1%7D.png", 0), ("alpha-fringe", "note", "art/b.png", 1),
                          ("role-mismatch", "error", "art/c_normal.png", 0), ("flat", "note", "art/flat0.png", 0)])
        self.assertIn("{{1}}", run["results"][0]["message"]["text"])
        for result in run["results"]:
            self.assertEqual(run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"], result["ruleId"])
        run["results"][0]["level"] = "fault"
        self.assertNotEqual(schema_errors(log), [])
        self.refused("check", "art", "--sarif", "--json", saying=["one of them"])

    def test_the_manual_has_every_rule_and_its_example_is_read(self):
        manual = (ROOT / "docs/check.md").read_text()
        self.write(".mipwalk.json", manual.split("```json\n")[1].split("```")[0].encode())
        log = json.loads(self.mipwalk("check", self.write_image("a.png", stone()), "--sarif").stdout)
        self.assertEqual([rule["id"] for rule in log["runs"][0]["tool"]["driver"]["rules"] if f"| `{rule['id']}` |" not in manual], [])
