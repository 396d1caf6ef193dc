"""Steps over whole arrays of positions, from which a small game's tree is built."""

from allfours.kernel.calls import deal
from allfours.kernel.compiling import Array, entry_point
from allfours.kernel.policy import rate, to_chances
from allfours.kernel.referee import legal_moves, make_move


@entry_point
def deal_all(positions: Array) -> None:
    for place in range(len(positions)):
        deal(positions[place])


@entry_point
def list_moves(positions: Array, legal: Array) -> None:
    for place in range(len(positions)):
        legal[place] = legal_moves(positions[place])


@entry_point
def make_moves(positions: Array, moves: Array) -> None:
    for place in range(len(positions)):
        make_move(positions[place], moves[place])


@entry_point
def policy_at(positions: Array, networks: Array, chances: Array) -> None:
    """Fill in each legal move's chance of being made."""
    for place in range(len(positions)):
        at, row = positions[place], chances[place]
        to_chances(legal_moves(at), rate(at, legal_moves(at), networks, row), row, 1.0)
