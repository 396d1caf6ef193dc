"""Exact play with every card face up, the stock's included. All other sides gang up on one."""

import math
from typing import Any

import numpy as np

from allfours.kernel.compiling import (
    Array,
    compiled,
    copy_record,
    copy_start,
    entry_point,
    highest,
    inlined,
    lowest,
    size,
)
from allfours.kernel.rules.position import (
    MOST_CARDS,
    MOST_PIPS,
    PIPS_OF,
    PLAYING,
    PRINTED_SUIT,
    RANKS,
    SMALL_CARDS,
    STATE_BYTES,
    STOCK,
    SUITED,
    TWOS,
    Position,
    pips_in,
    side_of,
)
from allfours.kernel.rules.ranking import above, highest_trump, suit_of
from allfours.kernel.rules.scoring import count, is_smudge, scoring_card, worth_in
from allfours.kernel.rules.tricks import legal_cards, play_card, playable
from allfours.kernel.search.evaluation import POINT, point_lead, winning_chance

DEPTH = MOST_CARDS + 2
"""The most positions that one line of play can have."""
BOUNDS = np.dtype([("key", np.uint64), ("least", float), ("most", float)])
"""An entry of the transposition table, whose length is a power of two."""
_HONOURS = (1 << SUITED) - 1 & ~SMALL_CARDS
_HAIR = 1e-12
_MIX = np.uint64(0x9E3779B97F4A7C15)


@entry_point
def play_perfectly(line: Array, side: int, equity: Array, memory: Array) -> int:
    """Finish the deal in `line[0]`, which is in play. Counts the positions searched."""
    nodes = 0
    root: Any = np.int64(0)  # A cached recursive function crashes if it is passed a literal.
    at, least, most, value = line[0], -math.inf, math.inf, 0.5
    to_draw = at.pack_size - at.drawn if at.method == STOCK else 0
    for depth in range(at.hand_size * at.players + to_draw):  # So that each has the rules.
        copy_record(line[depth + 1], at)
    while most - least > _HAIR:  # MTD(f): asking only yes or no cuts off far more.
        bar = value + _HAIR if value == least else value - _HAIR
        value, _, searched = _search(line, root, side, bar, root - 1, equity, memory)
        least, most = (value, most) if value > bar else (least, value)
        nodes += searched
    while at.phase == PLAYING:
        bar = value - _HAIR if side_of(at, at.to_act) == side else value + _HAIR
        _, card, searched = _search(line, root, side, bar, root - 1, equity, memory)
        play_card(at, card)
        nodes += searched
    return nodes


@compiled
def _search(
    line: Array, depth: int, side: int, bar: float, prizes: int, equity: Array, memory: Array
) -> tuple[float, int, int]:
    """A bound on the value that shows whether it is over `bar`, the best card, and the positions
    searched. `prizes` are the scoring cards that were still to be taken at the last lead."""
    at = line[depth]
    if at.phase != PLAYING or (depth and at.hand_size == 1):
        return _played_anyhow(at, side, equity), 0, 1
    remembered, live, key = depth > 0 and at.trick == 0, 0, np.uint64(0)
    for seat in range(at.players):
        live |= at.hands[seat] & playable(at)
    if at.method == STOCK:
        for place in range(at.drawn, at.pack_size):
            live |= 1 << at.pack[place]
    if remembered:
        had_prizes = prizes
        key, prizes, is_close = _summary(at, live)
        if not (prizes or is_close):
            return _played_anyhow(at, side, equity), 0, 1
        if had_prizes and not prizes and at.sides == 2:
            least, most = _whoever_has_game(at, line[depth + 1], side, equity)
            if not least < bar < most:
                return least if least > bar else most, 0, 1
    known = memory[np.int64(key >> np.uint64(32)) & len(memory) - 1]
    if remembered and known.key == key and not known.least < bar < known.most:
        return known.least if known.least > bar else known.most, 0, 1

    ours = side_of(at, at.to_act) == side
    cards = _distinct(at, legal_cards(at), live | at.trick)
    value, best, nodes = -math.inf if ours else math.inf, 0, 1
    while cards and (value > bar) != ours:
        card = _most_promising(at, cards) if cards & cards - 1 else lowest(cards)
        cards &= ~(1 << card)
        copy_start(line[depth + 1], at, STATE_BYTES)
        play_card(line[depth + 1], card)
        reply, _, searched = _search(line, depth + 1, side, bar, prizes, equity, memory)
        nodes += searched
        if reply > value if ours else reply < value:
            value, best = reply, card

    if remembered:
        if known.key != key:
            known.key, known.least, known.most = key, -math.inf, math.inf
        known.least, known.most = (value, known.most) if value > bar else (known.least, value)
    return value, best, nodes


@compiled
def _played_anyhow(at: Position, side: int, equity: Array) -> float:
    """The value, once no choice is left that matters."""
    while at.phase == PLAYING:
        play_card(at, lowest(legal_cards(at)))
    return winning_chance(at, side, equity) + POINT * point_lead(at, side)


@compiled
def _whoever_has_game(at: Position, end: Position, side: int, equity: Array) -> tuple[float, float]:
    """The least and the most that two sides' deal can come to, with only Game still open."""
    least, most = math.inf, -math.inf
    for pips in range(3):
        copy_start(end, at, STATE_BYTES)
        for seat in range(at.players):
            end.played[side_of(at, seat)] |= at.hands[seat]
            end.taken[side_of(at, seat)] |= at.hands[seat]
        end.pips[0], end.pips[1] = pips, 1
        count(end)
        value = _played_anyhow(end, side, equity)
        least, most = min(least, value), max(most, value)
    return least, most


@inlined
def _summary(at: Position, live: int) -> tuple[Any, int, bool]:
    """Between tricks: a hash of all that still matters, the scoring cards still to be taken (all,
    during a draw or a sweep), and whether Game is open."""
    trumps, most, second = live & at.trumps, 0, 0
    for side in range(at.sides):
        trumps |= at.taken[side] & at.trumps
        most, second = max(most, at.pips[side]), max(second, min(most, at.pips[side]))
    prizes, held = 0, 0
    for point in range(at.points):
        card = 0 if at.kinds[point] == MOST_PIPS else scoring_card(at, point, trumps)
        prizes, held = prizes | card * (not at.to_holder[point]), held | card
    out_of_reach = pips_in(live) + 1 if at.counts_pips else 0
    sweeping = at.trick_winners if is_smudge(at) else 0
    key = _mixed(
        _mixed(np.uint64(0), live & prizes), (at.to_act << 6 | sweeping) << MOST_CARDS | at.trumps
    )
    key = _mixed(key, at.owed) if at.owed else key
    drawing = at.method == STOCK and at.drawn < at.pack_size
    for seat in range(at.players):
        hand = at.hands[seat] & live
        if at.is_plain:
            key = _mixed(key, hand if drawing else _closed_up(hand, live, SMALL_CARDS))
        else:
            plain = _closed_up(
                hand & ~trumps, live & ~trumps, SMALL_CARDS if at.counts_pips else -1
            )
            key = _mixed(_mixed(key, plain), hand & trumps)
    for side in range(at.sides):
        key = _mixed(
            key, min(most - at.pips[side], out_of_reach) << MOST_CARDS | at.taken[side] & prizes
        )
        key = _mixed(key, at.played[side] & held)
    prizes = live if size(sweeping) == 1 or drawing else live & prizes
    return key, prizes, most - second < out_of_reach


@inlined
def _closed_up(hand: int, live: int, worthless: int) -> int:
    """Worthless cards moved down over those that are gone, since only their order matters."""
    small, closed = hand & worthless, hand & ~worthless
    while small:
        card, small = lowest(small), small & small - 1
        closed |= (PRINTED_SUIT[card] & TWOS) << size(live & PRINTED_SUIT[card] & (1 << card) - 1)
    return closed


@inlined
def _mixed(key: Any, mask: int) -> Any:
    key = (key ^ np.uint64(mask)) * _MIX
    return key ^ key >> np.uint64(29)


@inlined
def _distinct(at: Position, cards: int, live: int) -> int:
    """Of worthless cards that no other parts, keep one. Low to the taker sets the lowest apart."""
    if not (at.trumps or at.is_plain):
        return cards
    worthless = cards & ~(at.named[at.trump_suit] | (_HONOURS if at.counts_pips else 0))
    worthless &= SMALL_CARDS if at.is_plain else worthless
    kept, rest = cards, worthless if worthless & worthless - 1 else 0
    while rest:
        card, rest = lowest(rest), rest & rest - 1
        lower, is_trump = (
            live & suit_of(at, card) & ~(above(at, card) | 1 << card),
            at.trumps >> card & 1,
        )
        neighbour = highest_trump(at, lower) if is_trump else 1 << highest(lower | 1) & lower
        might_be_low = at.low_to_taker and lower == neighbour and (is_trump or not at.trumps)
        kept &= ~(1 << card if neighbour & worthless and not might_be_low else 0)
    return kept


@inlined
def _most_promising(at: Position, cards: int) -> int:
    """Lead high; otherwise give points to a trick that is ours, and none to one that is not."""
    best, top = 0, -(1 << 30)
    friendly = side_of(at, at.taker) == side_of(at, at.to_act)
    while cards:
        card, cards = lowest(cards), cards & cards - 1
        rank, worth = card - lowest(PRINTED_SUIT[card]), 4 * PIPS_OF[card]
        if not at.is_plain:
            rank = RANKS - 1 - size(above(at, card))
            worth = worth * at.counts_pips + 40 * worth_in(at, 1 << card)
        if not at.trick:
            promise = rank + 2 * (at.trumps >> card & 1)
        elif friendly or at.beaters >> card & 1:
            promise = 100 + worth - rank
        else:
            promise = -worth - rank
        if promise > top:
            best, top = card, promise
    return best
