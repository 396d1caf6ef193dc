"""How many trumps each hidden hand holds, given how many cards it threw, kept and drew."""

from allfours.kernel.compiling import compiled, inlined, size
from allfours.kernel.rules.exchange import plain_cards
from allfours.kernel.rules.position import DRAW_CHOSEN, Position, random_fraction
from allfours.kernel.search.clues import Clues, some_of, ways_to_choose
from allfours.kernel.search.the_rest import has_sorted_rest, ways_to_sort

KEPT_PLAIN = 0.05
"""The odds that a seat with the choice keeps a plain card: an ace, now and then."""


@compiled
def weigh_trump_counts(at: Position, clues: Clues) -> None:
    """Exact but for how one seat's voids bear on another's, which the weights put right."""
    trumps, stock = size(clues.unseen & at.trumps), at.players
    for count in range(trumps + 1):
        odds = ways_to_choose(at.pack_size - at.settled, count)
        clues.odds[stock, count] = clues.shared_odds[stock, count] = odds
        clues.corrections[stock, count] = 1 / odds if odds else 0.0
    for seat in range(at.players - 1, -1, -1):
        for count in range(min(trumps, clues.held[seat]) + 1):
            share = _share_of_deals(at, clues, seat, count)
            if share:
                clues.odds[seat, count] = share * _histories(at, clues, seat, count)
                clues.corrections[seat, count] = 1 / share
            for later in range(trumps - count + 1):
                both = clues.odds[seat, count] * clues.shared_odds[seat + 1, later]
                clues.shared_odds[seat, count + later] += both


@compiled
def deal_trumps(at: Position, clues: Clues) -> float:
    """Give the hidden hands theirs. Returns a weight as `deal_hidden` does."""
    pool, weight = clues.unseen & at.trumps, 1.0
    for seat in range(at.players):
        left = size(pool)
        luck, count = random_fraction(at) * clues.shared_odds[seat, left], -1
        while luck >= 0:
            count += 1
            if count > left:
                return 0.0
            luck -= clues.odds[seat, count] * clues.shared_odds[seat + 1, left - count]
        allowed = pool & ~at.voids[seat]
        weight *= clues.corrections[seat, count] * ways_to_choose(size(allowed), count)
        if not weight:
            return 0.0
        at.hands[seat] |= some_of(at, allowed, count)
        pool &= ~at.hands[seat]
    return float(weight * clues.corrections[at.players, size(pool)])


@inlined
def ways_to_have_kept(at: Position, seat: int, trumps: int, plain: int, kept_plain: int) -> float:
    """Of all that a seat had after its draw, if that many of those kept were plain."""
    ways = ways_to_choose(trumps, at.kept[seat] - kept_plain) * ways_to_choose(plain, kept_plain)
    for _ in range(kept_plain):
        ways *= KEPT_PLAIN * (at.draws == DRAW_CHOSEN)
    return ways


@inlined
def _histories(at: Position, clues: Clues, seat: int, count: int) -> float:
    """How many first hands and draws lead to one given hand, weighted by the seat's choices."""
    if not clues.hidden_seats >> seat & 1 or has_sorted_rest(at, seat):
        return 1.0
    plain = clues.held[seat] - count + size(at.spent[seat] & ~at.trumps)
    if not at.draws:  # Its cut is one of all that it might have made.
        return 1 / ways_to_choose(plain + clues.buried[seat], plain)
    trumps, ways = count + size(at.spent[seat] & at.trumps), 0.0
    for kept_plain in range(at.kept[seat] + 1):
        ways += ways_to_have_kept(at, seat, trumps, plain, kept_plain)
    return ways


@inlined
def _share_of_deals(at: Position, clues: Clues, seat: int, count: int) -> float:
    """The seat's possible cards, beside the orders in which so many could come off the pack."""
    trumps, plain = clues.unseen & at.trumps, clues.unseen & plain_cards(at)
    others = taken = clues.held[seat] - count
    ways = ways_to_choose(size(plain & ~at.voids[seat]), others)
    if clues.buried[seat] and has_sorted_rest(at, seat):
        ways = clues.sortings[others] = ways_to_sort(at, clues, seat, others)
        taken += clues.buried[seat]
    ways *= ways_to_choose(size(trumps & ~at.voids[seat]), count)
    if ways:
        for dealt in range(count):
            ways /= size(trumps) - dealt
        for dealt in range(taken):
            ways /= size(plain) - dealt
    return ways
