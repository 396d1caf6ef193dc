"""Keeps the garbage collector's pauses, which stop every table, short or rare.

Python collects when objects pile up, but a move frees as many as it makes. Left alone, it would
let the young ones gather and then go through them all at once, and often through the old ones too.
"""

import gc
import sys
import threading
import time

_YOUNG_EVERY = 0.25
_GROWTH = 1.5
"""How much the heap grows between two collections of all of it."""
_NEVER = 2**31 - 1


def collect_steadily() -> None:
    gc.freeze()
    gc.set_threshold(5000, 1, _NEVER)
    threading.Thread(target=_collect, name="garbage", daemon=True).start()


def _collect() -> None:
    blocks = sys.getallocatedblocks()
    while True:
        time.sleep(_YOUNG_EVERY)
        if sys.getallocatedblocks() > _GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
        else:
            gc.collect(1)
