"""A run that can be stopped and taken up again."""

import io
import os
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import numpy as np

from allfours.kernel.policy.weights import read_arrays
from allfours.learn.training import Player, Trainer

SAVE_EVERY = 60
"""Seconds."""
_ARRAYS = ("weights", "exact", "moments", "used")


def resume(trainer: Trainer, checkpoint: Path, command: str) -> None:
    """Take up what the same command left there, if anything."""
    if not checkpoint.exists():
        return
    kept, optimiser = read_arrays(checkpoint), trainer.optimiser
    if not kept.keys() >= {"command", "steps", *_ARRAYS}:
        raise ValueError(f"{checkpoint} is not a checkpoint: delete it, or name another")
    if kept["command"] != command:
        # The lines before the last made the starting weights.
        theirs = str(kept["command"]).rpartition("\n")[2]
        raise ValueError(f"{checkpoint} belongs to {theirs!r}: run that, or name another")
    if any(kept[name].shape != getattr(optimiser, name).shape for name in _ARRAYS):
        raise ValueError(f"{checkpoint} is for another network: delete it, or name another")
    optimiser.steps = int(kept["steps"])
    for name in _ARRAYS:
        getattr(optimiser, name)[:] = kept[name]


def run(
    trainer: Trainer, player: Player, checkpoint: Path, command: str
) -> Generator[int, None, None]:
    """`Trainer.run`, saved every minute and when it ends for any reason."""

    def save() -> None:
        arrays = {name: getattr(trainer.optimiser, name) for name in _ARRAYS}
        np.savez(saved := io.BytesIO(), command=command, steps=trainer.step, **arrays)
        replace(checkpoint, saved.getvalue())

    saved_at = time.monotonic()
    try:
        with closing(trainer.run(player)) as steps:
            for step in steps:
                yield step
                if time.monotonic() - saved_at > SAVE_EVERY:
                    save()
                    saved_at = time.monotonic()
    finally:
        if trainer.step:
            save()


def replace(path: Path, content: bytes) -> None:
    """All at once, so that a crash leaves the old file or the new one."""
    unfinished = path.with_name(f"{path.name}.part")
    with unfinished.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)
