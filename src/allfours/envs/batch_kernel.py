"""Many episodes stepped together, each shown to its seat to act as an observation."""

from typing import Any, Final, NamedTuple

import numpy as np

from allfours.envs.observation import MOST_NEED
from allfours.kernel.compiling import (
    Array,
    compiled,
    copy_record,
    entry_point,
    inlined,
    lowest,
    size,
)
from allfours.kernel.rules.calls import deal
from allfours.kernel.rules.position import (
    COUNTED,
    MOST_CARDS,
    NOBODY,
    PLAYING,
    RANKS,
    SEATS,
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
        ("calls", np.int64, SEATS),
        ("trick_number", np.int8, MOST_CARDS),
    ],
    align=True,
)
"""What an observation shows that a position forgets. Calls are a mask for each seat."""


class Numbering(NamedTuple):
    """Between the kernel's numbers and the environment's, under one set of rules."""

    moves: Array
    """By action."""
    actions: Array
    """By phase and move."""
    calls: Array
    """By action, its place among the calls as a mask, which is empty if it is not one."""
    cards: Array
    """Each one's place in an observation. So too `phases`."""
    phases: Array


class Tables(NamedTuple):
    positions: Array
    histories: Array
    blank: Array
    """One undealt position, at the opening score."""
    one_deal: bool
    most_packs: int
    numbering: Numbering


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
        _show(tables.positions[place], tables.histories[place], tables.numbering, step, place)


@entry_point
def advance(tables: Tables, actions: Array, step: Step) -> int:
    """Returns −1, or else the first table whose action is illegal, having changed nothing."""
    for place in range(len(actions)):
        if not _is_legal(tables.positions[place], tables.numbering, actions[place]):
            return place
    for place in range(len(actions)):
        at, history = tables.positions[place], tables.histories[place]
        _act(at, history, tables.numbering, actions[place])
        if at.phase >= COUNTED:
            if not tables.one_deal and at.winner == NOBODY and history.packs < tables.most_packs:
                dealer = after(at, at.dealer) if at.phase == COUNTED else at.dealer
                _deal(tables, place, dealer, True)
            if at.phase >= COUNTED:
                _pay(tables, at, step, place)
                _begin(tables, place)
        _show(at, history, tables.numbering, step, place)
    return -1


@entry_point
def show_exchange(tables: Tables, observations: Array) -> None:
    """Add the fields that only the wide layout has."""
    for place in range(len(observations)):
        at, seen = tables.positions[place], observations[place]
        seat = at.to_act
        for turn in range(at.players):
            seen.threw[turn], seen.drew[turn] = at.threw[seat], at.drew[seat]
            seen.out[turn] = at.out >> seat & (at.hands[seat] != 0)
            shown = at.shown & at.spent[seat]
            while shown:
                seen.shown[tables.numbering.cards[lowest(shown)]] = 1 + turn
                shown &= shown - 1
            seat = after(at, seat)


@entry_point
def pick_legal(masks: Array, luck: Array, actions: Array) -> int:
    """By a fraction for each row. Returns −1, or else the first row in which none is legal."""
    for place in range(len(masks)):
        row, legal, action = masks[place], np.uint32(0), 0
        for each in range(len(row)):
            legal = np.uint32(legal + row[each])
        if not legal:
            return place
        to_pass = int(luck[place] * legal) - row[0]
        while to_pass >= 0:
            action += 1
            to_pass -= row[np.uint64(action)]
        actions[place] = action
    return -1


@inlined
def _is_legal(at: Position, numbering: Numbering, action: int) -> bool:
    if not 0 <= action < len(numbering.moves):
        return False
    move = numbering.moves[action]
    return bool(legal_moves(at) >> move & 1 and numbering.actions[at.phase, move] == action)


@inlined
def _act(at: Position, history: Any, numbering: Numbering, action: int) -> None:
    move = numbering.moves[action]
    history.calls[at.to_act] |= numbering.calls[action]
    if at.phase == PLAYING:
        history.trick_number[move] = size(at.leads) + (not at.trick)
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
    copy_record(at, tables.blank[0])
    at.random, at.dealer = random, dealer
    for seat in range(SEATS):
        at.needs[seat] = needs[seat] if keeps_score else at.needs[seat]
        history.calls[seat] = 0
    history.packs += 1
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


@inlined
def _show(at: Position, history: Any, numbering: Numbering, step: Step, place: int) -> None:
    seen, own, cards = step.observations[place], at.to_act, numbering.cards
    step.seats[place], legal = own, legal_moves(at)
    while legal:
        step.masks[place, numbering.actions[at.phase, lowest(legal)]] = True
        legal &= legal - 1
    seat, played = own, 0
    for turn in range(at.players):
        side, played = side_of(at, seat), played | at.spent[seat] & ~at.shown
        _mark(seen.played[turn], at.spent[seat] & ~at.shown, cards)
        calls = history.calls[seat]
        while calls:
            seen.calls[turn, lowest(calls)], calls = 1, calls & calls - 1
        seen.seated[turn], seen.own_side[turn] = 1, side == side_of(at, own)
        seen.dealer[turn], seen.hand_sizes[turn] = seat == at.dealer, size(at.hands[seat])
        seen.pips[turn] = at.pips[side]
        seen.needs[turn] = min(max(at.needs[side], -MOST_NEED), MOST_NEED)
        seat = after(at, seat)
    _mark(seen.hand, at.hands[own], cards)
    _mark(seen.discards, at.buried[own], cards)
    _mark(seen.turned, at.gone & ~(played | at.shown), cards)
    _mark(seen.drawn, at.exposed & ~(at.hands[own] | played), cards)
    _mark(seen.led, at.leads, cards)
    _mark(seen.trick, at.trick, cards)
    _mark(seen.captured, at.taken[side_of(at, own)], cards)
    while played:
        card, played = lowest(played), played & played - 1
        seen.trick_number[cards[card]] = history.trick_number[card]
    if at.method == TURN_UP:
        seen.upcard[at.turned] = seen.trump[at.turned // RANKS] = 1
    elif at.trumps:
        seen.trump[at.trump_suit] = 1
    if at.method == STOCK and at.drawn < at.pack_size:
        seen.upcard[at.pack[at.drawn]] = 1
    seen.phase[numbering.phases[at.phase]] = seen.to_act[0] = 1
    seen.stock_size[0] = at.pack_size - at.drawn


@inlined
def _mark(row: Array, mask: int, places: Array) -> None:
    while mask:
        row[places[lowest(mask)]], mask = 1, mask & mask - 1
