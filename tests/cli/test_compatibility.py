"""What a release accepted, every later one must: tests/compatibility has a folder for each version.

Add to those files, but never change them to suit the program. Each commands*.json lists command lines,
run in order, each with its exit `status` (0), `pixels` of out.png by "x,y", and the `json` that it prints.
"""

import json
import shutil

from support.program import ROOT, ProgramTest

KINDS = {"number": (int, float), "text": str, "list": list}
# A stored command whose result a release changed on purpose, and the step that CHANGELOG.md gives for it.
UPGRADES = {"lost-map.obj --resolution 16x16 --output out.png": "--shading simple"}


class Compatibility(ProgramTest):
    def assert_holds(self, actual, expected):
        """Objects may gain fields, and the name of a kind stands for any value of it."""
        if isinstance(expected, dict):
            for key, value in expected.items():
                self.assertIn(key, actual)
                self.assert_holds(actual[key], value)
        elif isinstance(expected, list):
            self.assertEqual(len(actual), len(expected), actual)
            for pair in zip(actual, expected):
                self.assert_holds(*pair)
        elif expected in KINDS:
            self.assertIsInstance(actual, KINDS[expected])
        else:
            self.assertAlmostEqual(actual, expected, places=3)

    def test_the_changelog_gives_each_upgrade(self):
        for step in UPGRADES.values():
            self.assertIn(f"`{step}`", (ROOT / "CHANGELOG.md").read_text())

    def test_version_1(self):
        shutil.copytree(ROOT / "tests/compatibility/v1", self.dir, dirs_exist_ok=True)
        lists = sorted(self.dir.glob("commands*.json"))
        for command in (command for file in lists for command in json.loads(file.read_text())):
            with self.subTest(command["run"]):
                (self.dir / "out.png").unlink(missing_ok=True)
                upgrade = UPGRADES.get(command["run"], "")
                result = self.mipwalk(*command["run"].split(), *upgrade.split(), status=command.get("status", 0))
                if "json" in command:
                    self.assert_holds(json.loads(result.stdout), command["json"])
                for place, color in command.get("pixels", {}).items():
                    x, y = map(int, place.split(","))
                    self.assert_close(self.read_image("out.png", "RGB")[y, x], color, 3)
