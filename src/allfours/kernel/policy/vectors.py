"""The network's layer as a single value in the processor's vector registers.

Whole numbers of 16 bits take half the loads and adds that floats would, and sum alike everywhere.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from allfours.kernel.compiling import Array, is_for_gpu
from allfours.kernel.policy.weights import UNIT, VALUES, WIDTH

Layer = Any
_VECTOR, _PRODUCTS = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (16, 32))


class _LayerType(numba.types.Type):  # type: ignore[misc]
    pass


register_model(_LayerType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))
_LAYER = _LayerType("Layer")


def _embed(_: Any, net: Any, first: Any, features: Any) -> Any:
    if net.dtype != numba.int16:
        raise TypeError(f"weights are int16, not {net.dtype}")

    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        total, whole = None, given[1].type
        data = context.make_array(net)(context, builder, given[0]).data
        rows = builder.bitcast(data, _VECTOR.as_pointer())
        # A graphics card reads byte by byte unless it is told, and its arrays are all aligned.
        align = 16 if is_for_gpu(builder) else 1
        for place, value in enumerate(cgutils.unpack_tuple(builder, given[2])):
            start = builder.mul(builder.add(given[1], whole(place)), whole(VALUES))
            row = builder.load(builder.gep(rows, [builder.add(start, value)]), align=align)
            total = row if total is None else builder.add(total, row)
        return total

    return _LAYER(net, numba.int64, numba.types.UniTuple(numba.int64, len(features))), emit


def _plus(_: Any, one: Any, other: Any) -> Any:
    return one(one, one), lambda _, builder, __, given: builder.add(*given)


def _dot(_: Any, inputs: Any, weights: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        zero = _VECTOR(None)
        positive = builder.select(builder.icmp_signed(">", given[0], zero), given[0], zero)
        terms = builder.mul(*(builder.sext(each, _PRODUCTS) for each in (positive, given[1])))
        while (half := terms.type.count // 2) > 0:
            lanes = ir.VectorType(ir.IntType(32), half)
            halves = (lanes(list(range(start, start + half))) for start in (0, half))
            terms = builder.add(*(builder.shuffle_vector(terms, terms, each) for each in halves))
        total = builder.sitofp(builder.extract_element(terms, ir.IntType(32)(0)), ir.DoubleType())
        return builder.fmul(total, ir.DoubleType()(UNIT**-2))

    return numba.float64(inputs, weights), emit


embed = cast(Callable[[Array, int, tuple[int, ...]], Layer], intrinsic(_embed))
"""The sum of the rows that these features pick, given the first one's place."""
plus = cast(Callable[[Layer, Layer], Layer], intrinsic(_plus))
dot = cast(Callable[[Layer, Layer], float], intrinsic(_dot))
"""A layer's positive part times another layer."""
