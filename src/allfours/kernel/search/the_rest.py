"""The hidden plain cards of the seat with the rest: all that it kept beat all that it threw.

The best card that it threw is drawn first, by how many deals go with it.
"""

from allfours.kernel.compiling import compiled, inlined, size
from allfours.kernel.rules.exchange import plain_cards, rest_seat
from allfours.kernel.rules.position import (
    CUTTING,
    RANKS,
    SUITED,
    SUITS,
    Position,
    random_fraction,
)
from allfours.kernel.search.clues import Clues, some_of, ways_to_choose


@inlined
def has_sorted_rest(at: Position, seat: int) -> bool:
    return bool(at.phase >= CUTTING and seat == rest_seat(at))


@inlined
def ways_to_sort(at: Position, clues: Clues, seat: int, kept: int) -> float:
    """How many ways there are for it to hold that many unseen plain cards, and throw the others."""
    return _count_up(at, clues, seat, kept, -1.0)[0]


@compiled
def deal_plain_rest(at: Position, clues: Clues, seat: int) -> float:
    """After its trumps, and before any other plain cards. Returns the ways to have done so."""
    kept = clues.held[seat] - size(at.hands[seat])
    ways = clues.sortings[kept]
    _, best, lower = _count_up(at, clues, seat, kept, random_fraction(at) * ways)
    higher = clues.unseen & plain_cards(at) & ~(lower | best | at.voids[seat])
    at.hands[seat] |= some_of(at, higher, kept)
    at.buried[seat] = best | some_of(at, lower, clues.buried[seat] - 1)
    return float(ways)


@compiled
def _count_up(
    at: Position, clues: Clues, seat: int, kept: int, enough: float
) -> tuple[float, int, int]:
    """Add up the ways with each card as the best thrown, from the lowest, until there are `enough`.

    Returns them, with that card and those below it. If `enough` is negative, it counts all.
    """
    plain = plain_cards(at)
    ways, lower, higher = 0.0, 0, clues.unseen & plain
    for place in range(SUITED):
        card = 1 << place % SUITS * RANKS + place // SUITS
        if card & plain & at.spent[seat]:
            break
        if card & higher:
            higher &= ~card
            thrown = ways_to_choose(size(lower), clues.buried[seat] - 1)
            ways += thrown * ways_to_choose(size(higher & ~at.voids[seat]), kept)
            if ways > enough >= 0:
                return ways, card, lower
            lower |= card
    return ways, 0, 0
