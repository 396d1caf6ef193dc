"""The fast policy's network: one layer, over features that each pick one row of weights."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Final, cast

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic

from allfours.core.rules import Rules
from allfours.kernel.compiling import Array, inlined
from allfours.kernel.vectors import Layer, LayerType, dot, load_row, plus

WIDTH: Final = 32
VALUES: Final = 230
"""Every feature is a whole number below this."""
OUTPUT, SITUATION, MOVE, FEATURES = 0, 1, 19, 32
"""Where each group of features starts. The output weights are row 0 of the first."""
SHAPE: Final = (2, FEATURES, VALUES, WIDTH)
"""One network for calls, then one for cards."""
WEIGHTS_FILE: Final = Path(__file__).with_name("policy.npz")


def family(rules: Rules) -> str:
    """Games that are alike enough to share weights. The other options are features."""
    method = "turn-up" if rules.trump == "first-lead" else rules.trump
    table = "two" if rules.players == 2 else "partners" if rules.has_partners else "alone"
    return f"{method}-{table}"


@cache
def weights_of(name: str) -> Array:
    with np.load(WEIGHTS_FILE) as families:
        return families[name].astype(np.float32)


_LAYER = LayerType(WIDTH)


def _embed(_: Any, net: Any, first: Any, features: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        total, whole = None, given[1].type
        for place, value in enumerate(cgutils.unpack_tuple(builder, given[2])):
            start = builder.mul(builder.add(given[1], whole(place)), whole(VALUES))
            row = load_row(
                context, builder, net, given[0], _LAYER.vector, builder.add(start, value)
            )
            total = row if total is None else builder.fadd(total, row)
        return total

    return _LAYER(net, numba.int64, numba.types.UniTuple(numba.int64, len(features))), emit


embed = cast(Callable[[Array, int, tuple[int, ...]], Any], intrinsic(_embed))
"""The sum of the rows that these features pick, given the first one's place."""


@inlined
def output(net: Array, situation: Layer, move: Layer) -> float:
    return dot(plus(situation, move), embed(net, OUTPUT, (0,)))
