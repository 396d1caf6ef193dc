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
VALUES: Final = 230
"""Every feature is a whole number below this."""
OUTPUT, SITUATION, MOVE, FEATURES = 0, 1, 19, 32
"""Where each group of features starts. The output weights are row 0 of the first."""
CALLS, CARDS = range(2)
SHAPE: Final = (2, FEATURES, VALUES, WIDTH)
"""The weights for calls, then those for cards."""
FAMILIES: Final = (
    *(
        f"{way}-{table}"
        for way in ("turn-up", "bid", "wide")
        for table in ("two", "partners", "alone")
    ),
    "stock-two",
)
SHIPPED: Final = Path(__file__).with_name("policy.npz")
_OPPONENT = ".opponent"


def family(rules: Rules) -> str:
    """Games that are alike enough to share weights. The other options are features."""
    method = "turn-up" if rules.trump == "first-lead" else rules.trump
    table = "two" if rules.players == 2 else "partners" if rules.has_partners else "alone"
    return f"{'wide' if is_wide(rules) else method}-{table}"


@dataclass(frozen=True, eq=False)
class WeightsFile:
    arrays: Mapping[str, Any]
    """One for each family, and as `FAMILY.opponent` any that it is a best response to."""
    command: str = ""
    """The one that made it, after those that made the weights that it started from."""

    def ours(self, name: str) -> Any:
        return self.arrays[name]

    def theirs(self, name: str) -> Any:
        """How the other sides are expected to play."""
        return self.arrays.get(name + _OPPONENT, self.arrays[name])

    def updated(self, name: str, ours: Any, theirs: Any | None, command: str) -> "WeightsFile":
        kept = {key: array for key, array in self.arrays.items() if key != name + _OPPONENT}
        opponent = {} if theirs is None else {name + _OPPONENT: theirs}
        return WeightsFile(kept | {name: ours} | opponent, command)

    def as_bytes(self) -> bytes:
        """Rounded, the weights play as well and take far less room. Adding 0 turns −0 into 0."""
        arrays: dict[str, Any] = {
            name: (np.round(array * 128) / 128 + 0.0).astype(np.float16)
            for name, array in self.arrays.items()
        }
        np.savez_compressed(file := io.BytesIO(), command=self.command, **arrays)
        return file.getvalue()

    @staticmethod
    def read(path: Path) -> "WeightsFile":
        arrays = read_arrays(path)
        command = str(arrays.pop("command", ""))
        if not arrays.keys() >= set(FAMILIES) or not all(map(_is_sound, arrays.values())):
            raise ValueError(f"{path} does not hold weights from this version's 'allfours train'")
        floats = {name: np.asarray(array, np.float32, "C") for name, array in arrays.items()}
        return WeightsFile(floats, command)


def _is_sound(array: Any) -> bool:
    """The kernel checks no bounds."""
    return bool(array.shape == SHAPE and array.dtype.kind == "f" and np.isfinite(array).all())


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
        return families[name].astype(np.float32)
