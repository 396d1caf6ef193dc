"""Entry points that call the WebAssembly module. It keeps no state and allocates nothing."""

import ctypes
import json
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

Array = Any

_library = ctypes.CDLL(str(Path(__file__).with_name("kernel.wasm")))
_signatures = json.loads(Path(__file__).with_name("entry_points.json").read_text())

either = size = lowest = highest = copy_record = copy_start = None


def compiled(function: Callable[..., Any]) -> None:
    """Python never calls these."""


inlined = compiled


def entry_point(function: Callable[..., Any]) -> Callable[..., Any] | None:
    """None for those that no bot calls, which are not in the module."""
    name = function.__name__
    if name not in _signatures:
        return None
    parameters, results = _signatures[name]["parameters"], _signatures[name]["results"]
    exported = _library[f"allfours_{name}"]

    @wraps(function)
    def call(*arguments: Any) -> Any:
        words: list[int] = []
        for argument, wanted in zip(arguments, parameters, strict=True):
            words += [argument] if wanted is None else _array_words(argument, wanted, name)
        frame = (ctypes.c_int64 * len(words))(*words)
        if status := exported(frame):
            raise RuntimeError(f"the kernel's {name} failed with status {status}")
        return tuple(frame[:results]) if results > 1 else frame[0] if results else None

    return call


def _array_words(array: Array, wanted: list[Any], name: str) -> list[int]:
    """As numba passes one: no owner, no parent, and then where its items are.

    Nothing is converted, since the array may be written to. NumPy's own integers have 32 bits here.
    """
    given = [array.dtype.str, array.ndim]
    if given != wanted or not array.flags.c_contiguous:
        raise TypeError(f"{name} takes a contiguous array of {wanted}, not one of {given}")
    return [0, 0, array.size, array.itemsize, array.ctypes.data, *array.shape, *array.strides]
