"""The order of a group's teams where their figures are equal."""

from collections import deque
from collections.abc import Callable, Sequence
from itertools import combinations, count, groupby
from typing import Literal, NamedTuple

from allfours.club.standings import Result, merit, team_standings
from allfours.club.tournament.match import Match, key_of
from allfours.club.tournament.state import Tournament

Meet = Callable[[int, int, int], Match]
"""The tie-break of that number, between two teams."""


class Tie(NamedTuple):
    teams: tuple[int, ...]
    """Best first, as far as they are parted."""
    parted_by: Literal["meetings", "tie-break", "choice", "seed"] | None
    places: int = 0
    """How many of them go through, if some do and some do not."""


class GroupOrder(NamedTuple):
    teams: list[int]
    ties: list[Tie]


def ordered(tournament: Tournament, levels: Sequence[list[int]], meet: Meet | None) -> GroupOrder:
    """`levels` are the teams that share each place. There is no `meet` until all have played."""
    teams: list[int] = []
    ties = []
    for level in levels:
        parts = _by_meetings(tournament, sorted(level))
        if len(parts) > 1:
            ties.append(Tie(tuple(each for part in parts for each in part), "meetings"))
        for part in parts:
            places = tournament.plan.qualifiers - len(teams)
            if len(part) > 1 and places > 0:
                ties.append(_still_level(tournament, part, places, meet))
                teams += ties[-1].teams
            else:
                teams += part
    return GroupOrder(teams, ties)


def _by_meetings(tournament: Tournament, level: list[int]) -> list[list[int]]:
    """By matches won among themselves and then by the usual figures, again for any left level."""
    if len(level) == 1:
        return [level]
    results = [
        Result(
            str(one),
            str(other),
            *score.games,
            *(score.jacks if tournament.plan.tallies_jacks else ()),
        )
        for one, other in combinations(level, 2)
        if (score := tournament.result_of(key_of("group", 0, ((one,), (other,)))))
    ]
    in_full = tournament.plan.edition > 1
    figures = {
        int(row.team): (row.won, *merit(row) * in_full)
        for row in team_standings(results, map(str, level))
    }
    ranked = sorted(level, key=figures.__getitem__, reverse=True)
    parts = [list(part) for _, part in groupby(ranked, figures.__getitem__)]
    if len(parts) == 1 or not in_full:
        return parts
    return [finer for part in parts for finer in _by_meetings(tournament, part)]


def _still_level(tournament: Tournament, level: list[int], places: int, meet: Meet | None) -> Tie:
    if places >= len(level) or tournament.plan.edition == 1:
        return Tie(tuple(level), "seed")
    if meet is None:
        return Tie(tuple(level), None, places)
    chosen = tournament.choices.get(tuple(level), ())
    through = chosen if len(chosen) == places else _played_off(level, places, meet)
    if through is None:
        return Tie(tuple(level), None, places)
    others = (each for each in level if each not in through)
    return Tie((*through, *others), "choice" if through is chosen else "tie-break", places)


def _played_off(level: list[int], places: int, meet: Meet) -> Sequence[int] | None:
    """A knockout for each place in turn, so that every team has as many chances as any other.

    None while a match is to be played. Teams that neither come to one are in no later knockout.
    """
    through: list[int] = []
    left, numbers = list(level), count(1)
    while len(through) < places < len(through) + len(left):
        queue = deque(reversed(left))
        while len(queue) > 1:
            match = meet(next(numbers), queue.popleft(), queue.popleft())
            if not match.done:
                return None
            queue += match.winner or ()
            left = [each for each in left if match.winner or each not in match.entrants]
        through += queue
        left = [each for each in left if each not in through]
    return through + left
