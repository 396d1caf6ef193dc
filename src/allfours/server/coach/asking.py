"""Who may ask the coach, and what its answers look like on the table."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from fastapi import Request
from sqlalchemy import select

from allfours.analysis.advice import Advice
from allfours.analysis.wording import percent, so_far
from allfours.core.narration import Narrator
from allfours.core.view import View
from allfours.server.coach.desk import Desk
from allfours.server.scene import Json, scene
from allfours.server.store.history import LIVE
from allfours.server.store.schema import games, players
from allfours.server.tables.decisions import Refusal
from allfours.server.web import hub_of, identities

_Result = TypeVar("_Result")


async def ask(request: Request, job: Callable[[], _Result]) -> _Result:
    desk: Desk = request.app.state.desk
    return await desk.work(request.state.client, job)


async def require_no_company(request: Request) -> None:
    """For whatever could be pointed at a position of the visitor's own choosing."""
    hub, visitors = hub_of(request), await identities(request)
    mine, theirs = players.alias(), players.alias()
    shared = (
        select(games.c.table_id)
        .join(mine, mine.c.game_id == games.c.id)
        .join(theirs, (theirs.c.game_id == games.c.id) & (theirs.c.seat != mine.c.seat))
        .where(mine.c.visitor.in_(visitors), mine.c.outcome == LIVE)
    )
    for table_id in await hub.database.read(lambda db: set(db.scalars(shared))):
        if room := await hub.room(table_id):
            await room.catch_up()
            table = room.table
            if table.live and any(visitor in table.company.seats for visitor in visitors):
                raise Refusal(
                    "You are in a game with other people, so the coach keeps quiet. Finish that "
                    "game or give up your seat: it is under “Carry on” on the front page.",
                    "company",
                )


def advice_json(advice: Advice, taken: str | None = None) -> Json:
    """With each chance as it is printed on a card, and more finely for a list."""
    told = advice.as_json()
    for choice, value in zip(told["choices"], advice.values, strict=True):
        choice |= {"short": percent(value.chance), "long": percent(value.chance, 1)}
        choice["taken"] = value.action == taken
    return told


def still_scene(view: View, names: Sequence[str] = ()) -> Json:
    """For a position that is studied: with no tip, and with the deal so far in words."""
    return scene(view, names) | {
        "tip": None,
        "soFar": so_far(view, Narrator(view.rules, view.seat, names)),
    }


def offering(shown: Json, actions: Collection[str], why: str = "") -> Json:
    """The scene with only those of its legal actions on offer."""
    hand = [
        held if held["action"] in (None, *actions) else held | {"action": None, "why": why}
        for held in shown["hand"]
    ]
    return shown | {"hand": hand, "calls": [c for c in shown["calls"] if c["action"] in actions]}
