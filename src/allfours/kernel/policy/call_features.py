"""What the policy notices when it stands, begs, answers or leads to make trump, with no auction.

Each feature is a small number, from what that seat knows. Sums of products cross several facts.
"""

from typing import Any

import numpy as np

from allfours.kernel.compiling import compiled, highest, lowest, size
from allfours.kernel.policy.classes import FAR, clamp, house_rules, rival_need
from allfours.kernel.rules.position import (
    ACES,
    CLUBS,
    PLAYING,
    PRINTED_SUIT,
    RANKS,
    STAND,
    SUITED,
    TENS,
    Position,
    pips_in,
    side_of,
)

_LEAD = 6


@compiled
def call_situation(at: Position) -> tuple[Any, ...]:
    seat, hand = at.to_act, at.hands[at.to_act]
    side = side_of(at, seat)
    need, rival = clamp(at.needs[side], 1, FAR), clamp(rival_need(at, side), 1, FAR)
    return (
        need,
        rival,
        need * FAR + rival,
        at.players * 6 + (at.dealer - seat) % at.players,
        np.int64(at.sides),
        house_rules(at),
        at.discards + 2 * at.turns_when_short + 4 * at.kicks[9] + 16 * at.stand_needs_trump,
        size(hand & ACES) * 5 + size(hand & TENS),
    )


@compiled
def call_move(at: Position, move: int) -> tuple[int, ...]:
    hand, side, leads = at.hands[at.to_act], side_of(at, at.to_act), at.phase == PLAYING
    kind = _LEAD if leads else move - STAND
    first = lowest(PRINTED_SUIT[move if leads else at.turned])
    trumps, unseen = hand >> first & CLUBS, ~(hand | at.gone) >> first & CLUBS
    higher = size(unseen >> highest(trumps) + 1)
    lower = size(unseen & (trumps & -trumps) - 1)
    one = _outline(hand >> (first + RANKS) % SUITED & CLUBS)
    two = _outline(hand >> (first + 2 * RANKS) % SUITED & CLUBS)
    three = _outline(hand >> (first + 3 * RANKS) % SUITED & CLUBS)
    best, worst = max(one, two, three), min(one, two, three)
    need, rival = clamp(at.needs[side], 1, FAR), clamp(rival_need(at, side), 1, FAR)
    return (
        kind * 32 + (trumps >> 8),
        kind * 16 + (trumps & 15),
        kind * 28 + size(trumps) * 4 + (trumps >> 9 & 1) * 2 + (unseen >> 9 & 1),
        kind * 14 + higher,
        kind * 14 + lower,
        kind * 18 + (0 if leads else at.turned - first),
        kind * 25 + min(need, 4) * 5 + min(rival, 4),
        kind * 12 + min(at.players, 5) * 2 + (at.to_act == at.dealer),
        kind * 12 + min(pips_in(hand & ~(CLUBS << first)) // 3, 11),
        best & 127,
        one + two + three - best - worst & 127,
        worst & 127,
        1 + move - first + RANKS * min(size(trumps >> move - first + 1), 3) if leads else 0,
    )


@compiled
def _outline(holding: int) -> int:
    """A suit's length, top, jack and bottom in seven bits, below a rough order of promise."""
    length, top = min(size(holding), 4), max(highest(holding) - 9, 0)
    jack, bottom = holding >> 9 & 1, 2 - min(lowest(holding) // 2, 2)
    promise = 2 * length + top + jack + bottom // 2
    return promise << 7 | ((length * 4 + top) * 2 + jack) * 3 + bottom
