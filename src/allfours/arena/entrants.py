"""Finding a bot by name: a level, a baseline, trained weights, or a `module:factory`."""

import hashlib
import pkgutil
import traceback
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from allfours.bots import LEVELS, Bot, book, find_level
from allfours.bots.search import EXPERT_NODES, SearchBot
from allfours.core.errors import quoted
from allfours.core.rules import Rules

WEIGHTS = ".npz"
_OTHERS = {
    "book": "allfours.bots.book:BookPlayer",
    "book-search": "allfours.bots.book_search:BookSearcher",
    "ismcts": "allfours.envs.ismcts:Ismcts",
}


class BotError(ValueError):
    """A bot could not be loaded, crashed, or chose an illegal action."""


def is_compiled(name: str) -> bool:
    return name.endswith(WEIGHTS) or (_is_level(name) and find_level(name).compiled)


def _is_level(name: str) -> bool:
    return ":" not in name and name not in _OTHERS


def check_entrant(name: str, rules: Rules) -> None:
    """A BotError unless there is such a bot, and it plays by these rules."""
    find_factory(name)
    if name in ("book", "book-search") and not book.knows(rules):
        raise BotError(f"{name} plays only {book.GAMES}")


def find_factory(name: str) -> Callable[[int], Bot]:
    """What makes that bot from a seed."""
    if name.endswith(WEIGHTS):
        return _trained(Path(name))
    if name == "ismcts" and find_spec("pyspiel") is None:
        raise BotError(
            "ismcts needs OpenSpiel: install allfours with its extra, as allfours[openspiel]"
        )
    if _is_level(name):
        try:
            return find_level(name).make
        except ValueError:
            named = ", ".join([*LEVELS, *_OTHERS])
            choices = f"{named}, weights in a {WEIGHTS} file, or your own as module:factory"
            raise BotError(f"unknown bot {quoted(name)}: choose from {choices}") from None
    name = _OTHERS.get(name, name)
    module, _, attribute = name.partition(":")
    parts = [*module.split("."), *attribute.split(".")]
    if module.endswith(".py") or not all(part.isidentifier() for part in parts):
        raise BotError(
            f"{quoted(name)} is not module:factory; for make in mybot.py, use mybot:make"
        )
    try:
        factory: Callable[[int], Bot] = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        raise BotError(f"cannot load {name}:\n{explain(error)}") from error
    if not callable(factory):
        raise BotError(f"{name} is not a function or class that makes a bot from a seed")
    return factory


def _trained(weights: Path) -> Callable[[int], Bot]:
    from allfours.kernel.policy.weights import read_cached

    try:
        read_cached(weights)
    except ValueError as error:
        raise BotError(str(error)) from None
    return partial(SearchBot, nodes=EXPERT_NODES, weights=weights)


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def explain(error: BaseException) -> str:
    """The traceback from where the bot's own code begins, as text, which can leave a worker."""
    told = traceback.TracebackException.from_exception(error)
    plumbing = ("pkgutil", "importlib")
    told.stack[:] = [
        frame for frame in told.stack[1:] if not any(word in frame.filename for word in plumbing)
    ]
    return "".join(told.format()).rstrip()
