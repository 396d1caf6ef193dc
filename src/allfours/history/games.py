"""A player's games: the facts that a host keeps, and the words for them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from allfours.core.grammar import listing
from allfours.core.rules.presets import PRESETS
from allfours.core.scoring import pegged
from allfours.core.text.record import JOINED, Record, first_deal_in

PAGE = 30
MAX_RECORD = 300_000
"""Characters in a record that is opened. The longest game that a table allows has fewer."""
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
_COMMITMENT = re.compile(r'^tag commitment: "(\w+)"$', re.MULTILINE)
_JOINED = re.compile(rf"^tag {JOINED}: (.*)$", re.MULTILINE)
_TARGET = re.compile(r"\btarget=(\d+)")


def commitment_in(record: str) -> str | None:
    found = _COMMITMENT.search(record)
    return found and found[1].lower()


def fingerprint(record: str) -> str:
    """What a game is known by on every host: its shuffle's commitment, and how it was played.

    Names and other tags can change. The play counts, since two devices can finish one game in two
    ways. A record with no commitment is known by all its text.
    """
    if commitment := commitment_in(record):
        record = " ".join([commitment, *record.partition("\ndeal 1:")[2].split()])
    return sha256(record.encode()).hexdigest()


def final_scores(scores: Sequence[int], record: str | None) -> tuple[int, ...]:
    """As the result showed them, given the stored ones and at least the record's tags."""
    if not (record and (target := _TARGET.search(record))):
        return tuple(scores)
    return tuple(pegged(int(target[1]), scores, won="\ntag ended: " not in record))


def first_deal(seat: int, record: str | None) -> int:
    """Given at least the record's tags."""
    if not (record and (joined := _JOINED.search(record))):
        return 1
    return first_deal_in(joined[1], seat)


class StoredGame(NamedTuple):
    id: str
    text: str
    seat: int
    table_id: str | None
    """None for a game that was brought along."""
    outcome: str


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

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.record)

    def id_for(self, visitor: str) -> str:
        """Made from the record, so that two requests that race for it still store it once."""
        named = f"{visitor}/{self.fingerprint}/{self.outcome == OPENED}"
        return sha256(named.encode()).hexdigest()[:20]


def news_among(games: Iterable[FinishedGame], known: Mapping[str, str]) -> list[FinishedGame]:
    """`known` has each outcome by fingerprint. A record that was opened gives way to its game."""
    outcomes, new = dict(known), {}
    for game in games:
        had = outcomes.get(name := game.fingerprint)
        if had is None or had == OPENED != game.outcome:
            outcomes[name], new[name] = game.outcome, game
    return list(new.values())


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
    seat: int
    at: float
    outcome: str
    scores: tuple[int, ...]
    """The player's side first. Empty unless they were there at the end."""
    first_deal: int = 1

    @property
    def title(self) -> str:
        return PRESETS[self.game].title

    @property
    def company(self) -> str:
        return f"{self.level} bots" if self.level else listing(self.names)

    @property
    def outcome_words(self) -> str:
        return _OUTCOMES[self.outcome]

    @property
    def score(self) -> str:
        return " : ".join(map(str, self.scores)).replace("-", "−")

    @property
    def address(self) -> str:
        return f"/games/{self.id}" if self.finished else f"/t/{self.table_id}"


class SharedTable(NamedTuple):
    """A table for friends that a player has hosted or sat at."""

    id: str
    used_at: float
    last_game: str | None
    """The name of the preset that was last played there."""
    names: tuple[str, ...]
    """Of the people in that game, if there were several."""
    name: str

    @property
    def title(self) -> str:
        usual = f"{PRESETS[self.last_game].title} table" if self.last_game else "Table for friends"
        return self.name or usual

    @property
    def company(self) -> str:
        return listing(self.names)
