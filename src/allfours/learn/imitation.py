"""A network that plays like a bot, and is quick enough to be trained against."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from allfours.kernel import deep, selfplay
from allfours.kernel.compiling import Array
from allfours.kernel.selfplay import MOST_MOVES
from allfours.learn.model import Batch, Model, batch_of, best_device, room_for

_PASSES, _BATCH = 4, 256
_LEARNING_RATE = 1.5e-3
_TEMPERATURE = 0.04
_HELD_BACK = 0.05


class Likeness(NamedTuple):
    networks: Array
    agreement: float
    """How often its favourite move is the bot's, in positions that it did not learn from."""


def imitate(start: Array, positions: Array, moves: Array, seed: int) -> Likeness:
    """From the weights `start`, given the move that the bot made in each position."""
    torch.set_num_threads(1)
    device, rng = best_device(), np.random.default_rng(seed)
    model = Model(seed).to(device)
    model.read(start)
    optimiser = torch.optim.Adam(model.parameters(), fused=True)

    def judged(chosen: Array) -> list[tuple[Tensor, Batch]]:
        notes = [room_for(kind, len(chosen), MOST_MOVES * len(chosen)) for kind in range(2)]
        selfplay.note_choices(positions[chosen], moves[chosen], *notes)
        batches = [batch_of([each], device) for each in notes]
        return [
            (_log_chances(net(each), each), each) for net, each in zip(model, batches, strict=True)
        ]

    learnt_from = int(len(moves) * (1 - _HELD_BACK))
    order = np.concatenate([rng.permutation(learnt_from) for _ in range(_PASSES)])
    for done in range(0, len(order), _BATCH):
        loss = -sum(
            (logs * batch.targets).sum() for logs, batch in judged(order[done : done + _BATCH])
        )
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * (1 - done / len(order))
        optimiser.zero_grad()
        torch.as_tensor(loss).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    with torch.no_grad():
        agreed = sum(
            batch.targets[logs == batch.greatest(logs)].sum().item()
            for logs, batch in judged(np.arange(learnt_from, len(moves)))
        )
    networks = deep.blank()
    model.write(networks)
    networks["temperature"] = _TEMPERATURE
    return Likeness(networks, agreed / (len(moves) - learnt_from))


def _log_chances(ratings: Tensor, batch: Batch) -> Tensor:
    odds = (ratings - batch.greatest(ratings.detach())) / _TEMPERATURE
    return odds - batch.totals(odds.exp()).log()
