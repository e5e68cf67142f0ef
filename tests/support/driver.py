"""Runs mipwalk on a driver that is not here. fake_driver.c lists what it can play."""

from pathlib import Path

from support.program import MIPWALK, require_linux

LIBRARY = Path(MIPWALK).parent / "tests" / "libfake_driver.so"

# OpenGL's numbers, as the fake driver reads and writes them.
MAX_STORAGE_BLOCK_SIZE, MAX_VERTEX_STORAGE_BLOCKS, UNIFORM_OFFSET_ALIGNMENT = "90de", "90d6", "8a34"
MAX_TEXTURE_UNITS = "8872"
TYPE_ERROR, TYPE_UNDEFINED_BEHAVIOR, DEBUG_OUTPUT_SYNCHRONOUS = "824c", "824e", "8242"
VERTEX_BARRIER, COMMAND_BARRIER, STORAGE_BARRIER = 0x1, 0x40, 0x2000


def fake_driver(**settings):
    """The environment for it: fake_driver(gpu="old") sets FAKE_GPU."""
    require_linux("preloaded libraries")
    return {"LD_PRELOAD": str(LIBRARY), "ASAN_OPTIONS": "verify_asan_link_order=0",
            **{f"FAKE_{name.upper()}": str(value) for name, value in settings.items()}}


def read_trace(path):
    """(call, the rest of its line) for each call."""
    return [tuple(line.partition(" ")[::2]) for line in Path(path).read_text().splitlines()]
