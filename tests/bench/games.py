"""The textures of released games, from Debian's data packages. They are kept in the user's cache."""

import os
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path

# The thresholds of `check` were set on the first, so only the second say how well it does.
TUNED = "0ad-data", "berusky2-data", "nexuiz-textures", "redeclipse-data", "supertuxkart-data", "ufoai-textures"
HELD_OUT = ("cube2-data", "extremetuxracer-data", "flightgear-data-base", "megaglest-data", "neverball-data",
            "openarena-088-data", "trigger-rally-data", "warzone2100-data")

IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".tga", ".dds", ".ktx2", ".bmp"}
ARCHIVE_SUFFIXES = {".zip", ".pk3", ".wz"}


def cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mipwalk" / "games"


def keep(source: Path, root: Path, folder: Path) -> None:
    """Moves an image over, under the name that its artist gave it."""
    relative = re.sub(r"\.\w+\.cached(\.dds)$", r"\1", source.relative_to(root).as_posix())
    target = folder / re.sub(r"^usr/share/(games/)?[^/]+/", "", relative)
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)


def unpack(package: str, scratch: Path, folder: Path) -> None:
    subprocess.run(["apt-get", "download", "-qq", package], cwd=scratch, check=True, stderr=subprocess.DEVNULL)
    root = scratch / "root"
    subprocess.run(["dpkg-deb", "-x", next(scratch.glob("*.deb")), root], check=True)
    for archive in [path for path in root.rglob("*") if path.suffix in ARCHIVE_SUFFIXES and zipfile.is_zipfile(path)]:
        with zipfile.ZipFile(archive) as files:
            images = [name for name in files.namelist() if Path(name).suffix.lower() in IMAGE_SUFFIXES]
            files.extractall(archive.with_suffix(""), images)
    for path in sorted(root.rglob("*")):
        if path.suffix.lower() in IMAGE_SUFFIXES and path.is_file() and not path.is_symlink():
            keep(path, root, folder)


def fetch(package: str) -> Path:
    """A folder with its images and nothing else."""
    folder = cache() / package
    if not folder.is_dir():
        print(f"     fetching {package}", flush=True)
        cache().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            unpack(package, Path(scratch), Path(scratch) / "images")
            (Path(scratch) / "images").rename(folder)
    return folder
