"""A knockout as a binary tree. Node 1 is the final, and nodes 2n and 2n + 1 feed node n.

Each entrant is a leaf, and one that is nearer the final than others has a bye.
"""

from collections.abc import Container, Sequence, Set
from functools import cache

_ROUNDS = ("Final", "Semi-final", "Quarter-final")


def level_of(node: int) -> int:
    return node.bit_length() - 1


def round_name(level: int) -> str:
    return _ROUNDS[level] if level < len(_ROUNDS) else f"Round of {2 << level}"


def with_another(
    leaves: Sequence[int], begun: Set[int] = frozenset(), withdrawn: Container[int] = ()
) -> tuple[int, ...] | None:
    """The newcomer takes a leaver's place, or else meets the lowest seed with the most byes.

    It upsets no match at a node in `begun`, and adds at most one round to a fair bracket.
    """
    free = [
        seed
        for seed, leaf in enumerate(leaves)
        if leaf and not (begun and any(leaf >> up in begun for up in range(leaf.bit_length())))
    ]
    if vacant := [seed for seed in free if seed in withdrawn]:
        return (*leaves[: vacant[-1]], 0, *leaves[vacant[-1] + 1 :], leaves[vacant[-1]])
    free = [seed for seed in free if level_of(leaves[seed]) <= len(leaves).bit_length()]
    if not free:
        return None
    seed = min(free, key=lambda each: (level_of(leaves[each]), -each))
    return (*leaves[:seed], 2 * leaves[seed], *leaves[seed + 1 :], 2 * leaves[seed] + 1)


@cache
def seeded(entrants: int) -> tuple[int, ...]:
    """Each seed's leaf: 1 meets 8, 2 meets 7 and so on, and the top seeds take the byes."""
    return (with_another(seeded(entrants - 1)) or ()) if entrants > 1 else (1,)
