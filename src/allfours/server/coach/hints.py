"""A hint at a live table, for someone who has only bots for company."""

from functools import partial

from fastapi import APIRouter, Request

from allfours.analysis.advice import advise
from allfours.server.coach.asking import advice_json, ask
from allfours.server.scene import Json
from allfours.server.tables.decisions import Refusal
from allfours.server.web import find_table

router = APIRouter()


@router.get("/t/{table_id}/hint")
async def hint(request: Request, table_id: str) -> Json:
    room, visitor = await find_table(request, table_id)
    await room.catch_up()
    table = room.table
    contest, seat = table.live, table.company.seat_of(visitor)
    if contest is None or seat is None:
        raise Refusal("You have no seat in a game here.")
    if contest.people > 1:
        raise Refusal("There are no hints while other people are in the game.", "company")
    if contest.game.to_act != seat:
        raise Refusal("It is not your turn.")
    return advice_json(await ask(request, partial(advise, contest.game.view(seat))))
