"""What follows from a tournament's facts: its matches, its standings and its champion."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import combinations, groupby

from allfours.club.assignment import Terms
from allfours.club.standings import (
    PlayerStanding,
    Points,
    Result,
    Standing,
    merit,
    player_standings,
    team_standings,
)
from allfours.club.tournament import bracket
from allfours.club.tournament.entries import Fixture, Side
from allfours.club.tournament.match import Match, Stage, key_of
from allfours.club.tournament.plan import reseated
from allfours.club.tournament.round_robin import members_of
from allfours.club.tournament.state import Tournament
from allfours.core.rules import Rules


class Progress:
    """Get one from `progress_of`, and change nothing in it."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament, self.plan, self.names = tournament, tournament.plan, tournament.names
        self.entrant = {name: number for number, name in enumerate(self.names)}
        self.matches = self._rounds()
        """In the order of play."""
        self.members = [members_of(rounds) for rounds in tournament.groups.values()]
        self.seeded = bool(self.matches) and self._rounds_are_over()
        """Whether the groups or rounds have settled who goes on."""
        self.seeds: dict[int, int] = {}
        """The seed, from 1, at each node where somebody enters the bracket."""
        self.through: dict[int, Side | None] = {}
        """Who has come through each node of the bracket."""
        self.champion = self._play_off()
        self.by_key = {match.key: match for match in self.matches if match.playable}

    def counted(self, *stages: Stage) -> list[Match]:
        """Those with a result, and the byes of the rounds that play has reached."""
        matches = [match for match in self.matches if match.stage in stages]
        reached = {(each.stage, each.group): each.round for each in matches if each.result}
        waiting = {(each.stage, each.group) for each in matches if not each.done}

        def is_due(bye: Match) -> bool:
            section = bye.stage, bye.group
            return section not in waiting or bye.round <= reached.get(section, 0)

        return [each for each in matches if each.result or (each.unopposed and is_due(each))]

    @cached_property
    def standings(self) -> list[list[Standing]]:
        """Of each group, or of the whole of a knockout. Progressive Pitch has `points` instead."""
        if self.plan.progressive:
            return []
        stage: Stage = "bracket" if self.plan.format == "knockout" else "group"
        groups = self.members or [list(range(len(self.names)))]
        results: list[list[Result]] = [[] for _ in groups]
        for match in self.counted(stage):
            results[match.group] += self.results_in(match)
        return [
            team_standings(rows, [self.names[each] for each in members])
            for rows, members in zip(results, groups, strict=True)
        ]

    @cached_property
    def points(self) -> list[PlayerStanding]:
        rows = (row for match in self.counted("table") for row in self.points_in(match))
        return player_standings(rows, self.names)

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
            yield Result(home, away, *score.games, *score.jacks)
        for entrant in filter(self._is_in, match.unopposed):
            yield Result(self.names[entrant], None, match.terms.target)

    def points_in(self, match: Match) -> Iterator[Points]:
        for side, points in zip(match.sides, match.figures, strict=False):
            yield from (Points(self.names[each], points) for each in side or ())
        yield from (Points(self.names[each], None) for each in filter(self._is_in, match.unopposed))

    def _is_in(self, entrant: int) -> bool:
        return self.tournament.withdrawn.get(entrant, True)

    def _rounds(self) -> list[Match]:
        stage: Stage = "table" if self.plan.progressive else "group"
        terms, matches = self.plan.terms, []
        for group, rounds in self.tournament.groups.items():
            for number, fixtures in enumerate(rounds, 1):
                label, meeting = f"Round {number}", number if stage == "table" else 0
                for sides in fixtures:
                    key = key_of(stage, meeting, sides)
                    result = self.tournament.result_of(key)
                    left = () if result else self._unopposed(sides)
                    matches.append(
                        Match(key, stage, number, label, sides, terms, result, left, group)
                    )
        return sorted(matches, key=lambda match: match.round)

    def _unopposed(self, sides: Fixture) -> Side:
        """Of teams that have both withdrawn, it is the one that went last."""
        withdrawn = self.tournament.withdrawn
        if len(sides) == 1:
            return sides[0]
        if not withdrawn or not any(each in withdrawn for side in sides for each in side):
            return ()
        everyone = sum(sides, ())
        staying = tuple(each for each in everyone if each not in withdrawn)
        return staying or (max(everyone, key=list(withdrawn).index),)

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
        rows = self.points if self.plan.progressive else self.standings[0]
        ranked = [(row.place, self.entrant[row[1]]) for row in rows]
        ranked = sorted(each for each in ranked if self._is_in(each[1]))
        leaders = [entrant for place, entrant in ranked if place == ranked[0][0]]
        return self._knock_out("decider", bracket.seeded(len(leaders)), leaders)

    def _knock_out(
        self, stage: Stage, leaves: Sequence[int], seeds: Iterable[int | None]
    ) -> int | None:
        """Add a bracket's matches, and return whoever has won it."""
        depth = bracket.level_of(max(leaves))
        through = self.through
        for number, (leaf, entrant) in enumerate(zip(leaves, seeds, strict=True), 1):
            node = leaf << (depth - bracket.level_of(leaf))
            through[node], self.seeds[node] = None if entrant is None else (entrant,), number
        for level in reversed(range(depth)):
            label, terms = bracket.round_name(level), self._terms(stage, level)
            if stage == "decider":
                label = f"Decider, {label.lower()}" if depth > 1 else "Decider"
            for node in range(1 << level, 2 << level):
                sides = tuple(through[each] for each in (2 * node, 2 * node + 1) if each in through)
                match = Match("", stage, depth - level, label, sides, terms, None, (), node=node)
                if sides and None not in sides:
                    known = tuple(sorted(filter(None, sides)))
                    result = self.tournament.result_of(key := key_of(stage, level, known))
                    left = () if result else self._unopposed(known)
                    match = match._replace(key=key, sides=known, result=result, unopposed=left)
                if sides:
                    self.matches.append(match)
                    through[node] = match.winner
        return winner[0] if (winner := through[1]) else None

    def _terms(self, stage: Stage, level: int) -> Terms:
        if self.plan.progressive:
            return Terms()
        return self.plan.final_terms if (stage, level) == ("bracket", 0) else self.plan.terms

    def in_order(self, group: int) -> list[Standing]:
        """Those still in it. A shared place goes by the matches between them, then by seed."""
        rows = [row for row in self.standings[group] if self._is_in(self.entrant[row.team])]
        ordered = []
        for _, level in groupby(rows, key=lambda row: row.place):
            tied = {self.entrant[row.team]: row for row in level}
            won = dict.fromkeys(tied, 0)
            for one, other in combinations(sorted(tied), 2):
                if score := self.tournament.result_of(key_of("group", 0, ((one,), (other,)))):
                    won[one if score.games[0] > score.games[1] else other] += 1
            ordered += [tied[each] for each in sorted(tied, key=lambda each: (-won[each], each))]
        return ordered

    def _qualifiers(self) -> Sequence[int | None]:
        """Group winners are seeded first, then runners-up, each by their figures for a match."""
        found = [
            (place, [-Fraction(n, max(row.played, 1)) for n in merit(row)], group, row.team)
            for group in range(len(self.members))
            for place, row in enumerate(self.in_order(group)[: self.plan.qualifiers])
        ]
        found.sort()
        places, groups = [each[0] for each in found], [each[2] for each in found]
        seeds = [self.entrant[each[3]] for each in found]
        for one, other in _swaps_to_part(groups, places):
            seeds[one], seeds[other] = seeds[other], seeds[one]
        return seeds


def _swaps_to_part(groups: list[int], places: list[int]) -> Iterator[tuple[int, int]]:
    """A seed that would meet its own group at once changes with the nearest of the same place."""
    seed_at = {leaf: seed for seed, leaf in enumerate(bracket.seeded(len(groups)))}
    rival = {seed: seed_at[leaf ^ 1] for leaf, seed in seed_at.items() if leaf ^ 1 in seed_at}

    def fits(group: int, seed: int) -> bool:
        return seed not in rival or groups[rival[seed]] != group

    for seed in reversed(range(len(groups))):
        if not fits(groups[seed], seed):
            for other in sorted(range(len(groups)), key=lambda each: abs(each - seed)):
                alike = places[other] == places[seed]
                if alike and fits(groups[other], seed) and fits(groups[seed], other):
                    groups[seed], groups[other] = groups[other], groups[seed]
                    yield seed, other
                    break


progress_of = lru_cache(maxsize=16)(Progress)
