"""How long a bot's move is held back, so that its speed shows nothing of the bot's cards."""

import random
from collections import defaultdict, deque
from dataclasses import dataclass, field

from allfours.bots import LEVELS
from allfours.core.view import View

_REMEMBERED = 64
_USUAL_SHARE, _MARGIN = 0.9, 1.25
"""Every move takes a quarter more than nine in ten of the latest choices did."""
_MOST_HELD, _MOST_BORROWED = 0.25, 2.0
"""Seconds. The first is about the pause that a page makes for a card in any case."""


@dataclass
class Pacing:
    """One for a host, since it learns how long that host takes to think. Times are in seconds."""

    before_thinking: float = 0.002
    """The move before goes out first, or the thinking would show in that one's timing."""
    least_by_book: float = 0.003
    least_searching: float = 0.04
    blur: float = 0.002
    """A timer counts whole milliseconds from the end of the thinking, which chance must hide."""
    chance: random.Random = field(default_factory=random.SystemRandom)
    _choices: defaultdict[tuple[str, str, int], deque[float]] = field(
        default_factory=lambda: defaultdict(lambda: deque(maxlen=_REMEMBERED)), repr=False
    )

    def allowed(self, level: str, view: View, took: float) -> float:
        """How long a move is to take in all, given how long the thinking took.

        A few choices overrun, so a forced move borrows the time of one, and overruns as often.
        """
        latest = self._choices[level, view.rules.game, view.rules.players]
        usual = sorted(latest)[int(_USUAL_SHARE * (len(latest) - 1))] if latest else 0.0
        if len(view.legal_actions) > 1:
            latest.append(min(took, _MOST_BORROWED))
        elif latest:
            took = max(took, self.chance.choice(latest))
        least = self.least_searching if LEVELS[level].compiled else self.least_by_book
        held = max(took, least, min(_MARGIN * usual, _MOST_HELD))
        return held + self.chance.uniform(0, self.blur)
