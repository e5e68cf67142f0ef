"""The manual lists the keys of ui/keys.c and material/settings.c, and no others."""

import re
import unittest

from support.program import ROOT

MANUAL = "\n".join((ROOT / "docs" / page).read_text() for page in ("viewer.md", "inspect.md", "terrain.md"))
HEADINGS = {"WINDOW": ["Keys and mouse", "Keys of the image view", "Keys of a terrain", "The panel"],
            "GRID": ["Keys of the grid"], "PAINTING": ["Keys for painting"], "QUESTION": ["Questions"]}


def listed(headings):
    """The keys in `code` in the tables under these headings, from the columns that are called Key or Input."""
    keys = set()
    for heading in headings:
        section = MANUAL.split(f"## {heading}\n")[1].split("\n#")[0]
        titles, _, *rows = [line.split("|") for line in section.splitlines() if line.startswith("|")]
        for row in rows:
            for title, cell in zip(titles, row):
                if title.strip() in ("Key", "Input"):
                    keys |= {key.upper() for key in re.findall(r"`(.+?)`", cell)}
    return keys


def bound(scope):
    keys = set()
    table = (ROOT / "src" / "ui" / "keys.c").read_text()
    for names, rest in re.findall(r"\{ACTION_\w+, (?:\.keys = )?\{(.+?)\}([^{}]*)\}", table):
        if (re.findall(r"SCOPE_(\w+)", rest) or ["WINDOW"])[0] == scope:
            keys |= {"CTRL+" * (".control" in rest) + (name.replace("_", "") or character.replace(" ", "SPACE"))
                     for character, name in re.findall(r"'(.)'|KEY_(\w+)", names)}
    if scope == "WINDOW":
        keys |= set(re.findall(r"(?m)(?:^ +|\.hot_key = )'(\w)'", (ROOT / "src" / "material" / "settings.c").read_text()))
    return keys


class Keys(unittest.TestCase):
    def test_the_manual_lists_every_key(self):
        for scope, headings in HEADINGS.items():
            self.assertGreater(len(bound(scope)), 5)
            self.assertEqual(listed(headings), bound(scope), scope)
