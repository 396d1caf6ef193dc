"""Every module of this package that has `routes` is served, by the server and the app alike."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from allfours.present import routes as package
from allfours.present.routes.routing import Route

_FIRST = ("home", "table", "saving", "history")
"""What a game needs, so that the app deals without importing the rest."""


def all_routes() -> Iterator[Route]:
    """A module is imported only when it is reached."""
    for name in _modules():
        yield from getattr(import_module(f"{package.__name__}.{name}"), "routes", ())


@cache
def _modules() -> list[str]:
    found = {module.name for module in iter_modules(package.__path__)}
    return [*_FIRST, *sorted(found.difference(_FIRST))]
