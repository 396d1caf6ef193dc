"""The routes that the server and the app both serve."""

from collections.abc import Iterator
from importlib import import_module

from allfours.present.shared.routing import Route

_FOR_A_GAME = ("home", "setup", "table", "history")
"""First, so that the app deals without importing the rest."""
_OTHERS = ("rules", "scorekeeper", "fair_deal", "replay", "daily")
_WITH_THE_COACH = ("coach", "review", "habits", "standing", "study", "analyse")


def all_routes() -> Iterator[Route]:
    """A feature is imported only when it is reached."""
    for feature in (*_FOR_A_GAME, *_OTHERS, *_WITH_THE_COACH):
        yield from import_module(f"allfours.present.{feature}.routes").routes
