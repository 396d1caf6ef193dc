"""A player's games: the facts that a host keeps, and the words for them."""

from hashlib import sha256
from typing import NamedTuple

from allfours.core.rules.options import listing
from allfours.core.rules.presets import PRESETS
from allfours.core.text.record import Record
from allfours.present.characters import CAST

PAGE = 30
MAX_RECORD = 100_000
"""Characters in a record that is opened."""
LIVE, LEFT, OPENED = "live", "left", "opened"
_OUTCOMES = {
    "live": "In play",
    "won": "Won",
    "lost": "Lost",
    "abandoned": "Abandoned",
    "left": "Bot took over",
    "opened": "Opened",
}
ENDINGS = _OUTCOMES.keys() - {LIVE}


class StoredGame(NamedTuple):
    id: str
    text: str
    seat: int
    table_id: str | None
    """None for a game that was brought along."""


class FinishedGame(NamedTuple):
    """All that moves with a game from one host to another. PlayerGame explains the fields."""

    game: str
    at: float
    seat: int
    outcome: str
    scores: tuple[int, ...]
    jacks: int
    names: tuple[str, ...]
    level: str | None
    undone: bool
    record: str

    @staticmethod
    def opened(record: Record, at: float) -> "FinishedGame":
        return FinishedGame(record.rules.game, at, 0, OPENED, (), 0, (), None, False, str(record))

    def id_for(self, visitor: str) -> str:
        """Made from the record, so that two requests that race for it still store it once."""
        return sha256(f"{visitor}/{self.record}".encode()).hexdigest()[:20]


class PlayerGame(NamedTuple):
    """One game, as it went for one of its players."""

    id: str
    table_id: str | None
    """None for a game that was brought along."""
    game: str
    """The name of its preset."""
    names: tuple[str, ...]
    """Of the people who began it, if there were several."""
    level: str | None
    """Of the bots, if one person played them."""
    undone: bool
    finished: bool
    solo: bool
    """Its table is for one person."""
    at: float
    outcome: str
    scores: tuple[int, ...]
    """The player's side first. Empty unless they were there at the end."""

    @property
    def title(self) -> str:
        return PRESETS[self.game].title

    @property
    def company(self) -> str:
        return f"{self.level} bots" if self.level else listing(self.names)

    @property
    def rival(self) -> str:
        """The bot in the next seat, which is always an opponent, at a table for one person."""
        return CAST[self.level][1].name if self.solo and self.level in CAST else ""

    @property
    def outcome_words(self) -> str:
        return _OUTCOMES[self.outcome]

    @property
    def score(self) -> str:
        return " : ".join(map(str, self.scores)).replace("-", "−")

    @property
    def address(self) -> str:
        return f"/games/{self.id}" if self.finished else f"/t/{self.table_id}"
