"""Matches between networks, played wholly in the kernel."""

import numpy as np

from allfours.arena.stats import Estimate, Tally, share
from allfours.core.rules import Rules
from allfours.kernel import selfplay
from allfours.kernel.compiling import Array
from allfours.kernel.deep import CARDS
from allfours.kernel.network import OUTPUT, family, weights_of
from allfours.kernel.policy import MOVES
from allfours.kernel.position import POSITION
from allfours.learn.race import Race


def duel(race: Race, ours: Array, theirs: Array, pairs: int, seed: int = 0) -> Estimate:
    """Our share of that many pairs of whole games, each on the same packs from both seats."""
    seeds = np.random.default_rng(seed).integers(2**63, size=pairs)
    shares, love_all = np.zeros(pairs), np.tile(race.scores[-1], (pairs, 1))
    for dealer in range(2):
        games = race.starts(love_all, dealer, seeds)
        selfplay.play_games(games, ours, theirs, np.empty(1, POSITION), np.empty(MOVES))
        shares += (games["winner"] == 0) / 2
    total, squares = float(shares.sum()), float(np.square(shares).sum())
    return share(Tally(pairs, total, pairs, squares, total, pairs))


def fast_policy() -> Array:
    """Sharpened, so that it plays its best card as it does in a search."""
    weights = weights_of(family(Rules.preset())).copy()
    weights[CARDS, OUTPUT, 0] *= 50
    return weights
