"""What training learnt, as a safetensors file: the deep networks and the value of each score."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError, safe_open

from allfours.kernel import deep
from allfours.kernel.compiling import Array
from allfours.kernel.standing import LEAST_NEED, NEEDS

_PARTS = [
    (f"{network}.{field}", kind, field)
    for network, kind in (("calls", deep.CALLS), ("cards", deep.CARDS))
    for field in deep.NETWORK.names or ()
    if field != "padding"
]
_LIKENESS, _BALANCED = "likeness.", "balanced."


@dataclass(frozen=True, eq=False)
class Learnt:
    networks: Array
    dealer_wins: Array
    """The dealer's chance before the deal, by what he and eldest need, less one."""
    command: str
    """The one that made it, after those that made the weights that it started from."""
    likeness: Array | None = None
    """The opponent that `networks` was trained against, unless that was itself."""
    exploits_calls: float = 0.0
    """The share of its calls' training that was against that opponent."""
    balanced_calls: Array | None = None
    """The networks as they were before any such training. Only the one for calls is saved."""

    @cached_property
    def balanced(self) -> "Learnt":
        """The same with `balanced_calls`, if it has them, which count on no opponent's habits."""
        if self.balanced_calls is None:
            return self
        networks = deep.blank()
        networks[deep.CALLS] = self.balanced_calls[deep.CALLS]
        networks[deep.CARDS] = self.networks[deep.CARDS]
        return replace(self, networks=networks, exploits_calls=0.0, balanced_calls=None)

    @cached_property
    def equity(self) -> Array:
        return equity_from(self.dealer_wins)

    def as_bytes(self) -> bytes:
        tensors = {"dealer_wins": self.dealer_wins, **_packed(self.networks, "")}
        if self.likeness is not None:
            tensors |= _packed(self.likeness, _LIKENESS)
        if self.balanced_calls is not None:
            tensors |= _packed(self.balanced_calls, _BALANCED)
        tensors["exploits_calls"] = np.array(self.exploits_calls)
        return safetensors.numpy.save(tensors, {"command": self.command})

    @staticmethod
    def read(path: Path) -> "Learnt":
        try:
            tensors = safetensors.numpy.load(path.read_bytes())
            with safe_open(path, "numpy") as file:
                command = file.metadata()["command"]
            _require(all(np.isfinite(tensor).all() for tensor in tensors.values()))
            _require(tensors["dealer_wins"].shape == (7, 7))
            likeness, balanced = (
                _unpacked(tensors, part) if any(name.startswith(part) for name in tensors) else None
                for part in (_LIKENESS, _BALANCED)
            )
            networks, exploits_calls = _unpacked(tensors, ""), float(tensors["exploits_calls"])
            _require(0 <= exploits_calls <= 1)
            values = tensors["dealer_wins"]
            return Learnt(networks, values, command, likeness, exploits_calls, balanced)
        except OSError as error:
            raise ValueError(f"cannot read {path}: {error.strerror}") from None
        except (SafetensorError, LookupError, TypeError, ValueError):
            cause = "does not hold weights from this version's 'allfours train'"
            raise ValueError(f"{path} {cause}") from None


def read_once(path: Path) -> Learnt:
    """Or again if the file has changed, as it may under a cluster's long-lived workers."""
    return _read(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=8)
def _read(path: Path, _changed: int) -> Learnt:
    return Learnt.read(path)


def equity_from(dealer_wins: Array) -> Array:
    """The table as the kernel reads it."""
    places = np.clip(np.arange(NEEDS) + LEAST_NEED - 1, 0, len(dealer_wins) - 1)
    dealer = dealer_wins[np.ix_(places, places)].clip(1e-6, 1 - 1e-6)
    return np.array([dealer, 1 - dealer.T])


def _parts(prefix: str) -> list[tuple[str, int, str]]:
    return [part for part in _PARTS if prefix != _BALANCED or part[1] == deep.CALLS]


def _packed(networks: Array, prefix: str) -> dict[str, Array]:
    """Most of a table's rows are for features that never come up, and are left out."""
    tensors = {}
    for name, kind, field in _parts(prefix):
        weights = networks[field][kind]
        if field in deep.TABLES:
            rows = np.flatnonzero(weights.any(axis=1))
            tensors[f"{prefix}{name}.rows"], weights = rows.astype(np.int32), weights[rows]
        tensors[prefix + name] = np.array(weights)
    return tensors


def _unpacked(tensors: dict[str, Array], prefix: str) -> Array:
    networks = deep.blank()
    for name, kind, field in _parts(prefix):
        place = (kind, tensors[f"{prefix}{name}.rows"]) if field in deep.TABLES else kind
        _require(tensors[prefix + name].shape == networks[field][place].shape)
        networks[field][place] = tensors[prefix + name]
    _require((networks["temperature"] > 0).all())
    return networks


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
