"""Keeps the garbage collector's pauses, which stop every table, short.

Going through a thousand live tables takes half a second. So new objects are collected often and
then frozen. A table or a socket that ends leaves no cycle of ours, and is freed at once. But
asyncio leaves a kilobyte for each socket, so now and then all are gone through.
"""

import gc
import threading
import time

_LOOK_EVERY = 0.25
_DEPARTURES, _LONGEST_WAIT = 50_000, 86_400.0
"""The sockets that end, or the seconds that pass, between two whole collections."""

_departed = 0


def collect_in_short_steps() -> None:
    gc.freeze()
    gc.disable()
    threading.Thread(target=_collect, name="garbage", daemon=True).start()


def note_departure() -> None:
    global _departed
    _departed += 1


def _collect() -> None:
    while True:
        departed, due = _departed + _DEPARTURES, time.monotonic() + _LONGEST_WAIT
        while time.monotonic() < due and _departed < departed:
            time.sleep(_LOOK_EVERY)
            gc.collect()
            gc.freeze()
        gc.unfreeze()
        gc.collect()
        gc.freeze()
