"""Everyone plays everyone once. In an odd group, each also has one bye."""

import random
from collections.abc import Callable, Sequence
from itertools import count

from allfours.club.tournament.entries import Fixture, Round

_Pair = tuple[int, int]
_TRIES_FOR_EACH = 400


def all_play_all(members: Sequence[int]) -> tuple[Round, ...]:
    """By the circle method. The last member, or the bye, stays put while the others go round."""
    ring = members if len(members) % 2 else members[:-1]
    size, centre = len(ring), members[len(ring) :]

    def fixture(*entrants: int) -> Fixture:
        return tuple((each,) for each in sorted(entrants))

    return tuple(
        (
            fixture(ring[turn], *centre),
            *(fixture(ring[(turn + n) % size], ring[turn - n]) for n in range(1, (size + 1) // 2)),
        )
        for turn in range(size)
    )


def times_round(rounds: Sequence[Round]) -> list[Sequence[Round]]:
    """The second time begins where a match comes again."""
    seen: set[Fixture] = set()
    for number, fixtures in enumerate(rounds):
        if not seen.isdisjoint(fixtures):
            return [rounds[:number], rounds[number:]]
        seen.update(fixtures)
    return [rounds]


def members_of(rounds: Sequence[Round]) -> list[int]:
    return sorted({side[0] for fixtures in rounds for fixture in fixtures for side in fixture})


def with_another(
    rounds: Sequence[Round], newcomer: int, is_fixed: Callable[[Fixture], bool]
) -> tuple[Round, ...]:
    """In as few rounds as are found to do. Fixed matches keep theirs, and others move if they must.

    The newcomer takes the place of the bye, or brings one for everybody.
    """
    members = members_of(rounds)
    drawn = {
        (fixture[0][0], fixture[1][0]): number
        for number, fixtures in enumerate(rounds)
        for fixture in fixtures
        if len(fixture) > 1
    }
    fixed = {pair for pair in drawn if is_fixed(((pair[0],), (pair[1],)))}
    free_from = dict.fromkeys([*members, newcomer], 0)
    for pair in fixed:
        free_from |= {team: max(free_from[team], drawn[pair] + 1) for team in pair}
    starts = sorted(free_from[team] for team in members)
    needed = max(start + len(members) - n for n, start in enumerate(starts))
    byes = len(members) % 2 == 0
    for length in count(max(needed, len(rounds), len(members) + byes)):
        timetable = _Timetable(length, free_from, drawn, set(fixed))
        if timetable.fits_in([(team, newcomer) for team in members]):
            return timetable.rounds(byes)
    raise AssertionError


class _Timetable:
    """Dinitz and Stinson's hill climb: a match with no free round takes one from another match."""

    def __init__(
        self, length: int, free_from: dict[int, int], drawn: dict[_Pair, int], fixed: set[_Pair]
    ) -> None:
        self._free_from, self._fixed = free_from, fixed
        self._playing: list[dict[int, _Pair]] = [{} for _ in range(length)]
        for pair, number in drawn.items():
            self._place(pair, number)

    def fits_in(self, pairs: list[_Pair]) -> bool:
        waiting = []
        for pair in sorted(pairs, key=lambda each: self._open(*each)[:1]):
            if found := self._open(*pair):
                self._place(pair, found[0])
            else:
                waiting.append(pair)
        # The newcomer's first match is with whoever is idle now.
        self._fixed.update([each[pairs[0][1]] for each in self._playing if pairs[0][1] in each][:1])
        rng = random.Random(0)
        for _ in range(_TRIES_FOR_EACH * len(pairs)):
            if not waiting:
                break
            pair = waiting.pop(rng.randrange(len(waiting)))
            if found := self._open(*pair):
                self._place(pair, found[0])
            else:
                waiting.append(self._displace(pair, rng))
        return not waiting

    def rounds(self, byes: bool) -> tuple[Round, ...]:
        """Each team's bye is the first round that it has free."""
        used = [playing for playing in self._playing if playing]
        fixtures: list[list[Fixture]] = [
            [((one,), (other,)) for one, other in dict.fromkeys(playing.values())]
            for playing in used
        ]
        for team in self._free_from if byes else ():
            idle = next(n for n, playing in enumerate(used) if team not in playing)
            fixtures[idle].append(((team,),))
        return tuple(map(tuple, fixtures))

    def _open(self, *teams: int) -> list[int]:
        first = max(self._free_from[team] for team in teams)
        later = enumerate(self._playing[first:], first)
        return [number for number, playing in later if playing.keys().isdisjoint(teams)]

    def _place(self, pair: _Pair, number: int) -> None:
        self._playing[number] |= dict.fromkeys(pair, pair)

    def _displace(self, pair: _Pair, rng: random.Random) -> _Pair:
        """Returns whichever match is then without a round."""
        free, busy = rng.sample(pair, 2)
        rounds = [
            number
            for number in self._open(free)
            if number >= self._free_from[busy] and self._playing[number][busy] not in self._fixed
        ]
        if not rounds:
            return pair
        displaced = self._playing[number := rng.choice(rounds)][busy]
        for team in displaced:
            del self._playing[number][team]
        self._place(pair, number)
        return displaced


def snaked(entrants: int, groups: int) -> list[list[int]]:
    """Seeds are dealt to the groups there and back, so that the groups are about as strong."""
    there_and_back = [*range(groups), *reversed(range(groups))]
    return [
        [seed for seed in range(entrants) if there_and_back[seed % (2 * groups)] == group]
        for group in range(groups)
    ]
