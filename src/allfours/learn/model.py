"""The deep networks of `allfours.kernel.deep` again, in PyTorch, so that they can be trained."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from allfours.kernel import deep, deep_calls, deep_cards
from allfours.kernel.compiling import Array
from allfours.kernel.selfplay import MOST_MOVES, Choices
from allfours.kernel.vectors import UNIT

_FEATURES = (
    (len(deep_calls.CALL_SITUATION), len(deep_calls.CALL_MOVE)),
    (len(deep_cards.CARD_SITUATION), len(deep_cards.CARD_MOVE)),
)
_LARGEST = 127 / UNIT
_THRIFT = 2e-6


class Batch(NamedTuple):
    situations: Tensor
    moves: Tensor
    owners: Tensor
    weights: Tensor
    targets: Tensor

    def totals(self, by_move: Tensor) -> Tensor:
        """For each move, the sum over all the moves of its situation."""
        totals = by_move.new_zeros(len(self.situations)).index_add(0, self.owners, by_move)
        return totals.index_select(0, self.owners)

    def greatest(self, by_move: Tensor) -> Tensor:
        most = by_move.new_zeros(len(self.situations))
        most = most.scatter_reduce(0, self.owners, by_move, "amax", include_self=False)
        return most.index_select(0, self.owners)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def room_for(kind: int, situations: int, moves: int) -> Choices:
    moves += MOST_MOVES
    return Choices(
        counts=np.zeros(2, np.int64),
        situations=np.empty((situations, _FEATURES[kind][0]), np.int32),
        moves=np.empty((moves, _FEATURES[kind][1]), np.int32),
        owners=np.empty(moves, np.int64),
        names=np.empty(moves, np.int64),
        weights=np.ones(moves, np.float32),
        targets=np.empty(moves, np.float32),
    )


def batch_of(parts: list[Choices], device: torch.device) -> Batch:
    pieces, before = [], 0
    for part in parts:
        situations, moves = part.counts
        by_move = (part.moves, part.owners + before, part.weights, part.targets)
        pieces.append((part.situations[:situations], *(each[:moves] for each in by_move)))
        before += situations
    columns = map(np.concatenate, zip(*pieces, strict=True))
    return Batch(*(torch.from_numpy(column).to(device) for column in columns))


class Network(nn.Module):
    def __init__(self, kind: int, chance: torch.Generator) -> None:
        super().__init__()

        def weights(name: str, spread: float, rows: int | None = None) -> nn.Parameter:
            shape = deep.NETWORK[name].shape
            return nn.Parameter(
                spread * torch.randn(rows or shape[0], *shape[1:], generator=chance)
            )

        self.situation = weights("situation", 0.02, deep.SITUATION_ROWS[kind])
        self.context = weights("context", 0.1)
        self.gate = weights("gate", 0.02)
        self.bias = weights("bias", 0.1)
        self.move = weights("move", 0.02, deep.MOVE_ROWS[kind])

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each move's rating, and a penalty on active units, which cost the kernel time."""
        situation = embedding_bag(batch.situations, self.situation, mode="sum").relu()
        context = (situation @ self.context).index_select(0, batch.owners)
        gate = torch.addmm(self.bias, situation, self.gate).index_select(0, batch.owners)
        effects = (context + embedding_bag(batch.moves, self.move, mode="sum")).relu()
        return (effects * gate).sum(dim=1), _THRIFT * situation.sum()


class Model(nn.ModuleList):
    """One network for calls and one for cards."""

    def __init__(self, seed: int) -> None:
        chance = torch.Generator().manual_seed(seed)
        super().__init__([Network(kind, chance) for kind in (deep.CALLS, deep.CARDS)])

    @torch.no_grad()
    def write(self, networks: Array) -> None:
        for kind, network in enumerate(self):
            for name, weights in network.named_parameters():
                stored: Tensor = weights
                if name in deep.TABLES:
                    stored = (weights.clamp_(-_LARGEST, _LARGEST) * UNIT).round_()
                networks[name][kind, : len(weights)] = stored.numpy(force=True)

    @torch.no_grad()
    def read(self, networks: Array) -> None:
        for kind, network in enumerate(self):
            for name, weights in network.named_parameters():
                stored = networks[name][kind, : len(weights)] / (UNIT if name in deep.TABLES else 1)
                weights.copy_(torch.from_numpy(stored))
