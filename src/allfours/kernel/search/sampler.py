"""Deals of the hidden cards that fit all that the rules prove, each with a weight.

Every deal is built to fit, so none is wasted on a seat with the wrong number of trumps. After an
exchange, how many trumps each seat holds is drawn first: see `trump_counts`.
"""

from allfours.kernel.compiling import Array, compiled, entry_point, inlined, lowest, size
from allfours.kernel.rules.exchange import plain_cards
from allfours.kernel.rules.position import (
    GIVE,
    HIDDEN,
    NAMING,
    PLAYING,
    STAND,
    Position,
    after,
    held,
    top_card,
)
from allfours.kernel.search.clues import Clues, some_of, ways_to_choose
from allfours.kernel.search.the_rest import deal_plain_rest, has_sorted_rest
from allfours.kernel.search.trump_counts import deal_trumps, weigh_trump_counts


@entry_point
def gather_clues(trail: Array, clues: Array) -> None:
    """From the last position of a view's trail."""
    at, known = trail[-1], clues[0]
    seen = at.gone
    for place in range(at.drawn, at.settled):
        seen |= 1 << at.pack[place]
    for seat in range(at.players):
        seen |= at.hands[seat] | at.buried[seat]
        if at.hands[seat] & HIDDEN:
            known.held[seat] = held(at, seat) - size(at.hands[seat] & at.all_cards)
            known.buried[seat] = at.threw[seat]
            known.hidden_seats |= 1 << seat
    known.unseen = at.all_cards & ~seen
    if _has_exchanged(at):
        weigh_trump_counts(at, known)


@compiled
def deal_hidden(at: Position, clues: Clues) -> float:
    """Fill in the hidden hands and what they put face down, and put the rest in the stock.

    Returns the weight that makes all the deals that the rules allow equally likely, which is
    the number of hands that each seat was dealt from. It is 0 if the cards did not go round.
    """
    weight, pool = 1.0, clues.unseen
    for seat in range(at.players):
        at.hands[seat] &= at.all_cards
    if _has_exchanged(at):
        weight, pool = deal_trumps(at, clues), pool & plain_cards(at)
        for seat in range(at.players):
            if weight and clues.buried[seat] and has_sorted_rest(at, seat):
                weight *= deal_plain_rest(at, clues, seat)
                pool &= ~(at.hands[seat] | at.buried[seat])
    for seat in range(at.players):
        wanted = clues.held[seat] - size(at.hands[seat] & clues.unseen)
        weight *= ways_to_choose(size(pool & ~at.voids[seat]), wanted)
        if not weight:
            return 0.0
        at.hands[seat] |= some_of(at, pool & ~at.voids[seat], wanted)
        pool &= ~at.hands[seat]
    stock = clues.unseen
    for seat in range(at.players):
        wanted = clues.buried[seat] - size(at.buried[seat] & clues.unseen)
        weight *= ways_to_choose(size(pool), wanted)
        if not weight:
            return 0.0
        at.buried[seat] |= some_of(at, pool, wanted)
        pool &= ~at.buried[seat]
        stock &= ~(at.hands[seat] | at.buried[seat])
    _stack(at, stock)
    if at.call == STAND and at.stand_needs_trump:
        return weight if _had_trump(at, after(at, at.dealer)) else 0.0
    if at.call == GIVE and at.give_needs_trump:
        return weight if _had_trump(at, at.dealer) else 0.0
    return weight


@inlined
def _has_exchanged(at: Position) -> bool:
    return bool(at.exchanges and at.phase > NAMING)


@inlined
def _stack(at: Position, stock: int) -> None:
    """A draw to come is shuffled now, so that every move is tried on the same one."""
    for place in range(at.settled, at.pack_size):
        at.pack[place], stock = lowest(stock), stock & stock - 1
    if at.exchanges and at.phase < PLAYING:
        drawn = at.drawn
        for place in range(at.settled, at.pack_size):
            at.drawn = place
            top_card(at)
        at.drawn = drawn


@inlined
def _had_trump(at: Position, seat: int) -> bool:
    return bool((at.hands[seat] | at.spent[seat]) & at.trumps)
