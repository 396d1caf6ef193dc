"""The training method, and the attacker, held to exact figures on a cut-down pack."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from allfours.arena.stats import Estimate
from allfours.kernel.policy.weights import SHAPE
from allfours.learn.exploitability import SMALL, BestResponse
from allfours.learn.matches import win_rate
from allfours.learn.training import Plan, Threads, Trainer
from allfours.learn.variants import SmallPack

Progress = Callable[[Iterable[int], int, str], Iterable[int]]
_PAIRS_A_STEP, _MOST_PAIRS = 100, 200_000


@dataclass(frozen=True)
class Proof:
    situations: int
    exploitability: dict[int, float]
    """By step. At 0 the policy is random."""
    attacked: int
    """An early step, whose policy is weak enough to show how much of that an attacker finds."""
    attacker: Estimate


def prove(
    steps: int, seed: int, threads: int, progress: Progress, game: SmallPack = SMALL
) -> Proof:
    solver, trainer = BestResponse(game), Trainer(lambda _: [game], Plan(steps, seed))
    marks = {-(-steps // part) for part in (64, 16, 4, 2, 1)}
    policies = {0: np.zeros(SHAPE, np.int16)}
    for step in progress(trainer.run(Threads(threads)), steps, "Training"):
        if step in marks:
            policies[step] = trainer.weights()
    weak, plan = policies[min(marks)], Plan(steps // 2 + 1, seed)
    attacker = Trainer(lambda _: [game], plan, trainer.weights(), opponent=weak)
    for _ in progress(attacker.run(Threads(threads)), plan.steps, "Attacking"):
        pass
    exact = {step: solver.exploitability(policy) for step, policy in policies.items()}
    wins = win_rate(game, attacker.weights(), weak, min(_PAIRS_A_STEP * steps, _MOST_PAIRS))
    return Proof(solver.situations, exact, min(marks), wins)
