"""Progress on the standard error, which leaves the standard output to the figures."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import typer

_Item = TypeVar("_Item")


def tracked(items: Iterable[_Item], total: int, label: str) -> Iterator[_Item]:
    with typer.progressbar(items, total, label, file=sys.stderr) as bar:
        yield from bar
