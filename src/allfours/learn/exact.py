"""The exact exploitability of a policy, in a game small enough to list every deal and play."""

from collections.abc import Iterator
from itertools import combinations, permutations, product
from typing import Final, NamedTuple

import numpy as np

from allfours.core.cards import Suit, parse_cards
from allfours.kernel import tree
from allfours.kernel.compiling import Array
from allfours.kernel.policy import MOVES
from allfours.kernel.position import COUNTED, POSITION
from allfours.learn.race import Race

SMALL: Final = Race(target=3, pack=parse_cards("TC JC AC TD JD AD TH JH AH"), hand=2, packet=1)
"""Nine cards, two in a hand and one more in a run, played to 3."""
_SETTLED = 1e-6
_MIX = np.uint64(0x9E3779B97F4A7C15)


class _Level(NamedTuple):
    """What comes after so many moves of a deal. A situation is all that a seat to act knows."""

    examples: Array
    """One position for each situation that has a choice of moves."""
    offers: Array
    """For each situation's each move, in order, that situation's number."""
    moves: Array
    parents: Array
    """This and the rest have an entry for each legal move of each position."""
    slots: Array
    """Places in `offers`."""
    actors: Array
    sequels: Array
    """As `Race.sequels` gives them, or −1 where the deal goes on."""


class Solver:
    """It lists each score's deals once, and can then judge any number of policies."""

    def __init__(self, race: Race) -> None:
        self._race, packs = race, np.array(list(_packs(race)))
        self._trees = [list(_levels(race, needs, packs)) for needs in race.scores]

    @property
    def situations(self) -> int:
        """Those with a choice. Any that differ only in the first turned suit count as one."""
        return sum(len(level.examples) for levels in self._trees for level in levels)

    def exploitability(self, networks: Array) -> float:
        """How much more than half the games a perfect opponent of that policy would win."""
        scores = len(self._trees)
        policies = [[_policy(level, networks) for level in levels] for levels in self._trees]
        wins = np.full((2, scores), 0.5)  # The opponent's chance, as the dealer and as eldest.
        totals = self._race.scores.sum(axis=1)
        for total in np.unique(totals):
            change = 1.0
            while change > _SETTLED:  # A deal that scores nothing leads back to the same total.
                before = wins.copy()
                for seat, score in product(range(2), np.flatnonzero(totals == total)):
                    worths = np.concatenate([wins[seat], wins[1 - seat], [1 - seat, seat]])
                    wins[seat, score] = _best(self._trees[score], policies[score], seat, worths)
                change = abs(wins - before).max()
        return float(wins[:, -1].mean() - 0.5)


def _packs(race: Race) -> Iterator[list[int]]:
    """All orders that differ in play. No policy can tell suits apart, so a club is turned."""
    cards = {card.number for card in race.pack}
    for turned in (card.number for card in race.pack if card.suit is Suit.CLUBS):
        for eldest in combinations(sorted(cards - {turned}), race.hand):
            for dealer in combinations(sorted(cards - {turned, *eldest}), race.hand):
                for stock in permutations(sorted(cards - {turned, *eldest, *dealer})):
                    yield [*eldest, *dealer, turned, *stock]


def _levels(race: Race, needs: Array, packs: Array) -> Iterator[_Level]:
    positions = race.starts(np.tile(needs, (len(packs), 1)), 0, 0)
    positions["pack"][:, -len(race.pack) :], positions["settled"] = packs, 52
    tree.deal_all(positions)
    known = np.zeros((len(packs), 2), np.uint64)  # A hash of all that each seat has seen.
    while len(positions):
        actors, legal = positions["to_act"], np.empty(len(positions), np.int64)
        for sight in (positions["hands"][:, :2], positions["gone"][:, None], actors[:, None]):
            known = _mixed(known, sight)
        own = known[np.arange(len(known)), actors]
        _, first, situations = np.unique(own, return_index=True, return_inverse=True)
        tree.list_moves(positions, legal)
        bits = np.unpackbits(legal.view(np.uint8), bitorder="little").reshape(-1, MOVES)
        (parents, moves), (offers, offered) = np.nonzero(bits), np.nonzero(bits[first])
        slots = np.searchsorted(offers * MOVES + offered, situations[parents] * MOVES + moves)
        children = _chosen(positions, parents)
        tree.make_moves(children, np.ascontiguousarray(moves))
        over = children["phase"] >= COUNTED
        yield _Level(
            examples=_chosen(positions, first[np.bincount(offers) > 1]),
            offers=offers.astype(np.int32),
            moves=offered.astype(np.int8),
            parents=parents.astype(np.int32),
            slots=slots.astype(np.int32),
            actors=actors[parents].astype(np.int8),
            sequels=np.where(over, race.sequels(children), -1).astype(np.int16),
        )
        positions, known = _chosen(children, ~over), _mixed(known[parents], moves[:, None])[~over]


def _chosen(positions: Array, which: Array) -> Array:
    """As plain bytes, which NumPy copies many times faster than records."""
    return positions.view(np.uint8).reshape(len(positions), -1)[which].view(POSITION).ravel()


def _mixed(hashes: Array, numbers: Array) -> Array:
    hashes = (hashes ^ numbers.astype(np.uint64)) * _MIX
    return hashes ^ hashes >> np.uint64(29)


def _policy(level: _Level, networks: Array) -> Array:
    """The chance of each move in `offers`."""
    by_move, chances = np.zeros((len(level.examples), MOVES)), np.ones(len(level.offers))
    tree.policy_at(level.examples, networks, by_move)
    has_choice = np.bincount(level.offers) > 1
    chosen, example = has_choice[level.offers], np.cumsum(has_choice)[level.offers] - 1
    chances[chosen] = by_move[example[chosen], level.moves[chosen]]
    return chances


def _best(levels: list[_Level], policy: list[Array], seat: int, worths: Array) -> float:
    """That seat's chance if it knows the other's policy, but not the other's cards."""
    reaches, reach = [], np.ones(levels[0].parents[-1] + 1)
    for level, chances in zip(levels, policy, strict=True):
        reaches.append(reach[level.parents])
        theirs = np.where(level.actors == seat, 1, chances[level.slots])
        reach = (reaches[-1] * theirs)[level.sequels < 0]
    later: Array = np.empty(0)
    for level, chances, reach in reversed(list(zip(levels, policy, reaches, strict=True))):
        values = worths[level.sequels]
        values[level.sequels < 0] = later
        merits = np.bincount(level.slots, reach * values)
        firsts = np.flatnonzero(np.diff(level.offers, prepend=-1))
        best = merits == np.maximum.reduceat(merits, firsts)[level.offers]
        response = best / np.bincount(level.offers, best)[level.offers]
        shares = np.where(level.actors == seat, response[level.slots], chances[level.slots])
        later = np.bincount(level.parents, shares * values)
    return float(later.mean())
