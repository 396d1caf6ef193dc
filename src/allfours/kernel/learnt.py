"""What self-play learnt, as a safetensors file: the deep networks and the value of each score."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError, safe_open

from allfours.kernel import deep
from allfours.kernel.compiling import Array
from allfours.kernel.standing import LEAST_NEED, NEEDS

_NETWORKS = {"calls": deep.CALLS, "cards": deep.CARDS}
_FIELDS = [name for name in deep.NETWORK.names or () if name != "padding"]


@dataclass(frozen=True, eq=False)
class Learnt:
    networks: Array
    dealer_wins: Array
    """The dealer's chance before the deal, by what he and eldest need, less one."""
    command: str
    """The one that made it."""

    @cached_property
    def equity(self) -> Array:
        return equity_from(self.dealer_wins)

    def as_bytes(self) -> bytes:
        """Most of a table's rows are for features that never come up, and are left out."""
        tensors = {"dealer_wins": self.dealer_wins}
        for network, kind in _NETWORKS.items():
            for field in _FIELDS:
                weights = self.networks[field][kind]
                if field in deep.TABLES:
                    rows = np.flatnonzero(weights.any(axis=1))
                    tensors[f"{network}.{field}.rows"], weights = (
                        rows.astype(np.int32),
                        weights[rows],
                    )
                tensors[f"{network}.{field}"] = np.array(weights)
        return safetensors.numpy.save(tensors, {"command": self.command})

    @staticmethod
    def read(path: Path) -> "Learnt":
        networks = deep.blank()
        try:
            tensors = safetensors.numpy.load(path.read_bytes())
            for network, kind in _NETWORKS.items():
                for field in _FIELDS:
                    name = f"{network}.{field}"
                    place = (kind, tensors[f"{name}.rows"]) if field in deep.TABLES else kind
                    _require(tensors[name].shape == networks[field][place].shape)
                    networks[field][place] = tensors[name]
            _require(all(np.isfinite(tensor).all() for tensor in tensors.values()))
            _require((networks["temperature"] > 0).all())
            with safe_open(path, "numpy") as file:
                return Learnt(networks, tensors["dealer_wins"], file.metadata()["command"])
        except OSError as error:
            raise ValueError(f"cannot read {path}: {error.strerror}") from None
        except (SafetensorError, LookupError, TypeError, ValueError):
            raise ValueError(f"{path} does not hold weights from 'allfours train'") from None


def read_once(path: Path) -> Learnt:
    """Or again if the file has changed, as it may under a cluster's long-lived workers."""
    return _read(path, path.stat().st_mtime_ns if path.exists() else 0)


@lru_cache(maxsize=8)
def _read(path: Path, _changed: int) -> Learnt:
    return Learnt.read(path)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def equity_from(dealer_wins: Array) -> Array:
    """The table as the kernel reads it."""
    places = np.clip(np.arange(NEEDS) + LEAST_NEED - 1, 0, len(dealer_wins) - 1)
    dealer = dealer_wins[np.ix_(places, places)].clip(1e-6, 1 - 1e-6)
    return np.array([dealer, 1 - dealer.T])
