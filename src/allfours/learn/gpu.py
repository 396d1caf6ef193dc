"""The same deals and gradients, on an NVIDIA card: a thread to a deal, and a warp to an example."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numba import cuda, from_dtype

from allfours.kernel.compiling import Array
from allfours.kernel.policy.examples import EXAMPLE, NO_ROW
from allfours.kernel.policy.weights import FEATURES, OUTPUT, SHAPE, WIDTH
from allfours.kernel.rules.position import MOVES, POSITION
from allfours.learn.optimiser import Optimiser
from allfours.learn.self_play import EXAMPLES_A_DEAL, Batch, study

_THREADS = 64
_POSITION = from_dtype(POSITION)


class GpuPlayer:
    """A card is kept busy only by many deals at once, so those of several steps go together."""

    deals_a_batch, steps_at_once = 4096, 8

    def __init__(self) -> None:
        if not cuda.is_available():
            raise ValueError("no NVIDIA card is in reach")
        self._room: list[tuple[Any, Any, Any]] = []

    def gradients(self, batches: Sequence[Batch], optimiser: Optimiser) -> Iterator[None]:
        """Add each step's share to the optimiser, and pause for it to take that step."""
        deals, weights = self.deals_a_batch, cuda.to_device(optimiser.nets)
        while len(self._room) < len(batches):
            found = cuda.device_array((deals, EXAMPLES_A_DEAL), EXAMPLE)
            self._room.append((cuda.stream(), found, cuda.device_array(deals, np.int64)))
        sent = [(*map(cuda.to_device, batch[:3]), *batch[3:]) for batch in batches]
        for batch, (stream, *room) in zip(sent, self._room, strict=True):
            _study[deals // _THREADS, _THREADS, stream](*batch, weights, *room)
        cuda.synchronize()
        share = deals // self.steps_at_once
        exact, gradient = (cuda.device_array(SHAPE, np.float32) for _ in range(2))
        for first in range(0, deals, share):
            exact.copy_to_device(optimiser.exact)
            gradient.copy_to_device(optimiser.gradient)
            for _, *room in self._room:
                _add_gradients[(share, 8), WIDTH](first, *room, exact, gradient)
            gradient.copy_to_host(optimiser.gradient)
            yield


@cuda.jit  # type: ignore[untyped-decorator]
def _study(
    blank: Array,
    starts: Array,
    equity: Array,
    mixes_cards: bool,
    trains_calls: bool,
    weights: Array,
    found: Array,
    counts: Array,
) -> None:
    place, batch = cuda.grid(1), Batch(blank, starts, equity, mixes_cards, trains_calls)
    table, scratch = cuda.local.array(2, _POSITION), cuda.local.array((3, MOVES), np.float64)
    counts[place] = study(batch, place, weights, table, scratch, found[place])


@cuda.jit  # type: ignore[untyped-decorator]
def _add_gradients(first: int, found: Array, counts: Array, weights: Array, totals: Array) -> None:
    deal, unit = first + cuda.blockIdx.x, cuda.threadIdx.x
    for number in range(cuda.blockIdx.y, counts[deal], cuda.gridDim.y):
        example = found[deal, number]
        net, rows, layer = example.net, example.rows, np.float32(0)
        for place in range(FEATURES):
            if rows[place] != NO_ROW:
                layer += weights[net, place, rows[place], unit]
        if layer > 0:
            cuda.atomic.add(totals, (net, OUTPUT, 0, unit), example.slope * layer)
            slope = example.slope * weights[net, OUTPUT, 0, unit]
            for place in range(FEATURES):
                if rows[place] != NO_ROW:
                    cuda.atomic.add(totals, (net, place, rows[place], unit), slope)
