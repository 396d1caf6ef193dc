"""Who may ask the coach at a live table."""

from allfours.core.view import View
from allfours.table.contest import Contest
from allfours.table.errors import Refusal


def require_only_bots(contest: Contest | None, seat: int | None, why: str) -> tuple[Contest, int]:
    """`contest` is the live game, if any. `why` is the refusal where other people are in it."""
    if contest is None or seat is None:
        raise Refusal("You have no seat in a game here.")
    if contest.people > 1:
        raise Refusal(why, "company")
    return contest, seat


def view_to_advise(contest: Contest | None, seat: int | None) -> View:
    why = "There are no hints while other people are in the game."
    contest, seat = require_only_bots(contest, seat, why)
    if contest.game.to_act != seat:
        raise Refusal("It is not your turn.")
    return contest.game.view(seat)
