"""The network's weights, and the file that holds them. It needs NumPy, but not numba."""

import io
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final
from zipfile import BadZipFile

import numpy as np

from allfours.core.rules import Rules
from allfours.kernel.rules.shapes import is_wide

WIDTH: Final = 32
UNIT: Final = 128
"""A weight is a whole number of 16 bits, and this one stands for 1."""
VALUES: Final = 230
"""Every feature is a whole number below this."""
OUTPUT, SITUATION, SUIT, MOVE, FEATURES = 0, 1, 17, 25, 42
"""Where each group of features starts. The output weights are row 0 of the first.

Only a bid has features of a suit, so other situations may run on into that group.
"""
SHAPE: Final = (2, FEATURES, VALUES, WIDTH)
"""The net for calls, then that for cards."""
OTHERS: Final = 2
"""Where a family's other nets start. One is a book bidder's calls. Two are the calls and cards of
the opponent that the first two are a best response to."""
FAMILIES: Final = (
    *(
        f"{way}-{table}"
        for way in ("turn-up", "bid", "wide")
        for table in ("two", "partners", "alone")
    ),
    "stock-two",
)
SHIPPED: Final = Path(__file__).with_name("policy.npz")


def family(rules: Rules) -> str:
    """Games that are alike enough to share weights. The other options are features."""
    method = "turn-up" if rules.trump == "first-lead" else rules.trump
    table = "two" if rules.players == 2 else "partners" if rules.has_partners else "alone"
    return f"{'wide' if is_wide(rules) else method}-{table}"


@dataclass(frozen=True, eq=False)
class WeightsFile:
    arrays: Mapping[str, Any]
    """The nets of each family."""
    command: str = ""
    """The one that made it, after those that made the weights that it started from."""

    def updated(self, name: str, nets: Any, command: str) -> "WeightsFile":
        return WeightsFile({**self.arrays, name: nets}, command)

    def as_bytes(self) -> bytes:
        """The other nets lose their last bit, which they do not miss, to take less room."""
        arrays: dict[str, Any] = {
            name: np.concatenate([nets[:OTHERS], 2 * np.rint(nets[OTHERS:] / 2).astype(np.int16)])
            for name, nets in self.arrays.items()
        }
        np.savez_compressed(file := io.BytesIO(), command=self.command, **arrays)
        return file.getvalue()

    @staticmethod
    def read(path: Path) -> "WeightsFile":
        arrays = read_arrays(path)
        command = str(arrays.pop("command", ""))
        if not arrays.keys() >= set(FAMILIES) or not all(map(_is_sound, arrays.values())):
            raise ValueError(f"{path} does not hold weights from this version's 'allfours train'")
        return WeightsFile({name: lined_up(array) for name, array in arrays.items()}, command)


def lined_up(nets: Any) -> Any:
    """A copy in which each row of weights is one line of the processor's cache, and not two."""
    room = np.empty(nets.size + WIDTH, np.int16)
    start = -room.ctypes.data // room.itemsize % WIDTH
    copy = room[start : start + nets.size].reshape(nets.shape)
    copy[:] = nets
    return copy


def _is_sound(array: Any) -> bool:
    """The kernel checks no bounds, and no sum for overflow."""
    is_shaped = array.shape[1:] == SHAPE[1:] and OTHERS <= len(array) <= 2 * OTHERS
    if not (is_shaped and array.dtype == np.int16):
        return False
    largest = np.abs(array, dtype=np.int64).max(axis=2)
    layer = largest[:, SITUATION:].sum(axis=1)
    return bool(layer.max() < 2**15 and (layer * largest[:, OUTPUT]).sum(axis=1).max() < 2**31)


def read_arrays(path: Path) -> dict[str, Any]:
    """All in an `.npz` file, or none if it is not one or is damaged."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    try:
        stored = np.lib.npyio.NpzFile(io.BytesIO(content))
        return {name: np.asarray(array) for name, array in stored.items()}
    except (BadZipFile, EOFError, ValueError, zlib.error):
        return {}


def read_cached(path: Path) -> WeightsFile:
    """It is read again if it has changed, as it may under a cluster's long-lived workers."""
    if not path.exists():
        return WeightsFile.read(path)  # Which says so.
    return _read(path.absolute(), path.stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _read(path: Path, _changed: int) -> WeightsFile:
    return WeightsFile.read(path)


def shipped(rules: Rules) -> Any:
    """The expert's weights for these rules."""
    return _shipped(family(rules))


@cache
def _shipped(name: str) -> Any:
    """A process that plays one family keeps no others in memory."""
    with np.load(SHIPPED) as families:
        return lined_up(families[name])
