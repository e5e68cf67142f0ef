"""The edits of docs/shaders.md, as a reader would make them."""

import re
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/shaders.md"


def edits() -> dict[str, tuple[str, list[str]]]:
    """For each heading that has an edit: its file, and the lines of its diff."""
    found = re.findall(r"^## ([^\n]+)\n(?:(?!\n## ).)*?```diff\n--- (\S+)\n(.*?)```", PAGE.read_text(), re.MULTILINE | re.DOTALL)
    return {heading: (file, diff.splitlines(keepends=True)) for heading, file, diff in found}


def apply_edit(heading: str, folder: Path) -> None:
    file, diff = edits()[heading]
    before, after = ("".join(line[1:] for line in diff if line[0] != left_out) for left_out in "+-")
    text = (folder / file).read_text()
    if text.count(before) != 1:
        raise ValueError(f"{file} has the place of '{heading}' {text.count(before)} times")
    (folder / file).write_text(text.replace(before, after))
