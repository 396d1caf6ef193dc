"""A player's record in each game: wins, streaks, and the figures that its players count."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from allfours.core.events import BidWon, Counted, Reason, Scored
from allfours.core.game import Game
from allfours.core.moments import moments_in, sweeping_side
from allfours.core.rules import Rules
from allfours.core.state import State
from allfours.core.text.record import Record
from allfours.history.games import LEFT

WON, LOST = "won", "lost"
COUNTED = (WON, LOST, LEFT)
"""The outcomes that are results. An abandoned game is not one."""
_RECENT = 10

Figures = Mapping[str, int]
"""Counts by name. Hosts store them, so a name never changes its meaning."""


class Result(NamedTuple):
    """One game, for one of its players."""

    id: str
    seat: int
    game: str
    outcome: str
    undone: bool
    jacks: int
    figures: Figures | None
    """None until they have been worked out from the record."""

    @property
    def awaits_figures(self) -> bool:
        return self.figures is None and self.outcome != LEFT


def figures_in(record_text: str, seat: int) -> Figures:
    record = Record.parse(record_text)
    ends = Game.from_record(record, seed=0).deal_ends[
        record.first_deal(seat) - 1 : len(record.deals)
    ]
    counted = (end for end in ends if Counted in map(type, end.events))
    figures = Counter(name for end in counted for name in _feats(end, seat))
    figures["kicked"] = sum(
        each.points
        for end in ends
        for each in end.events
        if type(each) is Scored and each.reason == Reason.KICK and each.seat == seat
    )
    return +figures


def _feats(end: State, seat: int) -> Iterator[str]:
    rules, side = end.rules, end.rules.side_of(seat)
    moments = [each for event in end.events for each in moments_in(rules, end.trump, event)]
    was_set = any(moment.kind == "set" for moment in moments)
    if sweeping_side(end) == side:
        yield "sweeps"
    if any(type(event) is BidWon and event.seat == seat for event in end.events):
        yield from ("bids",) if was_set else ("bids", "made")
    for moment in moments:
        if moment.kind == "set" and moment.side != side:
            yield "sets"
        elif moment.kind in ("moon", "smudge") and moment.seat == seat:
            yield "moons" if moment.kind == "moon" else "smudges"
        elif moment.takes_jack and moment.holder == seat:
            yield "jacks lost"


class Statistics:
    """Of some results, oldest first. A game that a bot finished is neither won nor lost."""

    def __init__(self, results: Sequence[Result]) -> None:
        self._results = results
        outcomes = [each.outcome for each in results if each.outcome != LEFT]
        runs = [(outcome, len(list(run))) for outcome, run in groupby(outcomes)]
        self.played, self.won = len(outcomes), outcomes.count(WON)
        self.left = len(results) - self.played
        self.won_with_undo = sum(each.undone for each in results if each.outcome == WON)
        self.recent = outcomes[-_RECENT:]
        self.streak = runs[-1] if runs else None
        """The last outcome, and how many times running."""
        self.best_streak = max((length for outcome, length in runs if outcome == WON), default=0)

    @property
    def rules(self) -> Rules:
        return Rules.preset(self._results[0].game)

    @property
    def wins(self) -> str:
        return _share(self.won, self.played)

    @property
    def figures(self) -> dict[str, int | str]:
        """By their labels, for results that are all of one game."""
        rules, counts = self.rules, Counter[str]()
        for result in self._results:
            counts.update(result.figures)
        shown: dict[str, int | str] = {"Best streak": self.best_streak}
        if rules.trump == "bid":
            shown["Bids made"] = _share(counts["made"], counts["bids"])
            shown["Bidders set"] = counts["sets"]
        else:
            shown["Jacks hanged"] = sum(result.jacks for result in self._results)
            shown["Jacks lost"] = counts["jacks lost"]
        shown["Clean sweeps"] = counts["sweeps"]
        rarer = {"kicked": "{Points} kicked", "smudges": "Smudges made", "moons": "Moons shot"}
        return shown | {
            rules.words.fill(rarer[name]): counts[name] for name in rarer if counts[name]
        }


def by_game(results: Sequence[Result]) -> list[Statistics]:
    """The most played first."""
    games: dict[str, list[Result]] = {}
    for result in results:
        games.setdefault(result.game, []).append(result)
    return list(map(Statistics, sorted(games.values(), key=len, reverse=True)))


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "–"
