"""A one-layer network over features that each pick one row of weights.

A layer is a single value in the processor's vector registers, which is why it has a type here.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Final, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from allfours.core.rules import Rules
from allfours.kernel.compiling import Array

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


class _LayerType(numba.types.Type):  # type: ignore[misc]
    pass


_LAYER = _LayerType("Layer")
_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
register_model(_LayerType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _row(context: Any, builder: Any, kind: Any, net: Any, feature: Any, value: Any) -> Any:
    rows = builder.bitcast(
        context.make_array(kind)(context, builder, net).data, _VECTOR.as_pointer()
    )
    return builder.gep(rows, [builder.add(builder.mul(feature, feature.type(VALUES)), value)])


def _embed(_: Any, net: Any, first: Any, features: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        total = None
        for place, value in enumerate(cgutils.unpack_tuple(builder, given[2])):
            feature = builder.add(given[1], given[1].type(place))
            row = builder.load(_row(context, builder, net, given[0], feature, value), align=4)
            total = row if total is None else builder.fadd(total, row)
        return total

    return _LAYER(net, numba.int64, numba.types.UniTuple(numba.int64, len(features))), emit


def _output(_: Any, net: Any, situation: Any, move: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        zero, origin = _VECTOR(None), ir.IntType(64)(0)
        layer = builder.fadd(given[1], given[2])
        layer = builder.select(builder.fcmp_ordered(">", layer, zero), layer, zero)
        weights = builder.load(_row(context, builder, net, given[0], origin, origin), align=4)
        layer = builder.fmul(layer, weights)
        while (half := layer.type.count // 2) > 0:
            lanes = ir.VectorType(ir.IntType(32), half)
            halves = (lanes(list(range(start, start + half))) for start in (0, half))
            layer = builder.fadd(*(builder.shuffle_vector(layer, layer, each) for each in halves))
        return builder.fpext(builder.extract_element(layer, origin), ir.DoubleType())

    return numba.float64(net, _LAYER, _LAYER), emit


embed = cast(Callable[[Array, int, tuple[int, ...]], Any], intrinsic(_embed))
"""The sum of the rows that these features pick, given the first one's place."""
output = cast(Callable[[Array, Any, Any], float], intrinsic(_output))
"""The output weights times the positive part of the sum of two layers."""
