"""Each link of the manual leads to a file and a heading, and the README lists every page."""

import re
import unittest

from support.program import ROOT

README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").glob("*.md"))


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def links(page):
    """The file and the anchor, which may be empty, of each link that stays in the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    """As GitHub makes them of headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Links(unittest.TestCase):
    def test_each_leads_somewhere(self):
        broken = [f"{page.name}: {file.name}#{anchor}" for page in [README, ROOT / "CHANGELOG.md", *MANUAL]
                  for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))]
        self.assertEqual(broken, [])

    def test_the_readme_lists_every_page(self):
        self.assertEqual(set(MANUAL) - {file for file, _ in links(README)}, set())

    def test_every_picture_is_shown(self):
        pictures = {path for path in (ROOT / "docs/images").rglob("*") if path.is_file()}
        self.assertTrue(pictures)
        self.assertEqual(pictures - {file for page in [README, *MANUAL] for file, _ in links(page)}, set())
