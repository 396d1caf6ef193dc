"""Makes the garbage collector's pauses, which stop every table, rare.

A move frees all that it makes without the collector, which would only go through the live tables
again and again. So it runs when the heap has grown, which is when there is something to find.
"""

import gc
import sys
import threading
import time

_LOOK_EVERY = 1.0
_GROWTH = 1.4
"""How much the heap grows between two collections."""


def collect_on_growth() -> None:
    gc.freeze()
    gc.disable()
    threading.Thread(target=_collect, name="garbage", daemon=True).start()


def _collect() -> None:
    blocks = sys.getallocatedblocks()
    while True:
        time.sleep(_LOOK_EVERY)
        if sys.getallocatedblocks() > _GROWTH * blocks:
            gc.collect()
            blocks = sys.getallocatedblocks()
