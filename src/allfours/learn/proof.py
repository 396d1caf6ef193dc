"""The training method, and the attacker, held to exact figures on a cut-down pack."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from allfours.arena.stats import Estimate
from allfours.kernel import deep
from allfours.learn.duels import duel
from allfours.learn.exact import SMALL, Solver
from allfours.learn.race import Race
from allfours.learn.training import Plan, Trainer

Progress = Callable[[Iterable[float], int, str], Iterable[float]]
_PAIRS_A_STEP = 100


@dataclass(frozen=True)
class Proof:
    situations: int
    exploitability: dict[int, float]
    """By step. At 0 the policy is random."""
    attacked: int
    """An early step, whose policy is weak enough to show how much of that an attacker finds."""
    attacker: Estimate


def prove(steps: int, seed: int, threads: int, progress: Progress, race: Race = SMALL) -> Proof:
    solver, trainer = Solver(race), Trainer(race, Plan(steps, seed))
    marks = {-(-steps // part) for part in (64, 16, 4, 2, 1)}
    policies = {0: deep.blank()}
    for _ in progress(trainer.run(threads), steps, "Training"):
        if trainer.step in marks:
            policies[trainer.step] = trainer.networks()
    weak = policies[min(marks)]
    attacker = Trainer(race, Plan.refining(steps // 2 + 1, seed), trainer.result(""), opponent=weak)
    for _ in progress(attacker.run(threads), attacker.plan.steps, "Attacking"):
        pass
    exact = {step: solver.exploitability(policy) for step, policy in policies.items()}
    wins = duel(race, attacker.networks(), weak, _PAIRS_A_STEP * steps)
    return Proof(solver.situations, exact, min(marks), wins)
