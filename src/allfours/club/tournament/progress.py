"""What follows from a tournament's facts: its matches, its standings and its champion."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import groupby

from allfours.club.assignment import Terms
from allfours.club.standings import (
    PlayerStanding,
    Points,
    PointsResult,
    PointsStanding,
    Result,
    Standing,
    merit,
    player_standings,
    points_standings,
    team_standings,
)
from allfours.club.tournament import bracket, ties
from allfours.club.tournament.bracket import Qualifier, drawn_apart
from allfours.club.tournament.entries import Fixture, Side
from allfours.club.tournament.match import Match, Stage, key_of
from allfours.club.tournament.plan import reseated
from allfours.club.tournament.round_robin import members_of
from allfours.club.tournament.state import Tournament
from allfours.club.tournament.withdrawals import as_it_stands
from allfours.core.rules import Rules


class Progress:
    """Get one from `progress_of`, and change nothing in it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.plan, self.names = tournament, tournament.plan, tournament.names
        self.entrant = {name: number for number, name in enumerate(self.names)}
        self.turn_of = _order_of_rounds(tournament)
        """Where each round comes in the order of play."""
        self.matches = self._rounds()
        """In the order of play."""
        self.members = [members_of(rounds) for rounds in tournament.groups.values()]
        in_groups = self.members if self.plan.format == "groups" else ()
        self.orders = [self._order(group) for group, _ in enumerate(in_groups)]
        """Of those still in each group, where there are playoffs."""
        self.seeded = bool(self.matches) and self._rounds_are_over()
        """Whether the groups or rounds have settled who goes on."""
        self.seeds: dict[int, int] = {}
        """The seed, from 1, at each node where somebody enters the bracket."""
        self.through: dict[int, Side | None] = {}
        """Who has come through each node of the bracket: None if undecided, and () if nobody."""
        self.champion = self._play_off()
        self.by_key = {match.key: match for match in self.matches if match.playable}

    def counted(self, *stages: Stage) -> list[Match]:
        """Those with a result, and the byes of the rounds that play has reached."""
        matches = [match for match in self.matches if match.stage in stages]
        # Where a bye is worth points, a walkover that is given weeks ahead must bring none forward.
        played = (m for m in matches if m.result and not (m.walkover and self.plan.by_points))
        reached = {(each.stage, each.group): self._turn(each) for each in played}
        waiting = {(each.stage, each.group) for each in matches if not each.done}

        def is_due(bye: Match) -> bool:
            section = bye.stage, bye.group
            return section not in waiting or self._turn(bye) <= reached.get(section, 0)

        return [
            each
            for each in matches
            if not each.off and (each.result or (each.unopposed and is_due(each)))
        ]

    def _turn(self, match: Match) -> int:
        return match.round if match.is_earned else self.turn_of[match.round]

    @cached_property
    def groups_in_play(self) -> set[int]:
        return {each.group for each in self.matches if each.stage == "group" and not each.done}

    @cached_property
    def standings(self) -> list[list[Standing]]:
        """Of each group, or of the whole of a knockout. Empty where points decide."""
        if self.plan.terms.deals:
            return []
        stage: Stage = "bracket" if self.plan.format == "knockout" else "group"
        groups = self.members or [list(range(len(self.names)))]
        results: list[list[Result]] = [[] for _ in groups]
        for match in self.counted(stage):
            results[match.group] += self.results_in(match)
        return list(map(self._table, results, groups))

    def _table(self, results: list[Result], members: list[int]) -> list[Standing]:
        """A leaver with nothing to its name comes last, though it has lost no game."""
        leavers = self.tournament.withdrawn
        gone = {self.names[n] for n in members if n in leavers and leavers[n].keeps is not None}
        gone -= {team for result in results for team in result[:2]} if gone else set()
        rows = team_standings(
            results, (self.names[n] for n in members if self.names[n] not in gone)
        )
        return rows + [row._replace(place=len(rows) + 1) for row in team_standings((), gone)]

    @cached_property
    def points(self) -> list[PlayerStanding]:
        rows = (row for match in self.counted("table") for row in self.points_in(match))
        return player_standings(rows, self.names)

    @cached_property
    def league_points(self) -> list[PointsStanding]:
        """A leaver with nothing to its name comes last, though others are below zero."""
        results = [row for match in self.counted("group") for row in self.points_results_in(match)]
        gone = {self.names[each] for each in self.tournament.withdrawn}
        gone -= {team for result in results for team in result[:2]}
        rows = points_standings(results, (name for name in self.names if name not in gone))
        return rows + [row._replace(place=len(rows) + 1) for row in points_standings((), gone)]

    @cached_property
    def at_station(self) -> dict[int, Match]:
        """The matches that have been called and are not over."""
        found = {}
        for station, key in sorted(self.tournament.stations.items()):
            if (match := self.by_key.get(key)) and match.pending:
                found[station] = match
        return found

    @property
    def unsettled(self) -> list[Match]:
        return [self.by_key[key] for key in self.tournament.unsettled if key in self.by_key]

    @cached_property
    def station_of(self) -> dict[str, int]:
        return {match.key: station for station, match in self.at_station.items()}

    @property
    def stations(self) -> int:
        """How many matches can be played at once."""
        needed = max(len(self.names) // (4 if self.plan.progressive else 2), 1)
        return min(self.plan.tables // self.plan.terms.tables or needed, needed)

    def tables_of(self, station: int) -> range:
        """Tables are numbered from 1."""
        width = self.plan.terms.tables
        return range(station * width + 1, (station + 1) * width + 1)

    def rules_of(self, match: Match) -> Rules:
        if self.plan.progressive and len(match.entrants) < 4:
            return reseated(self.plan.rules, len(match.sides), len(match.sides))
        return self.plan.rules

    def results_in(self, match: Match) -> Iterator[Result]:
        if score := match.result:
            home, away = (self.names[each] for each in match.entrants)
            yield Result(
                home, away, *score.games, *(score.jacks if self.plan.tallies_jacks else ())
            )
        for entrant in self._credited(match):
            yield Result(self.names[entrant], None, match.terms.target)

    def points_results_in(self, match: Match) -> Iterator[PointsResult]:
        if score := match.result:
            home, away = (self.names[each] for each in match.entrants)
            came = [0 if games else None for games in score.games]
            yield PointsResult(home, away, *(came if match.walkover else score.points))
        for entrant in self._credited(match):
            yield PointsResult(self.names[entrant], None)

    def points_in(self, match: Match) -> Iterator[Points]:
        for side, points in zip(match.sides, match.figures, strict=False):
            yield from (Points(self.names[each], points) for each in side or ())
        yield from (Points(self.names[each], None) for each in self._credited(match))

    def _is_in(self, entrant: int) -> bool:
        leaver = self.tournament.withdrawn.get(entrant)
        return leaver is None or leaver.keeps_place

    def _credited(self, match: Match) -> Iterator[int]:
        for entrant in match.unopposed:
            if self._is_in(entrant) or self.tournament.withdrawn[entrant].keeps is not None:
                yield entrant

    def _rounds(self) -> list[Match]:
        stage: Stage = "table" if self.plan.progressive else "group"
        terms, matches = self.plan.terms, []
        for group, rounds in self.tournament.groups.items():
            met = Counter[Fixture]()
            for number, fixtures in enumerate(rounds, 1):
                label, postponed = f"Round {number}", self.tournament.is_postponed(number)
                for sides in fixtures:
                    key = key_of(stage, number if stage == "table" else met[sides], sides)
                    met[sides] += 1
                    drawn = Match(
                        key, stage, number, label, sides, terms, group=group, postponed=postponed
                    )
                    matches.append(as_it_stands(self.tournament, drawn))
        return sorted(matches, key=self._turn)

    def _order(self, group: int) -> ties.GroupOrder:
        """It adds any tie-breaks that the group has come to."""
        rows = [row for row in self.standings[group] if self._is_in(self.entrant[row.team])]
        places = groupby(rows, key=lambda row: row.place)
        levels = [[self.entrant[row.team] for row in level] for _, level in places]
        meet = None if group in self.groups_in_play else partial(self._tie_break, group)
        return ties.ordered(self.tournament, levels, meet)

    def _tie_break(self, group: int, number: int, *teams: int) -> Match:
        sides = tuple((each,) for each in sorted(teams))
        key, terms = key_of("tie", number, sides), self.plan.terms
        drawn = Match(key, "tie", number, "Tie-break", sides, terms, group=group)
        self.matches.append(as_it_stands(self.tournament, drawn))
        return self.matches[-1]

    def _rounds_are_over(self) -> bool:
        if self.plan.progressive and len(self.tournament.active) > 1:
            return self.matches[-1].round >= self.plan.rounds and self.rounds_are_played
        return self.rounds_are_played

    @property
    def rounds_are_played(self) -> bool:
        return all(match.done for match in self.matches if not match.node)

    def _play_off(self) -> int | None:
        if self.plan.format == "knockout":
            return self._knock_out("bracket", self.tournament.leaves, range(len(self.names)))
        if self.plan.format == "groups":
            left = [sum(map(self._is_in, members)) for members in self.members]
            places = sum(min(count, self.plan.qualifiers) for count in left)
            seeds = self._qualifiers() if self.seeded else [None] * places
            return self._knock_out("bracket", bracket.seeded(places), seeds)
        if not self.seeded:
            return None
        ranked = [(row.place, self.entrant[row[1]]) for row in self._final_table]
        ranked = sorted(each for each in ranked if self._is_in(each[1]))
        leaders = [entrant for place, entrant in ranked if place == ranked[0][0]]
        return self._knock_out("decider", bracket.seeded(len(leaders)), leaders)

    @property
    def _final_table(self) -> Sequence[PlayerStanding | PointsStanding | Standing]:
        if self.plan.progressive:
            return self.points
        return self.league_points if self.plan.by_points else self.standings[0]

    def _knock_out(
        self, stage: Stage, leaves: Sequence[int], seeds: Iterable[int | None]
    ) -> int | None:
        """Add a bracket's matches, and return whoever has won it."""
        depth = bracket.level_of(max(leaves))
        through = self.through
        for number, (leaf, entrant) in enumerate(zip(leaves, seeds, strict=True), 1):
            if leaf:
                node = leaf << (depth - bracket.level_of(leaf))
                through[node], self.seeds[node] = None if entrant is None else (entrant,), number
        for level in reversed(range(depth)):
            label, terms = bracket.round_name(level), self._terms(stage, level)
            if stage == "decider":
                label = f"Decider, {label.lower()}" if depth > 1 else "Decider"
            for node in range(1 << level, 2 << level):
                feeders = [through[each] for each in (2 * node, 2 * node + 1) if each in through]
                if not feeders:
                    continue
                sides = tuple(side for side in feeders if side != ())
                match = Match(
                    "", stage, depth - level, label, sides, terms, node=node, off=not sides
                )
                if sides and None not in sides:
                    known = tuple(sorted(filter(None, sides)))
                    drawn = match._replace(key=key_of(stage, level, known), sides=known)
                    match = as_it_stands(self.tournament, drawn)
                self.matches.append(match)
                through[node] = (match.winner or ()) if match.done else None
        return winner[0] if (winner := through[1]) else None

    def _terms(self, stage: Stage, level: int) -> Terms:
        if self.plan.terms.deals:
            return Terms()
        return self.plan.final_terms if (stage, level) == ("bracket", 0) else self.plan.terms

    def _qualifiers(self) -> Sequence[int | None]:
        """Group winners are seeded first, then runners-up, each by their figures for a match."""
        rows = {self.entrant[row.team]: row for rows in self.standings for row in rows}

        def rank(team: Qualifier) -> tuple[int, list[Fraction]]:
            row = rows[team.entrant]
            return team.place, [-Fraction(n, max(row.played, 1)) for n in merit(row)]

        found = [
            Qualifier(place, group, entrant)
            for group, order in enumerate(self.orders)
            for place, entrant in enumerate(order.teams[: self.plan.qualifiers])
        ]
        return drawn_apart(sorted(found, key=rank), by_halves=self.plan.edition > 1)


def _order_of_rounds(tournament: Tournament) -> dict[int, int]:
    """By date. A round with none follows the round before it, and a postponed one comes last."""
    when, order = "", []
    for number in range(1, max(map(len, tournament.groups.values()), default=0) + 1):
        is_postponed = tournament.is_postponed(number)
        if number in tournament.dates and not is_postponed:
            when = tournament.dates[number].when
        order.append((is_postponed, when, number))
    return {number: turn for turn, (_, _, number) in enumerate(sorted(order), 1)}


progress_of = lru_cache(maxsize=16)(Progress)
