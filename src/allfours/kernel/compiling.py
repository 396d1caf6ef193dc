"""How the kernel's functions are compiled, and the machine instructions that numba lacks."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

from allfours.kernel import cache

_Function = TypeVar("_Function", bound=Callable[..., Any])

Array = Any
"""A NumPy array. Compiled code never allocates one: its caller passes in all that it needs."""

# With nothing allocated there are no reference counts to keep, which would cost more than the game.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: _Function) -> _Function:
    """For a function that only other compiled functions call."""
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """The same, for a step so small and frequent that the call would be much of its cost."""
    jit = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)
    return cast(_Function, jit(function))


def entry_point(function: _Function) -> _Function:
    """For a function that Python calls. It releases the GIL, and is cached with all it calls."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    if folder := cache.folder():
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        dispatcher.enable_caching()
        numba.config.CACHE_DIR = theirs
    return cast(_Function, dispatcher)


def is_for_gpu(builder: Any) -> bool:
    return bool(builder.module.triple.startswith("nvptx"))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_: Any, mask: Any) -> Any:
        return numba.int64(numba.int64), lambda _, builder, __, given: emit(builder, given[0])

    return cast(Callable[[int], int], intrinsic(typed))


def _leading_zeros(builder: Any, mask: Any) -> Any:
    return builder.ctlz(mask, numba.core.cgutils.false_bit)


size = _instruction(lambda builder, mask: builder.ctpop(mask))
"""How many bits a mask has."""
lowest = _instruction(lambda builder, mask: builder.cttz(mask, numba.core.cgutils.false_bit))
"""The place of its lowest bit, or 64 if it has none."""
highest = _instruction(
    lambda builder, mask: builder.sub(mask.type(63), _leading_zeros(builder, mask))
)
"""The place of its highest bit, or −1 if it has none."""


def _either(_: Any, test: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        chosen = builder.select(context.is_true(builder, test, given[0]), given[1], given[2])
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return numba.int64(test, numba.int64, numba.int64), emit


either = cast(Callable[[int, int, int], int], intrinsic(_either))
"""The second if the first is true, or else the third, with no branch for the processor to guess."""


def _copy_record(_: Any, target: Any, source: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        length = context.get_constant(numba.int32, target.size)
        if is_for_gpu(builder):  # Where memcpy goes byte by byte too.
            word = context.get_value_type(numba.int64).as_pointer()
            to, source = (builder.bitcast(each, word) for each in given)
            with numba.core.cgutils.for_range(builder, length.type(target.size // 8)) as loop:
                value = builder.load(builder.gep(source, [loop.index]))
                builder.store(value, builder.gep(to, [loop.index]))
        else:
            numba.core.cgutils.raw_memcpy(builder, given[0], given[1], length, 1)
        return context.get_dummy_value()

    return numba.none(target, target), emit


copy_record = cast(Callable[[Any, Any], None], intrinsic(_copy_record))
"""Over the first, from the second. numba's own assignment copies one byte at a time."""


def _copy_start(_: Any, target: Any, source: Any, length: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        numba.core.cgutils.raw_memcpy(builder, *given, 1)
        return context.get_dummy_value()

    return numba.none(target, target, numba.int64), emit


copy_start = cast(Callable[[Any, Any, int], None], intrinsic(_copy_start))
"""The same, for only so many bytes."""
