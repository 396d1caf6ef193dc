"""Finding a bot by name: a level, or someone's own `module:factory`."""

import pkgutil
import traceback
from collections.abc import Callable

from allfours.bots import LEVELS, Bot, find_level
from allfours.core.errors import quoted


class BotError(ValueError):
    """A bot could not be loaded, crashed, or chose an illegal action."""


def is_compiled(name: str) -> bool:
    return ":" not in name and find_level(name).compiled


def find_factory(name: str) -> Callable[[int], Bot]:
    """What makes that bot from a seed."""
    if ":" not in name:
        try:
            return find_level(name).make
        except ValueError:
            choices = f"{', '.join(LEVELS)}, or your own as module:factory"
            raise BotError(f"unknown bot {quoted(name)}: choose from {choices}") from None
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


def explain(error: BaseException) -> str:
    """The traceback from where the bot's own code begins, as text, which can leave a worker."""
    told = traceback.TracebackException.from_exception(error)
    plumbing = ("pkgutil", "importlib")
    told.stack[:] = [
        frame for frame in told.stack[1:] if not any(word in frame.filename for word in plumbing)
    ]
    return "".join(told.format()).rstrip()
