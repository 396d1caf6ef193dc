"""What the tables have said of a match: its running score, its result, or a conflict."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import combinations

from allfours.club.assignment import Score, Terms
from allfours.club.tournament import entries as log
from allfours.club.tournament.match import Match
from allfours.club.tournament.state import Tournament

_ORGANISER = -1


class Reports:
    def __init__(self, tournament: Tournament, match: Match) -> None:
        self._match, self._terms = match, match.terms
        self._all = tournament.reports.get(match.key, ())
        self._revisions = tournament.revisions
        self._by_tables = isinstance(tournament.results.get(match.key), log.Settled)
        self._in_order = sorted(self._all, key=lambda one: (one.score.deals, sum(one.score.games)))
        self.furthest = {each.part: each.score for each in self._in_order}
        """For each of the match's tables. Of two sheets that are level, it is the later."""
        if resumed := tournament.resumed.get(match.key):
            # One table's sheet begins from the organiser's score. Several each add to it.
            self.furthest.setdefault(0 if self._terms.tables == 1 else _ORGANISER, resumed)

    @property
    def running(self) -> Score | None:
        return self._total(self.furthest) if self.furthest else None

    def here(self, part: int) -> Score:
        return self.furthest.get(part, Score.nil(len(self._match.sides)))

    def rival(self, part: int, sheet: str) -> log.Reported | None:
        """The furthest of that table's other sheets."""
        others = (each for each in reversed(self._in_order) if each.part == part)
        return next((each for each in others if each.sheet != sheet), None)

    def came_before(self, report: log.Reported, sheet: str) -> bool:
        """Whether that sheet both began to report after this one's, and has had the last word."""
        table = report.match, report.part
        began = [each[2] for each in self._revisions if each[:2] == table] + [sheet]
        latest = [each.sheet for each in self._all if each.part == report.part] + [sheet]
        return all(order.index(report.sheet) < order.index(sheet) for order in (began, latest))

    def elsewhere(self, part: int) -> Score:
        return self._sum(score for other, score in self.furthest.items() if other != part)

    @property
    def outcome(self) -> Score | None:
        """The result, once the reports reach one and agree."""
        total = self.running
        return total if total and self._terms.reached_by(total) and not self.claims else None

    @property
    def claims(self) -> list[Score]:
        """If the organiser must choose, what is claimed apart from any result that stands."""
        if not self._all:
            return []
        versions = [self._total(self.furthest | {each.part: each.score}) for each in self._all]
        total = self._total(self.furthest)
        if result := self._match.result:
            against = [each for each in versions if not self._leads_to(each, result)]
            if self._by_tables and total != result:
                against.append(total)
            return list(dict.fromkeys(against))
        if self._match.done:  # It was played after all, perhaps with no signal.
            return [total] if self._terms.reached_by(total) else []
        both_won = not self._terms.deals and min(total.games) >= self._terms.target
        agreed = all(
            self._leads_to(one, other) or self._leads_to(other, one)
            for (one, first), (other, second) in combinations(
                zip(versions, self._all, strict=True), 2
            )
            if first.part == second.part
        )
        return [] if agreed and not both_won else list(dict.fromkeys(versions))

    def _leads_to(self, early: Score, late: Score) -> bool:
        """Whether one could be the other, or a sheet that has fallen behind it."""
        if self._terms.reached_by(early):
            return early == late
        if self._terms.deals:
            return early.deals < late.deals or early.points == late.points
        return all(a <= b for a, b in zip(early.games, late.games, strict=True))

    def _sum(self, scores: Iterable[Score]) -> Score:
        return sum(scores, Score.nil(len(self._match.sides)))

    def _total(self, parts: Mapping[int, Score]) -> Score:
        """Games that other tables finish at the same moment do not take a side past the target."""
        total = self._sum(parts.values())
        return replace(total, games=tuple(min(each, self._terms.target) for each in total.games))


def under(terms: Terms, score: Score) -> Score:
    """Without the figures that do not count, so that they cannot be disputed."""
    nil = Score.nil(len(score.games))
    if terms.deals:
        return replace(nil, points=score.points, deals=score.deals)
    return replace(nil, games=score.games, jacks=score.jacks)
