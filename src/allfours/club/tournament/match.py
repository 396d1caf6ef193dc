"""One match, as far as it is known."""

from typing import Literal, NamedTuple

from allfours.club.assignment import Score, Terms
from allfours.club.tournament.entries import Fixture, Side

Stage = Literal["group", "table", "tie", "bracket", "decider"]
"""A league is one group. "table" is a round of progressive Pitch, and "tie" a group's tie-break."""


class Match(NamedTuple):
    key: str
    """Empty until its sides are known."""
    stage: Stage
    round: int
    """From 1 in each stage."""
    label: str
    sides: tuple[Side | None, ...]
    """In the order of entry. A bye has one, and None is yet to be decided."""
    terms: Terms
    result: Score | None = None
    unopposed: Side = ()
    """Whoever has a bye here, or is left when somebody has withdrawn."""
    group: int = 0
    node: int = 0
    off: bool = False
    """It counts for nobody: all its sides have withdrawn, or a leaver's matches are set aside."""
    walkover: bool = False
    """The organiser gave its result because a side did not come."""
    postponed: bool = False

    @property
    def done(self) -> bool:
        return self.result is not None or bool(self.unopposed) or self.off

    @property
    def playable(self) -> bool:
        """It has opponents, so it can take a result."""
        return bool(self.key) and len(self.sides) > 1

    @property
    def is_earned(self) -> bool:
        """Its sides follow from other results, so a correction may change them."""
        return self.stage not in ("group", "table")

    @property
    def pending(self) -> bool:
        return self.playable and not self.done

    @property
    def entrants(self) -> list[int]:
        return [each for side in self.sides for each in side or ()]

    @property
    def figures(self) -> tuple[int, ...]:
        """What decided it, for each side."""
        return figures_of(self.result, self.terms) if self.result else ()

    @property
    def winner(self) -> Side | None:
        if self.result is None:
            return self.unopposed or None
        best = max(figures := self.result.games if self.walkover else self.figures)
        return self.sides[figures.index(best)] if figures.count(best) == 1 else None


def figures_of(score: Score, terms: Terms) -> tuple[int, ...]:
    return score.points if terms.deals else score.games


def key_of(stage: Stage, number: int, sides: Fixture) -> str:
    """`number` tells apart the meetings of a stage: a round, or a level of a bracket."""
    return f"{stage[0]}{number}-" + "-".join([".".join(map(str, side)) for side in sides])
