"""What the organiser chooses."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args

from allfours.club.assignment import Terms
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS

Format = Literal["knockout", "groups", "league", "progressive"]
FORMATS: tuple[Format, ...] = get_args(Format)
MIN_ENTRANTS, MAX_ENTRANTS = 3, 128
MAX_TITLE = 60
SPANS = {
    "target": ("The games that win a match", 1, 99),
    "final_target": ("The games that win the final", 0, 99),
    "match_tables": ("The tables in a match", 1, 8),
    "groups": ("The number of groups", 0, MAX_ENTRANTS // 2),
    "qualifiers": ("The teams that go through from a group", 1, 16),
    "rounds": ("The number of rounds", 1, 40),
    "deals": ("The deals in a round", 1, 40),
    "meetings": ("The times that teams meet", 1, 2),
    "tables": ("The number of tables", 0, 512),
}


@dataclass(frozen=True, slots=True)
class Plan:
    """A ValueError says, in a sentence, what is wrong. A released field never changes."""

    title: str
    format: Format
    game: str
    settings: tuple[str, ...]
    """Every option's settled value, so that a stored tournament never depends on a default."""
    target: int = 1
    final_target: int = 0
    """0 for the same as any other match."""
    match_tables: int = 1
    groups: int = 0
    """0 for groups of about four."""
    qualifiers: int = 2
    rounds: int = 5
    deals: int = 8
    tables: int = 0
    """How many the hall has, or 0 for as many as are needed."""
    online: bool = False
    """How a match is played unless the organiser says otherwise."""
    edition: int = 2
    """Of the rules for ties and for the playoffs' draw, which never change under a tournament.

    The first parted level teams by seed, and kept a group's teams apart for only one round.
    """
    by_points: bool = False
    """A league's matches are of a set number of deals, and its teams are ranked by points."""
    meetings: int = 1
    """How often each two teams of a league meet."""
    tallies_jacks: bool = True

    def __post_init__(self) -> None:
        if not 0 < len(self.title) <= MAX_TITLE:
            raise ValueError(f"The tournament's name takes 1 to {MAX_TITLE} characters")
        if self.format not in FORMATS:
            raise ValueError("Choose a format")
        for name, (label, least, most) in SPANS.items():
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{label} must be from {max(least, 1)} to {most}")
        if 0 < self.tables < self.terms.tables:
            raise ValueError(f"One match needs {self.terms.tables} tables")
        if self.rules.sides != 2:
            raise ValueError("A match needs two sides, so choose 2, 4 or 6 players")
        if self.format != "league" and (self.by_points or self.meetings > 1):
            raise ValueError("Only a league is played for points, or twice round")
        if self.progressive and self.rules.players != 4:
            raise ValueError("Changing partners needs a game for four")

    @property
    def progressive(self) -> bool:
        return self.format == "progressive"

    @property
    def rules(self) -> Rules:
        return _parse(self.game, self.settings)

    @property
    def terms(self) -> Terms:
        if self.progressive or self.by_points:
            return Terms(deals=self.deals)
        return Terms(self.target, self.match_tables)

    @property
    def seats_a_side(self) -> int:
        return self.rules.players // 2 * self.terms.tables

    @property
    def final_terms(self) -> Terms:
        return Terms(self.final_target or self.target, self.match_tables)


def reseated(rules: Rules, players: int, sides: int) -> Rules:
    """The same house rules at another size of table. Raises RulesError."""
    return Rules.preset(rules.game, **rules.house_rules | {"players": players, "sides": sides})


def without_going_out(rules: Rules) -> Rules:
    """For a set number of deals: the target is as far off as it can be, unless a moon scores it."""
    if rules.moon:
        return rules
    return Rules.preset(rules.game, **rules.house_rules | {"target": OPTIONS["target"].span[-1]})


_parse = lru_cache(maxsize=64)(Rules.parse)
