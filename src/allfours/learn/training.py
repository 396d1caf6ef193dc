"""The training loop: play some deals, take one step, and again.

Each step moves the policy toward the moves that did better on the same cards, while it keeps a
little entropy, which mixes close choices. Such a policy gradient settles near an equilibrium.
"""

import math
import random
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Final, Protocol

import numpy as np

from allfours.bots import Bot, create
from allfours.kernel.compiling import Array
from allfours.kernel.policy.rollout import seat_rivals
from allfours.kernel.policy.weights import OTHERS, OUTPUT, SHAPE, UNIT, WIDTH, shipped
from allfours.kernel.rules.position import CALLS, CARDS
from allfours.kernel.search import equity
from allfours.learn.optimiser import Optimiser
from allfours.learn.self_play import START, Batch, examples
from allfours.learn.styles import style_of
from allfours.learn.variants import Variant, curriculum

USUAL_STEPS: Final = {
    "turn-up-two": 30_000,
    "turn-up-partners": 20_000,
    "turn-up-alone": 3_000,
    "bid-two": 5_000,
    "bid-partners": 12_000,
    "bid-alone": 5_000,
    "wide-two": 3_000,
    "wide-partners": 15_000,
    "wide-alone": 3_000,
    "stock-two": 2_000,
}
"""For each family, about where its weights begin to gain slowly."""
_BATCHES = 8
"""A step is always played in these parts, so that the number of threads changes nothing."""
_STAGES, _SHORTEST_STAGE = 6, 50
"""At each stage the games are drawn afresh, and the value of each score is worked out again."""
_CARDS_VALUED_A_STEP, _MOST_CARDS_VALUED = 1000, 300_000
_LONGEST_GAME = 3
"""In whole deals' points."""
_MOST_WATCHED = 8000
_WARM_UP = 50
_FRESH_RATE, _REFINING_RATE = 0.004, 0.002
_BIDDERS = {"casual": 0.35, "beginner": 0.1}
"""The share of seats that bid as each does. The first is the book, which the search gets too."""
_STYLED_SHARE = 0.3
"""The share of deals that are against the other styles, if there are any."""

Curriculum = Callable[[random.Random], list[Variant]]


@dataclass(frozen=True)
class Plan:
    steps: int
    seed: int = 0
    trains_calls: bool = True
    opponent_share: float = 1.0
    """The share of a response's deals that are against its opponent, not its starting weights."""


class Player(Protocol):
    """What plays the deals."""

    deals_a_batch: int
    steps_at_once: int

    def gradients(self, batches: Sequence[Batch], optimiser: Optimiser) -> Iterator[None]:
        """Add each step's share to the optimiser, and pause for it to take that step."""


class Threads:
    steps_at_once = 1

    def __init__(self, count: int, deals_a_step: int = 96) -> None:
        self._pool = ThreadPoolExecutor(count)
        self.deals_a_batch = math.ceil(deals_a_step / _BATCHES)

    def gradients(self, batches: Sequence[Batch], optimiser: Optimiser) -> Iterator[None]:
        for found in list(self._pool.map(partial(examples, weights=optimiser.nets), batches)):
            optimiser.add_examples(found)
        yield


class Trainer:
    """Self-play, among seats that bid as `bidders` do, and against any other `styles` of play.

    With the weights of a frozen `opponent`, it trains a best response to that instead.
    """

    def __init__(
        self,
        curriculum: Curriculum,
        plan: Plan,
        start: Array | None = None,
        opponent: Array | None = None,
        styles: Sequence[Array] = (),
        bidders: Sequence[tuple[Array, float]] = (),
    ) -> None:
        self.plan, self.opponent, self._curriculum = plan, opponent, curriculum
        self._is_fresh, self._shares = start is None, [share for _, share in bidders]
        start = _random_weights(plan.seed) if start is None else start
        rivals = styles if opponent is None else [opponent, start]
        others = [net[None] for net, _ in bidders] + [each[:OTHERS] for each in rivals]
        self.optimiser = Optimiser(start, others)
        self._rivals = range(OTHERS + len(bidders), len(self.optimiser.nets), OTHERS)

    @property
    def step(self) -> int:
        return self.optimiser.steps

    def weights(self) -> Array:
        """A copy, with the book's bids or the opponent's nets, which the search expects too."""
        kept = OTHERS if self.opponent is not None else min(len(self._shares), 1)
        nets = self.optimiser.nets[: OTHERS + kept].copy()
        if self._is_fresh:  # Random weights that were never trained would not compress.
            nets[:OTHERS] *= self.optimiser.used[..., None]
        return nets

    def run(self, player: Player) -> Generator[int, None, None]:
        """Take the steps that are left, giving the count after each."""
        plan = self.plan
        length = max(math.ceil(plan.steps / _STAGES), _SHORTEST_STAGE)
        cards = min(_CARDS_VALUED_A_STEP * max(plan.steps, _SHORTEST_STAGE), _MOST_CARDS_VALUED)
        top_rate = _FRESH_RATE if self._is_fresh else _REFINING_RATE
        while self.step < plan.steps:
            stage = self.step // length
            games = self._curriculum(random.Random(f"{plan.seed}/{stage}"))
            tables = {
                game: equity.work_out(game.rules, self.optimiser.weights, cards, game.blank)
                for game in set(games)
            }
            while left := min((stage + 1) * length, plan.steps) - self.step:
                rng = np.random.default_rng((plan.seed, self.step))
                chosen = [games[place] for place in rng.integers(len(games), size=_BATCHES)]
                batches = [self._batch(g, tables[g], player.deals_a_batch, rng) for g in chosen]
                for _ in islice(player.gradients(batches, self.optimiser), left):
                    share = min((self.step + 1) / _WARM_UP, 1 - self.step / plan.steps)
                    self.optimiser.step(top_rate * share)
                    yield self.step

    def _batch(self, game: Variant, table: Array, deals: int, rng: np.random.Generator) -> Batch:
        rules, blank = game.rules, np.zeros(1, START)
        blank["calls_by"], blank["cards_by"] = CALLS, CARDS
        starts = equity.random_scores(rules, blank, deals, _LONGEST_GAME * rules.total_points, rng)
        starts["dealer"] = rng.integers(rules.players, size=deals)
        if self._shares:
            nets = [CALLS, *range(OTHERS, OTHERS + len(self._shares))]
            shares = [1 - sum(self._shares), *self._shares]
            starts["calls_by"] = rng.choice(nets, starts["calls_by"].shape, p=shares)
        if rival := self._rival(rng):
            seat_rivals(starts, rules, 0, rival)
        return Batch(game.blank, starts, table, bool(rival), self.plan.trains_calls)

    def _rival(self, rng: np.random.Generator) -> int | None:
        """The first of the nets that all the other sides go by."""
        if self.opponent is not None:
            return self._rivals[rng.random() >= self.plan.opponent_share]
        if self._rivals and rng.random() < _STYLED_SHARE:
            return self._rivals[rng.integers(len(self._rivals))]
        return None


def trainer_for(name: str, plan: Plan, start: Array | None, rivals: Sequence[Bot] = ()) -> Trainer:
    """For that family, against the styles of any `rivals`."""
    games = [game.rules for seed in range(10) for game in curriculum(name, random.Random(seed))]
    deals, like = min(plan.steps + 20, _MOST_WATCHED), shipped(games[0])
    styles = [style_of(bot, games, like, deals // 5 + 20, plan.seed) for bot in rivals]
    bidders = [
        (style_of(create(level, 0), games, like, deals, plan.seed, only_calls=True)[CALLS], share)
        for level, share in _BIDDERS.items()
        if games[0].trump == "bid"
    ]
    return Trainer(partial(curriculum, name), plan, start, styles=styles, bidders=bidders)


def _random_weights(seed: int) -> Array:
    weights = np.random.default_rng(seed).normal(0, 0.05, SHAPE)
    weights[:, OUTPUT, 0] = np.resize((0.5, -0.5), WIDTH)
    return np.rint(weights * UNIT).astype(np.int16)
