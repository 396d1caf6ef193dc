"""Where the compiled kernel is kept."""

import hashlib
import os
import sys
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path


@cache
def folder() -> Path | None:
    """A folder for exactly this kernel, or None where nothing can be written.

    numba notices a change to a function's own file, but not to the files of those that it calls.
    It also recompiles a file that was only touched, so the times are part of the key.
    """
    here = Path(__file__).parent
    key = hashlib.sha256(f"{sys.version} {version('numba')} {here}".encode())
    for source in sorted(here.glob("*.py")):
        key.update(f"{source.stat().st_mtime}".encode() + source.read_bytes())
    root = Path(os.environ.get("ALLFOURS_CACHE") or user_cache_path("allfours"))
    path = root / f"kernel-{key.hexdigest()[:16]}"
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError:
        return None
    return path


def is_filled() -> bool:
    path = folder()
    return path is not None and (path / "complete").exists()


def mark_filled() -> None:
    if path := folder():
        (path / "complete").touch()
