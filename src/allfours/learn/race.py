"""The game that is trained on, and its value: the chance of winning from each score."""

from dataclasses import dataclass

import numpy as np

from allfours.core.cards import PACK, Cards
from allfours.core.rules import HAND_SIZE, PACKET, Rules
from allfours.kernel import selfplay
from allfours.kernel.compiling import Array
from allfours.kernel.policy import MOVES
from allfours.kernel.position import COUNTED, NOBODY
from allfours.kernel.transcript import mask_of, undealt


@dataclass(frozen=True)
class Race:
    """Two-handed all-fours, with the whole pack or a part of it."""

    target: int = 7
    pack: Cards = PACK
    hand: int = HAND_SIZE
    packet: int = PACKET

    @property
    def scores(self) -> Array:
        """What the dealer and eldest need, at every score. The last is love all."""
        return np.indices((self.target, self.target)).reshape(2, -1).T + 1

    def starts(self, needs: Array, dealers: Array | int, seeds: Array | int) -> Array:
        """Undealt positions, in which the cards that the pack lacks are already gone."""
        lacking = sorted(set(PACK) - set(self.pack), key=lambda card: card.number)
        starts = undealt(Rules.preset(), len(needs))
        starts["pack"] = [card.number for card in (*lacking, *self.pack)]
        starts["drawn"] = starts["settled"] = len(lacking)
        starts["gone"] = mask_of(lacking)
        starts["first_hand"], starts["packet"] = self.hand, self.packet
        starts["dealer"], starts["random"] = dealers, seeds
        starts["needs"][:, :2] = np.where(starts["dealer"][:, None], needs[:, ::-1], needs)
        return starts

    def sequels(self, ends: Array) -> Array:
        """What follows each deal of seat 0's: a score with seat 0 or 1 to deal, or their win."""
        scores, (first, second) = self.target**2, ends["needs"][:, :2].T - 1
        redealt, passed = first * self.target + second, scores + second * self.target + first
        going_on = np.where(ends["phase"] == COUNTED, passed, redealt)
        return np.where(ends["winner"] == NOBODY, going_on, 2 * scores + ends["winner"])

    def sample(self, networks: Array, deals: int, rng: np.random.Generator) -> Array:
        """How often each score led to each sequel in self-play, with the same packs at all."""
        seeds, counts = rng.integers(2**63, size=deals), []
        for needs in self.scores:
            ends = self.starts(np.tile(needs, (deals, 1)), 0, seeds)
            selfplay.play_deals(ends, np.empty(0, np.int64), networks, np.empty(MOVES))
            counts.append(np.bincount(self.sequels(ends), minlength=2 * self.target**2 + 2))
        return np.array(counts, float)


@dataclass(frozen=True)
class Outlook:
    """What follows from `Race.sample`'s counts. Each array has an entry for each score."""

    dealer_wins: Array
    visits: Array
    """How many deals of a game begin at that score."""

    @staticmethod
    def of(counts: Array) -> "Outlook":
        scores, chances = len(counts), counts / counts.sum(axis=1, keepdims=True)
        redealt, passed, won = chances[:, :scores], chances[:, scores:-2], chances[:, -2]
        same = np.eye(scores)
        dealer_wins = np.linalg.solve(same - redealt + passed, won + passed.sum(axis=1))
        return Outlook(dealer_wins, np.linalg.solve((same - redealt - passed).T, same[-1]))

    @property
    def table(self) -> Array:
        """The dealer's chance, by what he and eldest need, less one."""
        return self.dealer_wins.reshape(2 * [round(len(self.visits) ** 0.5)])

    @property
    def point_worths(self) -> Array:
        """Roughly what one point changes the chance by, and never nearly nothing."""
        down = np.diff(self.table, axis=0, prepend=1)
        across = np.diff(self.table, axis=1, prepend=0)
        return (abs(down) + abs(across)).ravel() / 2 + 0.02
