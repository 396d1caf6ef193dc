"""Many episodes stepped together, each shown to its seat to act as an `OBSERVATION`."""

from typing import Any, Final, NamedTuple

import numpy as np

from allfours.envs.observation import FIRST_CALL, FIRST_DISCARD, FIRST_NAMING, MOST_NEED
from allfours.kernel.compiling import Array, compiled, entry_point, inlined, lowest, size
from allfours.kernel.rules.calls import deal
from allfours.kernel.rules.position import (
    COUNTED,
    DISCARDING,
    MOST_CARDS,
    MOVES,
    NAMING,
    NOBODY,
    PLAYING,
    PRINTED_SUIT,
    RANKS,
    SEATS,
    STAND,
    STOCK,
    TURN_UP,
    Position,
    after,
    random_bits,
    side_of,
)
from allfours.kernel.rules.referee import legal_moves, make_move

HISTORY: Final = np.dtype(
    [
        ("packs", np.int64),
        ("plays", np.int64),
        *((name, np.int64, SEATS) for name in ("played", "discards", "calls")),
        ("trick_number", np.int8, MOST_CARDS),
    ],
    align=True,
)
"""What an observation shows that a position forgets. Cards and calls are masks, by seat."""


class Tables(NamedTuple):
    positions: Array
    histories: Array
    blank: Array
    """One undealt position, at the opening score."""
    one_deal: bool
    most_packs: int


class Step(NamedTuple):
    """Each has a row for each table. Where an episode ended, the first three are of the next."""

    observations: Array
    masks: Array
    seats: Array
    rewards: Array
    terminated: Array
    truncated: Array


@entry_point
def begin(tables: Tables, step: Step) -> None:
    for place in range(len(tables.positions)):
        _begin(tables, place)
        _show(tables.positions[place], tables.histories[place], step, place)


@entry_point
def advance(tables: Tables, actions: Array, step: Step) -> int:
    """Returns −1, or else the first table whose action is illegal, having changed nothing."""
    for place in range(len(actions)):
        at = tables.positions[place]
        move = _move_of(at, actions[place])
        if not (0 <= move < MOVES and legal_moves(at) >> move & 1):
            return place
    for place in range(len(actions)):
        at, history = tables.positions[place], tables.histories[place]
        _act(at, history, actions[place])
        if at.phase >= COUNTED:
            if not tables.one_deal and at.winner == NOBODY and history.packs < tables.most_packs:
                dealer = after(at, at.dealer) if at.phase == COUNTED else at.dealer
                _deal(tables, place, dealer, True)
            if at.phase >= COUNTED:
                _pay(tables, at, step, place)
                _begin(tables, place)
        _show(at, history, step, place)
    return -1


@inlined
def _move_of(at: Position, action: int) -> int:
    if at.phase == NAMING:
        return RANKS * (action - FIRST_NAMING) if FIRST_NAMING <= action < FIRST_DISCARD else -1
    if at.phase < NAMING:
        return action - FIRST_CALL + STAND
    return action - FIRST_DISCARD if at.phase == DISCARDING else action


@inlined
def _action_of(at: Position, move: int) -> int:
    if at.phase == NAMING:
        return FIRST_NAMING + move // RANKS
    if at.phase < NAMING:
        return FIRST_CALL + move - STAND
    return FIRST_DISCARD + move if at.phase == DISCARDING else move


@inlined
def _act(at: Position, history: Any, action: int) -> None:
    move = _move_of(at, action)
    if at.phase == PLAYING:
        history.played[at.to_act] |= 1 << move
        history.trick_number[move] = 1 + history.plays // at.players
        history.plays += 1
    elif at.phase == DISCARDING:
        history.discards[at.to_act] |= 1 << move
    else:
        history.calls[at.to_act] |= 1 << action - FIRST_CALL
    make_move(at, move)


@compiled
def _begin(tables: Tables, place: int) -> None:
    """A game that the first kick ends has no decision in it, and is passed over."""
    at = tables.positions[place]
    while True:
        tables.histories[place].packs = 0
        _deal(tables, place, random_bits(at) * tables.blank[0].players >> 32, False)
        if at.phase < COUNTED:
            return


@compiled
def _deal(tables: Tables, place: int, dealer: int, keeps_score: bool) -> None:
    at, history = tables.positions[place], tables.histories[place]
    random, kept = at.random, at.needs
    needs = kept[0], kept[1], kept[2], kept[3], kept[4], kept[5]
    tables.positions[place] = tables.blank[0]
    at.random, at.dealer = random, dealer
    for seat in range(SEATS):
        at.needs[seat] = needs[seat] if keeps_score else at.needs[seat]
        history.played[seat] = history.discards[seat] = history.calls[seat] = 0
    history.packs, history.plays = history.packs + 1, 0
    deal(at)


@inlined
def _pay(tables: Tables, at: Position, step: Step, place: int) -> None:
    step.terminated[place] = tables.one_deal or at.winner != NOBODY
    step.truncated[place] = not step.terminated[place]
    total = 0
    for side in range(at.sides):
        total += _gain(tables, at, side)
    for seat in range(at.players):
        own = _gain(tables, at, side_of(at, seat))
        step.rewards[place, seat] = own - (total - own) / (at.sides - 1)


@inlined
def _gain(tables: Tables, at: Position, side: int) -> int:
    return int(
        tables.blank[0].needs[side] - at.needs[side] if tables.one_deal else at.winner == side
    )


@compiled
def _show(at: Position, history: Any, step: Step, place: int) -> None:
    seen, own = step.observations[place], at.to_act
    step.seats[place], legal = own, legal_moves(at)
    while legal:
        step.masks[place, _action_of(at, lowest(legal))], legal = True, legal & legal - 1
    seat, played = own, 0
    for turn in range(at.players):
        side, played = side_of(at, seat), played | history.played[seat]
        _mark(seen.played[turn], history.played[seat])
        _mark(seen.calls[turn], history.calls[seat])
        seen.seated[turn], seen.own_side[turn] = 1, side == side_of(at, own)
        seen.dealer[turn], seen.hand_sizes[turn] = seat == at.dealer, size(at.hands[seat])
        seen.pips[turn] = at.pips[side]
        seen.needs[turn] = min(max(at.needs[side], -MOST_NEED), MOST_NEED)
        seat = after(at, seat)
    _mark(seen.hand, at.hands[own])
    _mark(seen.discards, history.discards[own])
    _mark(seen.turned, at.gone & ~played)
    _mark(seen.drawn, at.exposed & ~(at.hands[own] | played))
    _mark(seen.led, at.leads)
    _mark(seen.trick, at.trick)
    _mark(seen.captured, at.taken[side_of(at, own)])
    while played:
        card, played = lowest(played), played & played - 1
        seen.trick_number[card] = history.trick_number[card]
    trumps = at.trumps
    if at.method == TURN_UP:
        seen.upcard[at.turned], trumps = 1, PRINTED_SUIT[at.turned]
    elif at.method == STOCK and at.drawn < at.pack_size:
        seen.upcard[at.pack[at.drawn]] = 1
    if trumps:
        seen.trump[lowest(trumps) // RANKS] = 1
    phase = DISCARDING + 1 if at.phase == PLAYING else min(at.phase, DISCARDING)
    seen.phase[phase], seen.to_act[0], seen.stock_size[0] = 1, 1, at.pack_size - at.drawn


@inlined
def _mark(row: Array, mask: int) -> None:
    while mask:
        row[lowest(mask)], mask = 1, mask & mask - 1
