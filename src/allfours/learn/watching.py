"""Duplicate games between two bots, with their choices and the luck of the packs noted."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from allfours.bots import Bot
from allfours.core import referee
from allfours.core.game import Game
from allfours.core.shuffling import uniform
from allfours.core.state import State
from allfours.kernel import SHIPPED, selfplay
from allfours.kernel.compiling import Array
from allfours.kernel.equity import chances_at
from allfours.kernel.learnt import read_once
from allfours.kernel.policy import MOVES
from allfours.kernel.position import POSITION
from allfours.kernel.transcript import move_of, transcribe, undealt

Factory = Callable[[int], Bot]
_REPLAYS = 16


class Pair(NamedTuple):
    """Two games on the same packs, from A's side."""

    share: float
    luck: float
    """The part of that share that the packs account for. It averages 0, whoever plays."""
    positions: Array
    """Wherever there was a choice."""
    moves: Array
    by_a: Array


def play_pair(a: Factory, b: Factory, series: str, number: int) -> Pair:
    seed, wins, luck = f"{series}/{number}", 0, 0.0
    positions, moves, by_a = [], [], []
    for side in range(2):
        game, dealt = Game(seed=seed), 0
        seeds = [uniform(seed.encode(), f"bot/{seat}", 2**63) for seat in range(2)]
        bots = [(a if seat == side else b)(seeds[seat]) for seat in range(2)]
        while (seat := game.to_act) is not None:
            if game.deal_number > dealt:
                dealt, luck = dealt + 1, luck + _luck_of(game.state, side, number)
            view = game.view(seat)
            action = game.legal_actions[0]
            if len(game.legal_actions) > 1:
                action = referee.require_legal(game.state, bots[seat].choose(view))
                positions.append(transcribe(view).trail[-1].tobytes())
                moves.append(move_of(action))
                by_a.append(seat == side)
            game.play(action)
        wins += game.winner == side
    choices = np.frombuffer(b"".join(positions), POSITION), np.array(moves), np.array(by_a)
    return Pair(wins / 2, luck / 2, *choices)


def _luck_of(dealt: State, side: int, seed: int) -> float:
    """How much better than an average pack this one is for that side, as a network plays it."""
    learnt, known = read_once(SHIPPED), transcribe(dealt).trail[0]
    replays = undealt(dealt.rules, _REPLAYS)
    for field in ("dealer", "needs", "pack", "settled"):
        replays[field] = known[field]
    replays["random"] = np.random.default_rng(seed).integers(2**63, size=_REPLAYS)
    before = chances_at(replays[:1], learnt.equity)[0, side]
    selfplay.play_deals(replays, learnt.networks, learnt.networks, np.empty(MOVES))
    return float(chances_at(replays, learnt.equity)[:, side].mean() - before)
