"""Try each move on many guesses at the hidden cards, and play the deal out."""

from allfours.kernel.compiling import Array, compiled, copy_record, entry_point, inlined
from allfours.kernel.policy.rollout import play_out
from allfours.kernel.rules.position import (
    JACKS,
    MOST_POINTS,
    SUITS,
    Position,
    random_fraction,
    reseed,
    side_of,
)
from allfours.kernel.rules.referee import make_move
from allfours.kernel.rules.scoring import bid_result
from allfours.kernel.search.evaluation import tie_break, winning_chance
from allfours.kernel.search.sampler import deal_hidden, likelihood
from allfours.kernel.search.solver import play_perfectly

# The columns of `figures`, after one for each point of the row.
JACK_LOST, BID_MADE, POINTS_FOR, POINTS_AGAINST = range(MOST_POINTS, MOST_POINTS + 4)
OWN_BID_MADE, OWN_BID_IN = POINTS_AGAINST + 1, POINTS_AGAINST + 2
"""For when the seat that searches ends up with the bid. The second has a column for each suit."""
FIGURES = OWN_BID_IN + SUITS
STRICTNESS = 1.5
"""A guess goes into the lottery unless it is this many times as likely as the average."""


@entry_point
def guess(
    trail: Array,
    evidence: Array,
    unseen: int,
    counts: Array,
    secrets: Array,
    weights: Array,
    ratings: Array,
    totals: Array,
    worlds: Array,
    shares: Array,
    budget: int,
) -> tuple[int, int]:
    """Fill `worlds` with guesses and `shares` with their weights, or stop when the budget is spent.

    `evidence` lists the other seats' choices, as a step of `trail` and the move made. After each,
    a guess that is unlikely beside the average so far (`totals`) is dropped by a lottery that
    raises the survivor's weight to match. So little time goes on poor guesses, and with no bias.
    Returns the guesses made and the nodes used.
    """
    present, found, nodes = trail[-1], 0, 0
    while found < len(worlds) and nodes < budget:
        world = worlds[found]
        copy_record(world, present)
        reseed(world, present)
        share = deal_hidden(world, unseen, counts, secrets)
        totals[-1] += 1
        nodes += 1
        for place in range(len(evidence)):
            if not share:
                break
            step, move = evidence[place, 0], evidence[place, 1]
            share *= likelihood(trail[step], move, world, secrets, weights, ratings)
            nodes += 1
            totals[place] += share
            bar = STRICTNESS * totals[place] / totals[-1]
            if share < bar:
                share = bar if random_fraction(world) * bar < share else 0.0
        shares[found] = share
        found += share > 0
    return found, nodes


@entry_point
def try_moves(
    worlds: Array,
    shares: Array,
    moves: Array,
    ours: Array,
    theirs: Array,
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
    for place in range(len(worlds)):
        world = worlds[place]
        side = side_of(world, world.to_act)
        for entry in range(len(memory)):
            memory[entry].key = 0
        for choice in range(len(moves)):
            copy_record(end, world)
            make_move(end, moves[choice])
            if len(memory):
                nodes += play_perfectly(line, side, equity, memory)
            nodes += 1 + play_out(end, side, ours, theirs, ratings, False)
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
