"""The training loop: play a few score of deals, take one step, and again.

Each step moves the ratings of a decision's moves toward what they earned on the same cards, and
the policy is the softmax of the ratings. That is a policy gradient regularised by entropy, taken
over all moves at once; as the temperature falls, its fixed point nears an equilibrium.
"""

import math
from collections.abc import Generator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from allfours.kernel import deep, selfplay
from allfours.kernel.compiling import Array
from allfours.kernel.learnt import Learnt, equity_from
from allfours.kernel.policy import MOVES
from allfours.kernel.position import POSITION
from allfours.kernel.selfplay import Choices, Method
from allfours.learn.model import Batch, Model, batch_of, best_device, room_for
from allfours.learn.race import Outlook, Race

_LOTS = 8
"""A step's deals are played in this many parts, so that the number of threads changes nothing."""
_REVALUE_EVERY, _REVALUE_DEALS = 400, 600
_MOST_VALUING_DEALS = 30_000
_WARM_UP, _SHORT_RUN = 100, 1000
_SLOWING = 0.4

Lot = tuple[Choices, Choices]


@dataclass(frozen=True)
class Plan:
    steps: int
    seed: int = 0
    deals: int = 128
    """For each step."""
    boldness: float = 2e-3
    """The learning rate of a short run. A longer one does better with a lower rate."""
    slows_until: float = math.inf
    """A run of more steps than this has no lower a rate."""
    temperatures: tuple[float, float] = (0.025, 0.008)
    """At the first step and the last, in points."""
    focuses: tuple[float, float] = (0.15, 0.06)
    exploration: float = 0.02
    forgetting: float = 1.5
    """How many times the weight decay would shrink an unused weight by e, at the full pace."""
    learns_calls: bool = True
    trust: float = 1.0
    """The share of a response's deals that are against its opponent, not its starting weights."""

    @staticmethod
    def refining(steps: int, seed: int) -> "Plan":
        """For weights that already play well."""
        gentle = Plan(steps, seed, boldness=4e-4, slows_until=8000, forgetting=0.5)
        return replace(gentle, temperatures=(0.012, 0.006), focuses=(0.08, 0.05))

    @property
    def learning_rate(self) -> float:
        length = min(max(self.steps, _SHORT_RUN), self.slows_until)
        return float(self.boldness * (_SHORT_RUN / length) ** _SLOWING)

    def between(self, ends: tuple[float, float], step: int) -> float:
        return float(ends[0] * (ends[1] / ends[0]) ** (step / self.steps))

    def pace(self, step: int) -> float:
        return self.learning_rate * min((step + 1) / _WARM_UP, 1 - step / self.steps)


class Trainer:
    """Self-play, or with the weights of a frozen `opponent`, a best response to it."""

    def __init__(
        self, race: Race, plan: Plan, start: Learnt | None = None, opponent: Array | None = None
    ) -> None:
        self.race, self.plan, self.step = race, plan, 0
        self.opponent, self._networks, self.device = opponent, deep.blank(), best_device()
        self._model = Model(plan.seed).to(self.device)
        if start is not None:
            self._model.read(start.networks)
        self._optimiser = torch.optim.AdamW(
            self._model.parameters(),
            betas=(0.9, 0.998),
            weight_decay=plan.forgetting / plan.learning_rate / max(plan.steps, _SHORT_RUN),
            fused=True,
        )
        self._sequels = np.zeros((race.target**2, 2 * race.target**2 + 2))
        self._start = start

    def run(self, threads: int) -> Generator[float, None, None]:
        """Take the steps that are left, giving each one's loss."""
        torch.set_num_threads(1)  # The other cores are better spent on playing.
        torch.set_flush_denormal(True)
        with ThreadPoolExecutor(threads) as pool:
            playing = self._play(pool, self.step)
            while self.step < self.plan.steps:
                lots = [lot.result() for lot in playing]
                # The next deals are played while this step is taken, by weights one step old.
                playing = self._play(pool, self.step + 1)
                loss = self._learn(lots)
                self.step += 1
                yield loss

    def networks(self) -> Array:
        """A copy of the weights as they stand, with 0 in the rows that have never been used."""
        networks = self._write(deep.blank())
        for kind, network in enumerate(self._model if self.step and not self._start else ()):
            for name in deep.TABLES:
                used = self._optimiser.state[getattr(network, name)]["exp_avg_sq"].any(dim=1)
                networks[name][kind, np.flatnonzero(~used.numpy(force=True))] = 0
        return networks

    def result(self, command: str) -> Learnt:
        """After self-play each score is valued afresh, as finely as the run was long."""
        if self._start and self.opponent is not None:
            start = self._start
            made = replace(start, networks=self.networks(), command=command, likeness=self.opponent)
            if not self.plan.learns_calls:
                return replace(made, exploits_calls=0.0)
            balanced = None if start.balanced.exploits_calls else start.balanced.networks
            return replace(made, exploits_calls=self.plan.trust, balanced_calls=balanced)
        networks, deals = self.networks(), min(100 + self.plan.steps, _MOST_VALUING_DEALS)
        sequels = self.race.sample(networks, deals, np.random.default_rng(self.plan.seed))
        return Learnt(networks, Outlook.of(sequels).table, command)

    def state(self) -> dict[str, Any]:
        return {
            "step": self.step,
            "model": self._model.state_dict(),
            "optimiser": self._optimiser.state_dict(),
            "sequels": torch.from_numpy(self._sequels),
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.step, self._sequels = state["step"], state["sequels"].numpy()
        self._model.load_state_dict(state["model"])
        self._optimiser.load_state_dict(state["optimiser"])

    def _write(self, networks: Array) -> Array:
        self._model.write(networks)
        networks["temperature"] = self.plan.between(self.plan.temperatures, self.step)
        return networks

    def _play(self, pool: Executor, step: int) -> list[Future[Lot]]:
        plan, race, ours = self.plan, self.race, self._write(self._networks)
        rng = np.random.default_rng((plan.seed, step))
        if step % _REVALUE_EVERY == 0:
            self._sequels = 0.8 * self._sequels + race.sample(ours, _REVALUE_DEALS, rng)
        outlook = Outlook.of(self._sequels)
        worths, equity = outlook.point_worths, equity_from(outlook.table)
        # Scores come up as much as they matter in real games, and each at least a little.
        often = outlook.visits.clip(0) * worths
        scores = rng.choice(len(often), plan.deals, p=0.7 * often / often.sum() + 0.3 / len(often))
        dealers, seeds = rng.integers(2, size=plan.deals), rng.integers(2**63, size=plan.deals)
        starts = race.starts(race.scores[scores], dealers, seeds)
        method = Method(self.opponent is None, plan.exploration, plan.between(plan.focuses, step))

        def study(part: Array, theirs: Array) -> Lot:
            calls = room_for(deep.CALLS, 2 * len(part) * plan.learns_calls, 4 * len(part))
            cards = room_for(deep.CARDS, 30 * len(part), 150 * len(part))
            game = (starts[part], worths[scores[part]], ours, theirs, equity, method)
            selfplay.study(*game, calls, cards, np.empty(3, POSITION), np.empty((3, MOVES)))
            return calls, cards

        parts = np.array_split(range(plan.deals), _LOTS)
        return [pool.submit(study, part, self._rival(rng)) for part in parts]

    def _rival(self, rng: np.random.Generator) -> Array:
        if self.opponent is None:
            return self._networks
        if self._start and rng.random() >= self.plan.trust:
            return self._start.networks
        return self.opponent

    def _learn(self, lots: list[Lot]) -> float:
        loss = torch.zeros((), device=self.device)
        for kind in (deep.CALLS, deep.CARDS) if self.plan.learns_calls else (deep.CARDS,):
            batch = batch_of([lot[kind] for lot in lots], self.device)
            ratings, penalty = self._model[kind](batch)
            loss = loss + (_misjudgement(ratings, batch) + penalty) / self.plan.deals
        self._optimiser.param_groups[0]["lr"] = self.plan.pace(self.step)
        self._optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self._optimiser.step()
        return loss.item()


def _misjudgement(ratings: Tensor, batch: Batch) -> Tensor:
    """The squared error of the gaps between moves. The luck that they all share cancels."""
    shares = batch.weights / batch.totals(batch.weights)
    errors = ratings - batch.targets
    return (shares * (errors - batch.totals(shares * errors)).square()).sum()
