"""The textures of released games, from Debian's data packages. They are kept in the user's cache."""

import gzip
import os
import re
import shutil
import struct
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

# The thresholds of `check` were set on the first, so only the second say how well it does.
TUNED = ("0ad-data", "berusky2-data", "cube2-data", "extremetuxracer-data", "flightgear-data-base", "megaglest-data",
         "minetest-data", "naev-data", "neverball-data", "nexuiz-textures", "openarena-088-data", "redeclipse-data",
         "supertuxkart-data", "trigger-rally-data", "ufoai-textures", "warzone2100-data")
HELD_OUT = ("billard-gl-data", "blobandconquer-data", "bzflag-data", "chromium-bsu-data", "dreamchess-data",
            "foobillardplus-data", "freeorion-data", "gl-117-data", "lugaru-data", "openclonk-data", "pink-pony-data",
            "scorched3d-data", "torcs-data", "trackballs-data")

IMAGE_SUFFIXES = {".png", ".jpg", ".jpeg", ".tga", ".dds", ".ktx2", ".bmp"}
ZIP_SUFFIXES = {".zip", ".pk3", ".wz"}
CLONK_SUFFIXES = {".ocd", ".ocg", ".ocf"}


def cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mipwalk" / "games"


def keep(source: Path, root: Path, folder: Path) -> None:
    """Moves an image over, under the name that its artist gave it."""
    relative = re.sub(r"\.\w+\.cached(\.dds)$", r"\1", source.relative_to(root).as_posix())
    target = folder / re.sub(r"^usr/share/(games/)?[^/]+/", "", relative)
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)


def clonk_files(group: bytes) -> Iterator[tuple[str, bytes]]:
    """OpenClonk's archives: a scrambled header, 316 bytes for each entry, and then their contents."""
    header = bytearray(byte ^ 237 for byte in group[:204])
    header[0::3], header[2::3] = header[2::3], header[0::3]
    (count,) = struct.unpack_from("<i", header, 36)
    for index in range(count):
        raw_name, is_group, size, offset = struct.unpack_from("<260s4xii4xi", group, 204 + 316 * index)
        name = raw_name.split(b"\0")[0].decode("latin-1")
        content = group[204 + 316 * count + offset:][:size]
        yield from ((f"{name}/{inner}", data) for inner, data in clonk_files(content)) if is_group else [(name, content)]


def open_archive(path: Path) -> None:
    if path.suffix in CLONK_SUFFIXES:
        for name, content in clonk_files(gzip.decompress(b"\x1f\x8b" + path.read_bytes()[2:])):
            target = path.with_suffix("") / name
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
    elif path.suffix in ZIP_SUFFIXES and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as files:
            images = [name for name in files.namelist() if Path(name).suffix.lower() in IMAGE_SUFFIXES]
            files.extractall(path.with_suffix(""), images)


def unpack(package: str, scratch: Path, folder: Path) -> None:
    subprocess.run(["apt-get", "download", "-qq", package], cwd=scratch, check=True, stderr=subprocess.DEVNULL)
    root = scratch / "root"
    subprocess.run(["dpkg-deb", "-x", next(scratch.glob("*.deb")), root], check=True)
    for path in [path for path in root.rglob("*") if path.is_file() and not path.is_symlink()]:
        open_archive(path)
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
