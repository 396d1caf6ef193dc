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
UNIT: Final = 1024
"""Tables hold whole numbers of this fraction. At 16 bits they are twice as quick to add up."""


class LayerType(numba.types.Type):  # type: ignore[misc]
    def __init__(self, width: int) -> None:
        self.vector = ir.VectorType(ir.FloatType(), width)
        super().__init__(f"Layer{width}")


register_model(LayerType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))


def load_row(context: Any, builder: Any, kind: Any, array: Any, vector: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.load(builder.gep(builder.bitcast(data, vector.as_pointer()), [row]), align=2)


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
    whole = ir.VectorType(ir.IntType(16), layer.vector.count)

    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        total = cgutils.alloca_once_value(builder, whole(None))
        values = cgutils.alloca_once_value(builder, given[2])
        starts = context.make_array(firsts)(context, builder, given[1]).data
        with cgutils.for_range(builder, ir.IntType(64)(len(features))) as loop:
            value = builder.load(builder.gep(values, [loop.index.type(0), loop.index]))
            place = builder.add(builder.load(builder.gep(starts, [loop.index])), value)
            row = load_row(context, builder, tables, given[0], whole, place)
            builder.store(builder.add(builder.load(total), row), total)
        return builder.fmul(
            builder.sitofp(builder.load(total), layer.vector), layer.vector(1 / UNIT)
        )

    return layer(tables, firsts, numba.types.UniTuple(numba.int64, len(features))), emit


def _plus(_: Any, one: Any, other: Any) -> Any:
    return one(one, one), lambda _, builder, __, given: builder.fadd(*given)


def _active(builder: Any, units: Any, width: int) -> tuple[Any, Any]:
    """The places of the units above 0, which are the few, and their count. It takes no branch."""
    whole = ir.IntType(64)
    places, count = cgutils.alloca_once(builder, whole, width), whole(0)
    for place in map(whole, range(width)):
        builder.store(place, builder.gep(places, [count]))
        bits = builder.bitcast(builder.load(builder.gep(units, [place])), ir.IntType(32))
        is_active = builder.icmp_signed(">", bits, bits.type(0))
        count = builder.add(count, builder.zext(is_active, whole))
    return places, count


def _dense(_: Any, inputs: Any, matrix: Any) -> Any:
    layer = LayerType(matrix.shape[-1])

    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        zero, width = ir.IntType(32)(0), layer.vector.count
        units = cgutils.alloca_once_value(builder, _positive_part(builder, given[0]))
        units = builder.bitcast(units, ir.FloatType().as_pointer())
        places, count = _active(builder, units, inputs.vector.count)
        total = cgutils.alloca_once_value(builder, layer.vector(None))
        with cgutils.for_range(builder, count) as loop:
            place = builder.load(builder.gep(places, [loop.index]))
            unit = builder.load(builder.gep(units, [place]))
            spread = builder.insert_element(layer.vector(None), unit, zero)
            spread = builder.shuffle_vector(spread, spread, ir.VectorType(zero.type, width)(None))
            row = load_row(context, builder, matrix, given[1], layer.vector, place)
            product = builder.fmul(spread, row, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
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
