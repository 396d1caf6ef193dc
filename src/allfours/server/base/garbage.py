"""Keeps the garbage collector's pauses, which stop every table, short.

Going through a thousand live tables takes half a second. So new objects are collected often and
then frozen. A table or a socket that ends is freed at once. But asyncio leaves a cycle for each
connection, and a failure may leave its caller in one, so when those add up all are gone through.
"""

import gc
import threading
import time

CONNECTION, FAILURE = 1, 100
"""The kilobytes that each may leave."""
_LOOK_EVERY = 0.08
_MOST_LEFT = 50_000
_SHORTEST_WAIT, _LONGEST_WAIT = 300.0, 86_400.0
"""Seconds between two whole collections."""

_left = 0


def collect_in_short_steps() -> None:
    gc.freeze()
    gc.disable()
    threading.Thread(target=_collect, name="garbage", daemon=True).start()


def note(kilobytes: int) -> None:
    global _left
    _left += kilobytes


def _collect() -> None:
    while True:
        too_much, began = _left + _MOST_LEFT, time.monotonic()
        while time.monotonic() - began < (_LONGEST_WAIT if _left < too_much else _SHORTEST_WAIT):
            time.sleep(_LOOK_EVERY)
            gc.collect(0)
            gc.freeze()
        gc.unfreeze()
        gc.collect()
        gc.freeze()
