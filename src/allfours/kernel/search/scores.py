"""The scores that a table of equity covers. Their range grows with the points in a deal."""

import numpy as np

from allfours.core.rules import Rules
from allfours.kernel.compiling import Array, inlined

_USUAL_POINTS, _USUAL_SIZE, _MOST_SIZE = 4, 46, 126


def unit(rules: Rules) -> float:
    """So many points are to this game what one is to a game of four."""
    return max(rules.total_points / _USUAL_POINTS, 1)


def table_needs(rules: Rules) -> Array:
    """What a side needs in each row: −5 to 40 with four points, and −14 to 111 with fourteen.

    A side may pass the target without winning where only a bidder goes out.
    """
    rows = min(int(_USUAL_SIZE * unit(rules)), _MOST_SIZE)
    return np.arange(rows, dtype=np.int64) - rows // 9


def most_leader_need(rules: Rules) -> int:
    """When every side needs more than this, all are moved up until the leader needs this many."""
    return int(table_needs(rules)[-1]) * 7 // 10


@inlined
def table_place(need: int, rival: int, rows: int) -> tuple[int, int]:
    """The row and the column for a side's need and its nearest rival's, by the two rules above."""
    below = rows // 9
    shift = max(min(need, rival) - (rows - 1 - below) * 7 // 10, 0) - below
    return min(max(need - shift, 0), rows - 1), min(max(rival - shift, 0), rows - 1)


def random_scores(
    rules: Rules, blank: Array, count: int, longest: int, rng: np.random.Generator
) -> Array:
    """Copies of `blank` from all stages of a game of up to `longest` points."""
    positions, step = blank.repeat(count), unit(rules)
    positions["random"] = rng.integers(2**63, size=count)
    slack = int(3 * step) if rules.trump == "bid" else 0  # Set-backs go below the start.
    most = min(rules.target, longest) + slack
    least = -int(2 * step) if rules.going_out == "bidder-only" else 1
    leader = rng.integers(least, most + 1, (count, 1))
    last = np.minimum(leader + int(12 * step), most)
    needs = rng.integers(leader, last + 1, (count, rules.sides))
    needs[np.arange(count), rng.integers(rules.sides, size=count)] = leader[:, 0]
    positions["needs"][:, : rules.sides] = needs
    return positions
