"""Computer players. Each sees a View and nothing else."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Final

from allfours.bots.base import Bot, RandomBot
from allfours.bots.beginner import BeginnerBot
from allfours.bots.casual import CasualBot
from allfours.bots.search import expert, strong
from allfours.core.errors import quoted

__all__ = ["LEVELS", "UNTIL_PREPARED", "Bot", "Level", "create", "find_level"]


@dataclass(frozen=True)
class Level:
    name: str
    summary: str
    make: Callable[[int], Bot]
    compiled: bool = False
    """Whether it searches on the kernel, which is compiled the first time that it is used."""


_LEVELS = (
    Level("random", "Plays any legal card.", RandomBot),
    Level("beginner", "Knows the rules and makes a learner's mistakes.", BeginnerBot),
    Level("casual", "Sound book play.", CasualBot),
    Level("strong", "Plays by the book, and checks it for clear mistakes.", strong, True),
    Level("expert", "Reads the table, plays to the score and thinks it through.", expert, True),
)
LEVELS: Final[Mapping[str, Level]] = {level.name: level for level in _LEVELS}
UNTIL_PREPARED: Final = "casual"
"""It plays for a level whose kernel is still being compiled or fetched, so that nobody waits."""


def find_level(typed: str) -> Level:
    if level := LEVELS.get(str(typed).strip().lower()):
        return level
    raise ValueError(f"unknown level {quoted(typed)}: choose from {', '.join(LEVELS)}")


def create(level: str, seed: int | None = None) -> Bot:
    """A bot of that level. With the same seed, it makes the same choice from the same view."""
    return find_level(level).make(secrets.randbits(64) if seed is None else seed)
