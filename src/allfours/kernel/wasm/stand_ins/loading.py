"""Import all that a bot calls, and take in the equity that was worked out with the bundle."""

from pathlib import Path

import numpy as np

from allfours.kernel.search import equity, stopping  # noqa: F401


def load() -> None:
    """Each summary is read only when it is wanted."""
    equity.precomputed.maps.append(np.load(Path(__file__).with_name("equity.npz")))
