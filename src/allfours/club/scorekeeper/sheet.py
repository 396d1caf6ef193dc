"""A match's score sheet. Every total is counted afresh from it, so any entry can be corrected."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from allfours.club.assignment import MAX_FIGURE, Score, Terms
from allfours.club.scorekeeper.counting import count_entry
from allfours.club.scorekeeper.entries import Deal, Entry, Impossible, Penalty
from allfours.core.events import Reason, Scored
from allfours.core.rules import Rules

FORMAT = 1
"""Of a sheet as the page stores it."""
ENDLESS = Terms(MAX_FIGURE)


class GameCount(NamedTuple):
    scores: tuple[int, ...]
    won_by: Scored | None
    counted: int
    """How many entries count. The rest are kept, and count again if a correction lets them."""
    problem: str | None
    """Why the count stopped at the next entry, if that is impossible."""
    tally: Score
    """What this game adds to the match."""


class MatchCount(NamedTuple):
    games: tuple[GameCount, ...]
    """As far as the one that ended the match."""
    score: Score


@dataclass(frozen=True, slots=True)
class Sheet:
    rules: Rules
    games: Sequence[Sequence[Entry]]
    """Each began from nothing at the table, so an entry never moves from one to another."""
    terms: Terms = field(default=ENDLESS)
    start: Score | None = None
    """Where the match stood when this sheet took it over."""

    @staticmethod
    def from_stored(stored: Mapping[str, Any]) -> "Sheet":
        """From the JSON that the page keeps."""
        if stored["format"] != FORMAT:
            raise ValueError(f"this sheet is of format {stored['format']}, and not {FORMAT}")
        game, *settings = stored["rules"].removeprefix("game=").split("&")
        so_far = stored["start"]
        won, jacks, points = (tuple(so_far[name]) for name in ("games", "jacks", "points"))
        start = Score(won, jacks, points, so_far["deals"])
        games = [[_entry(entry) for entry in entries] for entries in stored["games"]]
        return Sheet(Rules.parse(game, settings), games, Terms(**stored["terms"]), start)

    def count(self) -> MatchCount:
        score, games = self.start or Score.nil(self.rules.sides), []
        for entries in self.games:
            games.append(self._count_game(entries, score))
            score += games[-1].tally
            if self.terms.reached_by(score):
                break
        return MatchCount(tuple(games), score)

    def _count_game(self, entries: Sequence[Entry], before: Score) -> GameCount:
        sides, limit = range(self.rules.sides), self.terms.deals
        nil = (0,) * len(sides)
        opening = before.points if limit else nil
        scores, jacks = list(opening), list(nil)
        won_by, problem, counted, deals = None, None, 0, 0
        for entry in entries:
            if won_by or (limit and before.deals + deals >= limit):
                break
            try:
                points, won_by = count_entry(self.rules, scores, entry, going_out=not limit)
            except Impossible as impossible:
                problem = str(impossible)
                break
            counted += 1
            deals += isinstance(entry, Deal) and not entry.redealt
            for point in points:
                scores[point.side] += point.points
                if isinstance(entry, Deal) and point.reason in (Reason.JACK, Reason.HANG_JACK):
                    jacks[point.side] += entry.hanged
        if limit:
            tally = Score(nil, nil, tuple(scores[side] - opening[side] for side in sides), deals)
        else:
            games = tuple(int(won_by is not None and won_by.side == side) for side in sides)
            tally = Score(games, tuple(jacks), nil)
        return GameCount(tuple(scores), won_by, counted, problem, tally)


def _entry(stored: Mapping[str, Any]) -> Entry:
    if "penalty" in stored:
        return Penalty(**stored)
    return Deal(**{**stored, "kicks": tuple(stored.get("kicks", ()))})
