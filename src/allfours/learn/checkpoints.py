"""A run that can be stopped and taken up again."""

import io
import os
import pickle
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import torch

from allfours.learn.training import Trainer

SAVE_EVERY = 60
"""Seconds."""


def resume(trainer: Trainer, checkpoint: Path, command: str) -> None:
    """Take up what the same command left there, if anything."""
    if not checkpoint.exists():
        return
    try:
        kept = torch.load(checkpoint, map_location="cpu", weights_only=True)
        theirs = kept["command"]
    except (OSError, EOFError, RuntimeError, LookupError, TypeError, pickle.UnpicklingError):
        raise ValueError(f"{checkpoint} is not a checkpoint: delete it, or name another") from None
    if theirs != command:
        theirs = str(theirs).rpartition("\n")[2]  # The lines before it made the starting weights.
        raise ValueError(f"{checkpoint} belongs to {theirs!r}: run that, or name another")
    try:
        trainer.restore(kept["trainer"])
    except RuntimeError:
        raise ValueError(
            f"{checkpoint} is for other networks: delete it, or name another"
        ) from None


def run(
    trainer: Trainer, threads: int, checkpoint: Path, command: str
) -> Generator[float, None, None]:
    """`Trainer.run`, saved every minute and when it ends for any reason."""

    def save() -> None:
        torch.save({"command": command, "trainer": trainer.state()}, saved := io.BytesIO())
        replace(checkpoint, saved.getvalue())

    saved_at = time.monotonic()
    try:
        with closing(trainer.run(threads)) as steps:
            for loss in steps:
                yield loss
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
