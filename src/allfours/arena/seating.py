"""A named bot at a table. Whatever it does wrong becomes a BotError that says where."""

import time

from allfours.arena.entrants import BotError, explain, find_factory
from allfours.core.cards import Action
from allfours.core.errors import IllegalAction
from allfours.core.game import Game
from allfours.core.view import View


class Seated:
    def __init__(self, name: str, seed: int, match_seed: int | str) -> None:
        self._name, self._match_seed, factory = name, match_seed, find_factory(name)
        try:
            self._bot = factory(seed)
        except (Exception, SystemExit) as error:
            raise BotError(f"{name}(seed) could not make a bot:\n{explain(error)}") from error
        if not callable(getattr(self._bot, "choose", None)):
            made = type(self._bot).__name__
            raise BotError(f"{name} made a {made}, which has no choose(view) method")

    def play(self, game: Game, view: View) -> tuple[Action, float]:
        """Take the turn that `view` shows. Gives the action as chosen, and the seconds it took."""
        began = time.thread_time()
        try:
            action = self._bot.choose(view)
        except (Exception, SystemExit) as error:
            raise self._fault(view, f"crashed:\n{explain(error)}") from error
        seconds = time.thread_time() - began
        try:
            game.play(action)
        except IllegalAction as error:
            raise self._fault(view, f"chose an illegal action: {error}") from None
        return action, seconds

    def _fault(self, view: View, what: str) -> BotError:
        where = f"With seed {self._match_seed}, in this position:\n{str(view).rstrip()}"
        return BotError(f"{self._name} {what}\n\n{where}")
