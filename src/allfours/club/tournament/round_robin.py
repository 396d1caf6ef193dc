"""Everyone plays everyone once. In an odd group, each also has one bye."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from allfours.club.tournament.entries import Fixture, Round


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


def members_of(rounds: Sequence[Round]) -> list[int]:
    return sorted({side[0] for fixtures in rounds for fixture in fixtures for side in fixture})


def with_another(
    rounds: Sequence[Round], newcomer: int, is_fixed: Callable[[Fixture], bool]
) -> tuple[Round, ...]:
    """Fixed matches keep their round, and each other takes the first in which its teams are free.

    The newcomer takes the place of the bye, or brings one for everybody.
    """
    placed: defaultdict[int, list[Fixture]] = defaultdict(list)
    busy: defaultdict[int, int] = defaultdict(int)  # A bit for each round; under -1, the bye's.

    def teams(fixture: Fixture) -> tuple[int, int]:
        return fixture[0][0], fixture[1][0] if len(fixture) > 1 else -1

    def place(fixture: Fixture, number: int) -> None:
        placed[number].append(fixture)
        for team in teams(fixture):
            busy[team] |= 1 << number

    kept, now = set(), len(rounds)
    for number, fixtures in enumerate(rounds):
        for fixture in (each for each in fixtures if len(each) > 1):
            if is_fixed(fixture):
                kept.add(fixture)
                place(fixture, number)
            else:
                now = min(now, number)
    whole = all_play_all([*members_of(rounds), newcomer])
    for fixtures in whole[now:] + whole[:now]:
        for fixture in (each for each in fixtures if each not in kept):
            one, other = teams(fixture)
            taken = busy[one] | busy[other] | ((1 << now) - 1)
            place(fixture, (~taken & (taken + 1)).bit_length() - 1)
    return tuple(tuple(placed[number]) for number in sorted(placed))


def snaked(entrants: int, groups: int) -> list[list[int]]:
    """Seeds are dealt to the groups there and back, so that the groups are about as strong."""
    there_and_back = [*range(groups), *reversed(range(groups))]
    return [
        [seed for seed in range(entrants) if there_and_back[seed % (2 * groups)] == group]
        for group in range(groups)
    ]
