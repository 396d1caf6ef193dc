"""Tables that the kernel works out, kept beside it so that a machine works each out once."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from zipfile import BadZipFile

import numpy as np

from allfours.kernel import cache
from allfours.kernel.compiling import Array


def stored_array(source: bytes, work_out: Callable[[], Array]) -> Array:
    """It must follow from this kernel and `source` alone."""
    if (folder := cache.folder()) is None:
        return work_out()
    path = folder / f"{hashlib.sha256(source).hexdigest()[:16]}.npz"
    # An archive has a checksum, so one that is damaged or half written is worked out again.
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file:
        return np.load(file)["array"]
    array = work_out()
    with suppress(OSError):
        np.savez(path, array=array)
    return array
