"""Bots that never make a player wait for the kernel to compile."""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from allfours import kernel
from allfours.bots import LEVELS, UNTIL_PREPARED, Bot, create
from allfours.core.cards import Action
from allfours.core.view import View


@dataclass(frozen=True)
class _WithStandIn:
    bot: Bot
    stand_in: Bot

    def choose(self, view: View) -> Action:
        return (self.bot if _is_compiled() else self.stand_in).choose(view)


def ready_bot(level: str, seed: int) -> Bot:
    bot = create(level, seed)
    return _WithStandIn(bot, create(UNTIL_PREPARED, seed)) if LEVELS[level].compiled else bot


def prepare(levels: Iterable[str]) -> str | None:
    """Start loading the kernel if these levels need it. Gives a notice if that will take long."""
    if not any(LEVELS[level].compiled for level in levels):
        return None
    is_compiled = _is_compiled()
    threading.Thread(target=_warm_up, name="kernel", daemon=True).start()
    notice = (
        f"The search is being compiled. Until it is ready, {UNTIL_PREPARED} plays in its place."
    )
    return None if is_compiled else notice


def _is_compiled() -> bool:
    """Loading a compiled kernel takes only a moment, and waiting for that keeps a seed's game."""
    from allfours.kernel import cache

    return kernel.ready() or cache.is_filled()


def _warm_up() -> None:
    with suppress(Exception):  # Whoever next needs the kernel meets the same error, and reports it.
        kernel.warm_up()
