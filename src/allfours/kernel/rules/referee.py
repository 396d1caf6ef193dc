"""Whole deals: what is legal, what a move does, and play at random."""

from allfours.kernel.compiling import Array, copy_record, copy_start, entry_point, inlined
from allfours.kernel.rules.calls import call, deal, legal_calls
from allfours.kernel.rules.position import (
    COUNTED,
    PLAYING,
    STATE_BYTES,
    Position,
    random_member,
    reseed,
)
from allfours.kernel.rules.tricks import legal_cards, play_card


@inlined
def legal_moves(at: Position) -> int:
    return legal_cards(at) if at.phase == PLAYING else legal_calls(at)


@inlined
def make_move(at: Position, move: int) -> None:
    if at.phase == PLAYING:
        play_card(at, move)
    else:
        call(at, move)


@entry_point
def replay(trail: Array, moves: Array, legal: Array, drops: Array) -> None:
    """Deal `trail[0]` and fill in the position after each move, and what is legal in each.

    `drops` has the hidden hands that dropped out after each move, as a mask of seats.
    """
    deal(trail[0])
    for step in range(len(trail)):
        at = trail[step]
        legal[step] = legal_moves(at) if at.phase < COUNTED else 0
        if step < len(moves):
            copy_record(trail[step + 1], at)
            trail[step + 1].out |= drops[step]
            make_move(trail[step + 1], moves[step])


@entry_point
def random_deals(table: Array, deals: int) -> int:
    """Shuffle, deal, play at random and count, from `table[0]` in `table[1]`. Counts the moves."""
    at, moves = table[1], 0
    copy_record(at, table[0])
    for _ in range(deals):
        copy_start(at, table[0], STATE_BYTES)
        reseed(at, table[0])
        deal(at)
        while at.phase < PLAYING:
            call(at, random_member(at, legal_calls(at)))
            moves += 1
        while at.phase == PLAYING:
            play_card(at, random_member(at, legal_cards(at)))
            moves += 1
    return moves
