"""How far a player's undo goes."""

from collections.abc import Container

from allfours.core.errors import IllegalAction
from allfours.core.events import Dealt, Drew, Turned
from allfours.core.game import Game


def actions_to_undo(game: Game, seats: Container[int], *, against_people: bool) -> int:
    """How many actions to take back so that one of these seats can choose again.

    Against people it stops at the last deal, run or draw, whose cards cannot be unseen.
    """
    steps = list(game.replay())
    for count in range(1, len(steps)):
        (before, _, _), (_, _, events) = steps[-count - 1], steps[-count]
        if against_people and any(isinstance(event, Dealt | Turned | Drew) for event in events):
            raise IllegalAction("Undo stops at the last deal, run or draw")
        if before.to_act in seats:
            return count
    raise IllegalAction("There is nothing to undo")
