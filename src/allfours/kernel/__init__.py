"""The rules again, compiled for speed, with the simulation and search that run on them.

Importing this package loads no numba. Importing its modules does: call `warm_up` first.
"""

import subprocess
import sys
import threading
from functools import lru_cache
from pathlib import Path

from allfours.core.rules import Rules
from allfours.kernel import cache

__all__ = ["SHIPPED", "is_learnt", "ready", "warm_up"]

SHIPPED = Path(__file__).with_name("all-fours.safetensors")
"""The expert's deep networks."""
_TRAINED = Rules.preset()

_loading = threading.Lock()
_loaded = threading.Event()


@lru_cache(maxsize=256)
def is_learnt(rules: Rules) -> bool:
    """Whether the deep networks know these rules. A shorter game is the end of the usual one."""
    return rules.options | {"target": max(rules.target, _TRAINED.target)} == _TRAINED.options


def ready() -> bool:
    """Whether `warm_up` would return at once."""
    return _loaded.is_set()


def warm_up() -> None:
    """Wait until the kernel is loaded, compiling it if this machine has not done so before."""
    with _loading:
        if ready():
            return
        if cache.folder() and not cache.is_filled():
            # Compiling is mostly Python, and here it would keep the GIL from the other threads.
            # If the child fails, the same work is done below, where its error can be raised.
            child = [sys.executable, "-P", "-m", "allfours.kernel.loading"]
            quiet = subprocess.DEVNULL
            subprocess.run(child, stdin=quiet, stdout=quiet, stderr=quiet, check=False)
        from allfours.kernel import loading

        loading.load()
        _loaded.set()
