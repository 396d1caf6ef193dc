"""A network's layers as single values in the processor's vector registers.

Weights are fields of a record, so their shapes are known when the code is compiled.
"""

from collections.abc import Callable
from typing import Any, Final, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from allfours.kernel.compiling import Array

Layer = Any
UNIT: Final = 256
"""Tables hold whole numbers of this fraction, in a byte each, so that they stay in the cache."""


class LayerType(numba.types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.vector = ir.VectorType(ir.FloatType(), width)
        super().__init__(f"Layer{width}")


register_model(LayerType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))


def load_row(context: Any, builder: Any, kind: Any, array: Any, vector: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.load(builder.gep(builder.bitcast(data, vector.as_pointer()), [row]), align=1)


def _positive_part(builder: Any, layer: Any) -> Any:
    zero = layer.type(None)
    return builder.select(builder.fcmp_ordered(">", layer, zero), layer, zero)


def _total_of(builder: Any, layer: Any) -> Any:
    while (half := layer.type.count // 2) > 0:
        lanes = ir.VectorType(ir.IntType(32), half)
        halves = (lanes(list(range(start, start + half))) for start in (0, half))
        layer = builder.fadd(*(builder.shuffle_vector(layer, layer, each) for each in halves))
    return builder.fpext(builder.extract_element(layer, ir.IntType(32)(0)), ir.DoubleType())


def _gather(_: Any, tables: Any, firsts: Any, features: Any) -> Any:
    layer = LayerType(tables.shape[-1])
    stored, whole = (ir.VectorType(ir.IntType(bits), layer.vector.count) for bits in (8, 16))

    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        total = cgutils.alloca_once_value(builder, whole(None))
        values = cgutils.alloca_once_value(builder, given[2])
        starts = context.make_array(firsts)(context, builder, given[1]).data
        with cgutils.for_range(builder, ir.IntType(64)(len(features))) as loop:
            value = builder.load(builder.gep(values, [loop.index.type(0), loop.index]))
            place = builder.add(builder.load(builder.gep(starts, [loop.index])), value)
            row = load_row(context, builder, tables, given[0], stored, place)
            builder.store(builder.add(builder.load(total), builder.sext(row, whole)), total)
        return builder.fmul(
            builder.sitofp(builder.load(total), layer.vector), layer.vector(1 / UNIT)
        )

    return layer(tables, firsts, numba.types.UniTuple(numba.int64, len(features))), emit


def _plus(_: Any, one: Any, other: Any) -> Any:
    return one(one, one), lambda _, builder, __, given: builder.fadd(*given)


def _dense(_: Any, inputs: Any, matrix: Any) -> Any:
    layer, whole = LayerType(matrix.shape[-1]), ir.IntType(64)

    def add_row(context: Any, builder: Any, given: Any, units: Any, place: Any, total: Any) -> None:
        zero, width = ir.IntType(32)(0), layer.vector.count
        unit = builder.load(builder.gep(units, [place]))
        spread = builder.insert_element(layer.vector(None), unit, zero)
        spread = builder.shuffle_vector(spread, spread, ir.VectorType(zero.type, width)(None))
        row = load_row(context, builder, matrix, given[1], layer.vector, place)
        product = builder.fmul(spread, row, flags=["contract"])
        builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)

    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        """Only the units above 0 are visited, which are the few."""
        units = cgutils.alloca_once_value(builder, given[0])
        units = builder.bitcast(units, ir.FloatType().as_pointer())
        active = builder.fcmp_ordered(">", given[0], inputs.vector(None))
        words = inputs.vector.count // 64
        masks = builder.bitcast(active, ir.VectorType(whole, words))
        total = cgutils.alloca_once_value(builder, layer.vector(None))
        for word in range(words):
            left = cgutils.alloca_once_value(builder, builder.extract_element(masks, whole(word)))
            with cgutils.for_range(builder, builder.ctpop(builder.load(left))):
                mask = builder.load(left)
                place = builder.add(builder.cttz(mask, cgutils.true_bit), whole(64 * word))
                builder.store(builder.and_(mask, builder.sub(mask, whole(1))), left)
                add_row(context, builder, given, units, place, total)
        return builder.load(total)

    return layer(inputs, matrix), emit


def _as_layer(_: Any, weights: Any) -> Any:
    layer = LayerType(weights.shape[-1])

    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        return load_row(context, builder, weights, given[0], layer.vector, ir.IntType(64)(0))

    return layer(weights), emit


def _dot(_: Any, inputs: Any, weights: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, given: Any) -> Any:
        return _total_of(builder, builder.fmul(_positive_part(builder, given[0]), given[1]))

    return numba.float64(inputs, weights), emit


gather = cast(Callable[[Array, Array, tuple[int, ...]], Layer], intrinsic(_gather))
"""The sum of the rows that these features pick, given each feature's first row."""
as_layer = cast(Callable[[Array], Layer], intrinsic(_as_layer))
plus = cast(Callable[[Layer, Layer], Layer], intrinsic(_plus))
dense = cast(Callable[[Layer, Array], Layer], intrinsic(_dense))
"""A layer's positive part times a matrix."""
dot = cast(Callable[[Layer, Layer], float], intrinsic(_dot))
"""A layer's positive part times another layer."""
