"""What the cards of a deal did for a side, apart from how they were played.

The cards are taken to come to light in turn: eldest's hand and the turn-up, then the dealer's hand,
then the stock. Each moves a side's chance, as a network plays on from the choices made until then.
Those choices cannot depend on cards that had not come to light, so every move of the chance
averages nothing, whoever made them.
"""

from collections.abc import Sequence

import numpy as np

from allfours.core.rules import HAND_SIZE
from allfours.core.state import State
from allfours.kernel import SHIPPED, selfplay
from allfours.kernel.compiling import Array
from allfours.kernel.equity import chances_at
from allfours.kernel.learnt import read_once
from allfours.kernel.policy import MOVES
from allfours.kernel.position import BEG
from allfours.kernel.transcript import transcribe, undealt

_REPLAYS, _GUESSES = 32, 96
# Places in the pack.
_DEALERS_HAND = list(range(HAND_SIZE, 2 * HAND_SIZE))
_STOCK = list(range(2 * HAND_SIZE + 1, 52))


def luck_of(dealt: State, moves: Sequence[int], side: int, rng: np.random.Generator) -> float:
    """In the chance of winning, for a deal of two-handed all-fours that began with `moves`."""
    learnt, known = read_once(SHIPPED).balanced, transcribe(dealt).trail[0]

    def packs(count: int, hidden: list[int]) -> Array:
        starts = undealt(dealt.rules, count)
        for field in ("dealer", "needs", "pack", "settled"):
            starts[field] = known[field]
        starts["random"] = rng.integers(2**63, size=count)
        starts["pack"][:, hidden] = rng.permuted(starts["pack"][:, hidden], axis=1)
        return starts

    def chance(starts: Array, made: int) -> float:
        ends, opening = starts.copy(), np.array(moves[:made], np.int64)
        selfplay.play_deals(ends, opening, learnt.networks, np.empty(MOVES))
        return float(chances_at(ends, learnt.equity)[:, side].mean())

    # Eldest stands and leads before the dealer acts, or else he begs and is answered.
    eldests = 1 if BEG in moves[:1] else 2
    one_hand, whole_pack = packs(_GUESSES, _DEALERS_HAND + _STOCK), packs(_REPLAYS, [])
    luck = chance(one_hand, 0) - float(chances_at(whole_pack[:1], learnt.equity)[0, side])
    luck += chance(whole_pack, 2) - chance(one_hand, eldests)
    if eldests == 1:
        both_hands = packs(_GUESSES, _STOCK)
        luck += chance(both_hands, 1) - chance(both_hands, 2)
    return luck
