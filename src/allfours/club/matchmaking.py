"""Who plays whom, of those who are looking for a game. Whoever has waited longest goes first."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from allfours.core.rules import Rules
from allfours.table.entries import Visitor
from allfours.table.strangers import guest_name

OTHERS_MAY_JOIN_FOR = 5.0
"""Seconds that someone who accepts bots waits for the others to accept them too."""

Blocks = Collection[tuple[Visitor, Visitor]]


class Wanted(NamedTuple):
    """A preset under its own rules."""

    game: str = "all-fours"
    players: int = 2

    @property
    def rules(self) -> Rules:
        """A ValueError says why there is no such game."""
        return _rules(self.game, self.players)


@lru_cache(maxsize=128)
def _rules(game: str, players: int) -> Rules:
    return Rules.preset(game, players=players)


class Seek(NamedTuple):
    identities: tuple[Visitor, ...]
    """The one that takes the seat, then those of the same person's other devices."""
    name: str
    wanted: Wanted
    party: str = ""
    """The code that two friends share, to be seated as partners."""
    address: str = ""
    """A hash of where they are."""

    @property
    def person(self) -> Visitor:
        return min(self.identities)

    @property
    def shown_name(self) -> str:
        return self.name or guest_name(self.identities[0])


class Waiting(NamedTuple):
    """One page's seek. Rounds of matching are numbered across all processes."""

    seek: Seek
    entered: int
    confirmed: int
    """The last round in which its process said that the page was still open."""
    wants_bots_at: float | None = None


Unit = tuple[Waiting, ...]
"""One person, or two friends who are not to be parted."""


class Match(NamedTuple):
    wanted: Wanted
    seats: tuple[Seek | None, ...]

    @property
    def people(self) -> list[Seek]:
        return [seek for seek in self.seats if seek]


def pools(waiting: Iterable[Waiting]) -> dict[Wanted, list[Unit]]:
    """Those who are ready for each game, oldest first. A party is ready once both are here."""
    pages: dict[tuple[Wanted, str, Visitor], Waiting] = {}
    for each in sorted(waiting, key=lambda each: each.entered):
        key = each.seek.wanted, each.seek.party, each.seek.person
        other = pages.setdefault(key, each)
        pages[key] = other._replace(
            confirmed=max(each.confirmed, other.confirmed),
            wants_bots_at=other.wants_bots_at or each.wants_bots_at,
        )
    groups: defaultdict[tuple[Wanted, str, Visitor], list[Waiting]] = defaultdict(list)
    for (wanted, party, person), each in pages.items():
        groups[wanted, party, "" if party else person].append(each)
    found: defaultdict[Wanted, list[Unit]] = defaultdict(list)
    for (wanted, party, _), group in groups.items():
        if not party or len(group) > 1:
            found[wanted].append(tuple(group[:2]))
    return found


def matches(waiting: Iterable[Waiting], blocks: Blocks, now: float) -> Iterator[Match]:
    """No person is in two, whatever number of pages they have open."""
    seated: set[Visitor] = set()

    def is_free(unit: Unit) -> bool:
        return all(seated.isdisjoint(each.seek.identities) for each in unit)

    for wanted, units in pools(waiting).items():
        pool = {number: unit for number, unit in enumerate(units) if _agree(unit, blocks)}
        for number, first in list(pool.items()):
            if number not in pool or not is_free(first):
                continue
            others = ((n, unit) for n, unit in pool.items() if n != number and is_free(unit))
            seats, taken = _gather(wanted, first, others, blocks)
            if None in seats:
                if (asked_at := _wants_bots_at(first)) is None:
                    continue
                willing = [(n, pool[n]) for n in taken if _wants_bots_at(pool[n]) is not None]
                if len(willing) < len(taken) and now < asked_at + OTHERS_MAY_JOIN_FOR:
                    continue
                seats, taken = _gather(wanted, first, willing, blocks)
            for each in (number, *taken):
                del pool[each]
            match = Match(wanted, seats)
            seated.update(who for seek in match.people for who in seek.identities)
            yield match


def _wants_bots_at(unit: Unit) -> float | None:
    return min((each.wants_bots_at for each in unit if each.wants_bots_at), default=None)


def _gather(
    wanted: Wanted, first: Unit, others: Iterable[tuple[int, Unit]], blocks: Blocks
) -> tuple[tuple[Seek | None, ...], list[int]]:
    """The seats, as far as they can be filled, and which of the others are in them."""
    rules = wanted.rules
    size, group, taken = rules.players // rules.sides, list(first), []
    sides: list[list[Waiting]] = [list(first), *([] for _ in range(rules.sides - 1))]
    for number, unit in others:
        roomy = [side for side in sides if len(side) + len(unit) <= size]
        if roomy and _agree([*group, *unit], blocks):
            max(roomy, key=len).extend(unit)  # That leaves the most room for a party.
            group += unit
            taken.append(number)
            if len(group) == rules.players:
                break
    seats: list[Seek | None] = [None] * rules.players
    for side, members in enumerate(sides):
        for seat, member in zip(rules.seats_of(side), members, strict=False):
            seats[seat] = member.seek
    return tuple(seats), taken


def _agree(group: Sequence[Waiting], blocks: Blocks) -> bool:
    """Each must be known to be there since the last came: a dead process vouches for nobody."""
    if min(each.confirmed for each in group) < max(each.entered for each in group):
        return False
    return not any(
        one == other or (one, other) in blocks or (other, one) in blocks
        for place, each in enumerate(group)
        for earlier in group[:place]
        for one, other in product(each.seek.identities, earlier.seek.identities)
    )
