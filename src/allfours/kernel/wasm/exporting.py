"""Compile the kernel afresh, and write what the stand-ins read. `bundle` runs this as a child."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from allfours.core.errors import RulesError
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS
from allfours.core.rules.presets import PRESETS
from allfours.kernel import loading
from allfours.kernel.search.equity import summary_name, summary_of
from allfours.kernel.wasm.retargeting import signature, write_module


def export(folder: Path) -> None:
    loading.load()
    overloads = dict(_compiled_entry_points())
    write_module(overloads, folder / "kernel.wasm")
    signatures = {name: signature(overload) for name, overload in overloads.items()}
    (folder / "entry_points.json").write_text(json.dumps(signatures))
    usual = list(_usual_rules())
    with ThreadPoolExecutor() as pool:
        summaries = dict(zip(map(summary_name, usual), pool.map(summary_of, usual), strict=True))
    np.savez_compressed(folder / "equity.npz", **summaries)


def _compiled_entry_points() -> Iterator[tuple[str, Any]]:
    modules = [name for name in sorted(sys.modules) if name.startswith("allfours.kernel.")]
    for module in modules:
        for name, function in vars(sys.modules[module]).items():
            is_entry_point = getattr(function, "targetoptions", {}).get("nogil")
            if is_entry_point and function.__module__ == module and function.overloads:
                (overload,) = function.overloads.values()
                yield name, overload


def _usual_rules() -> Iterator[Rules]:
    """Every preset, for any number of players. House rules have their table worked out when met."""
    for name in PRESETS:
        for players in OPTIONS["players"].values:
            with suppress(RulesError):
                yield Rules.preset(name, players=players)


if __name__ == "__main__":
    export(Path(sys.argv[1]))
