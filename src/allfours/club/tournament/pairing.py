"""One round of progressive Pitch, as two matchings: players into pairs, and pairs into tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product

import rustworkx

from allfours.club.tournament.entries import Round, Side
from allfours.club.tournament.round_robin import all_play_all

# Each outweighs any number of the one after it.
_REST_AGAIN, _PARTNER_AGAIN, _OFF_THE_CIRCLE = 10**9, 10**3, 1


def next_round(players: Sequence[int], earlier: Sequence[Round]) -> Round:
    """Nobody sits out twice before all have once, and then no partner repeats if that can be."""
    if len(players) < 4:
        return (tuple((each,) for each in players),)
    tables = [fixture for fixtures in earlier for fixture in fixtures if len(fixture) > 1]
    played = Counter(each for table in tables for side in table for each in side)
    partnered = Counter(side for table in tables for side in table)
    # Choosing each round for itself can leave no fresh partners early. The circle never does.
    circle = all_play_all(players)
    ideal = {sum(fixture, ()) for fixture in circle[len(earlier) % len(circle)]}

    def cost(side: Side) -> int:
        again = _PARTNER_AGAIN * partnered[side] ** 2
        if len(side) == 1:
            again = _REST_AGAIN * (len(earlier) - played[side[0]])
        return again + _OFF_THE_CIRCLE * (side not in ideal)

    count, idle = len(players), range(len(players), len(players) + len(players) % 4)
    edges = [(a, b, cost((players[a], players[b]))) for a, b in combinations(range(count), 2)]
    edges += [(a, b, cost((players[a],))) for a, b in product(range(count), idle)]
    sides = [tuple(players[n] for n in pair if n < count) for pair in _cheapest_matching(edges)]
    pairs, resting = ([side for side in sides if len(side) == size] for size in (2, 1))

    faced = Counter(
        frozenset(two)
        for table in tables
        for one, other in combinations(table, 2)
        for two in product(one, other)
    )
    edges = [
        (a, b, sum(faced[frozenset(two)] ** 2 for two in product(pairs[a], pairs[b])))
        for a, b in combinations(range(len(pairs)), 2)
    ]
    seated = ((pairs[a], pairs[b]) for a, b in _cheapest_matching(edges))
    return (*seated, *((side,) for side in resting))


def _cheapest_matching(edges: Iterable[tuple[int, int, int]]) -> list[list[int]]:
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(list(edges))
    dearest = max(graph.edges()) + 1
    found = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda cost: dearest - cost
    )
    return sorted(map(sorted, found))
