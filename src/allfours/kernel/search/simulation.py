"""Try each move on many guesses at the hidden cards, and play the deal out."""

import numpy as np

from allfours.kernel.compiling import (
    Array,
    compiled,
    copy_record,
    copy_start,
    entry_point,
    inlined,
)
from allfours.kernel.policy.rollout import play_out
from allfours.kernel.rules.position import (
    JACKS,
    MOST_POINTS,
    STATE_BYTES,
    SUITS,
    Position,
    side_of,
)
from allfours.kernel.rules.referee import make_move
from allfours.kernel.rules.scoring import bid_result
from allfours.kernel.search.evaluation import tie_break, winning_chance
from allfours.kernel.search.solver import play_perfectly

# The columns of `figures`, after one for each point of the row.
JACK_LOST, BID_MADE, POINTS_FOR, POINTS_AGAINST = range(MOST_POINTS, MOST_POINTS + 4)
OWN_BID_MADE, OWN_BID_IN = POINTS_AGAINST + 1, POINTS_AGAINST + 2
"""For when the seat that searches ends up with the bid. The second has a column for each suit."""
FIGURES = OWN_BID_IN + SUITS


@entry_point
def try_moves(
    worlds: Array,
    shares: Array,
    moves: Array,
    weights: Array,
    equity: Array,
    line: Array,
    ratings: Array,
    memory: Array,
    results: Array,
    figures: Array,
) -> int:
    """Put each move's chance of winning and tie-break in each world into `results`.

    The solver plays on if it is given `memory`, and otherwise the policy. Returns the nodes used.
    """
    nodes, end = 0, line[0]
    if len(worlds):
        copy_record(end, worlds[0])
    for place in range(len(worlds)):
        world = worlds[place]
        side = side_of(world, world.to_act)
        for entry in range(len(memory)):
            memory[entry].key = 0
        for choice in range(len(moves)):
            copy_start(end, world, STATE_BYTES)
            make_move(end, moves[choice])
            if len(memory):
                nodes += play_perfectly(line, side, equity, memory)
            nodes += 1 + play_out(end, weights, ratings, np.bool_(False))  # Not compiled again.
            results[0, choice, place] = winning_chance(end, side, equity)
            results[1, choice, place] = tie_break(end, side)
            _add_figures(world, end, side, shares[place], figures[choice])
    return nodes


@compiled
def _add_figures(start: Position, end: Position, side: int, share: float, figures: Array) -> None:
    for point in range(end.points):
        figures[point] += share * (end.scorers[point] == side)
    jack = end.trumps & ~end.promoted & JACKS
    figures[JACK_LOST] += share * (jack & end.played[side] & ~end.taken[side] != 0)
    figures[BID_MADE] += share * _bid_made(end)
    if end.bid and end.bidder == start.to_act:
        figures[OWN_BID_MADE] += share * _bid_made(end)
        figures[OWN_BID_IN + end.trump_suit] += share
    for each in range(end.sides):
        points = share * (start.needs[each] - end.needs[each])
        if each == side:
            figures[POINTS_FOR] += points
        else:
            figures[POINTS_AGAINST] += points / (end.sides - 1)


@inlined
def _bid_made(end: Position) -> bool:
    return bool(end.bid and bid_result(end) > 0)
