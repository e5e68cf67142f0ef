"""Runs mipwalk on a file system that is not here. preload_file_system.c lists what it can play."""

import os
from pathlib import Path

from support.program import ROOT, require_linux

MODULES = Path(os.environ.get("MIPWALK_COUNT_ALLOCATIONS", ROOT / "build" / "tests" / "any")).parent


def file_system(**settings):
    """The environment for it: file_system(busy="a.png") sets FS_BUSY."""
    require_linux("preloaded libraries")
    library = MODULES / "libpreload_file_system.so"
    assert library.exists(), library
    return {"LD_PRELOAD": str(library), "ASAN_OPTIONS": "verify_asan_link_order=0",
            **{f"FS_{name.upper()}": str(value) for name, value in settings.items()}}
