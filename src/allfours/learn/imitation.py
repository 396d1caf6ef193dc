"""A network that plays like a bot, and is quick enough to be trained against."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from allfours.kernel import deep, selfplay
from allfours.kernel.compiling import Array
from allfours.kernel.sampler import SHARPNESS
from allfours.kernel.selfplay import MOST_MOVES
from allfours.learn.model import Batch, Model, batch_of, best_device, room_for

_PASSES, _BATCH = (1, 3, 9), 512
_LEARNING_RATE = 2e-3
_TEMPERATURE = 0.04
_HELD_BACK = 0.05


class Likeness(NamedTuple):
    networks: Array
    agreement: float
    """How often its favourite move is the bot's, in positions that it did not learn from."""
    surprise: float
    """The mean of minus the log of the chance that it gave to the bot's move, in those too."""


class Watched(NamedTuple):
    """The move that was made in each position, and whether the bot made it or its opponent."""

    positions: Array
    moves: Array
    by_bot: Array

    def judged(self, model: Model, chosen: Array) -> list[tuple[Tensor, Batch]]:
        """For calls and for cards: the log of each legal move's chance."""
        notes = [room_for(kind, len(chosen), MOST_MOVES * len(chosen)) for kind in range(2)]
        selfplay.note_choices(self.positions[chosen], self.moves[chosen], *notes)
        batches = [batch_of([each], best_device()) for each in notes]
        pairs = zip(model, batches, strict=True)
        return [(_log_chances(network(batch)[0], batch), batch) for network, batch in pairs]


def imitate(start: Array, watched: Watched, seed: int) -> Likeness:
    """From the weights `start`. The opponent's choices go first, as more examples of sound play.

    A bot with fixed habits repays many passes. With one that searches, they learn its noise.
    """
    torch.set_num_threads(1)
    rng, own = np.random.default_rng(seed), np.flatnonzero(watched.by_bot)
    studied, held_back = np.split(own, [int(len(own) * (1 - _HELD_BACK))])
    others, best = rng.permutation(np.flatnonzero(~watched.by_bot)), None
    for passes in _PASSES:
        order = np.concatenate([others, *(rng.permutation(studied) for _ in range(passes))])
        likeness = _tested(_fitted(start, watched, order), watched, held_back)
        if best and likeness.surprise > best.surprise:
            return best
        best = likeness
    return likeness


def _fitted(start: Array, watched: Watched, order: Array) -> Model:
    model = Model(0).to(best_device())
    model.read(start)
    optimiser = torch.optim.Adam(model.parameters(), fused=True)
    for done in range(0, len(order), _BATCH):
        judged = watched.judged(model, order[done : done + _BATCH])
        loss = -sum((logs * batch.targets).sum() for logs, batch in judged)
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * (1 - done / len(order))
        optimiser.zero_grad()
        torch.as_tensor(loss).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    return model


@torch.no_grad()
def _tested(model: Model, watched: Watched, held_back: Array) -> Likeness:
    networks = deep.blank()
    model.write(networks)
    networks["temperature"] = _TEMPERATURE * SHARPNESS  # Its odds need no flattening when read.
    judged = watched.judged(model, held_back)
    agreed = sum(batch.targets[logs == batch.greatest(logs)].sum().item() for logs, batch in judged)
    surprise = -sum((logs * batch.targets).sum().item() for logs, batch in judged)
    return Likeness(networks, agreed / len(held_back), surprise / len(held_back))


def _log_chances(ratings: Tensor, batch: Batch) -> Tensor:
    odds = (ratings - batch.greatest(ratings.detach())) / _TEMPERATURE
    return odds - batch.totals(odds.exp()).log()
