"""A table's page, and the panels that it fetches. None of them holds a hidden card."""

from fastapi import APIRouter, Request, Response

from allfours.core.events import Redealt, Scored
from allfours.core.narration import Narrator, signed
from allfours.core.rulebook import rulebook
from allfours.core.view import View
from allfours.server.qr import qr_code
from allfours.server.web import find_table, page, shared_url

router = APIRouter(prefix="/t/{table_id}")


@router.get("")
async def table_page(request: Request, table_id: str) -> Response:
    room, _ = await find_table(request, table_id)
    company, base = room.table.company, None
    if not company.solo:
        base = shared_url(request)
    link = f"{base or str(request.base_url).rstrip('/')}/t/{table_id}"
    return page(
        "table.html",
        table_id=table_id,
        title=company.setup.rules.title,
        solo=company.solo,
        link=link,
        qr=None if company.solo else qr_code(link),
        reachable=base is not None,
    )


@router.get("/rules")
async def rules_panel(request: Request, table_id: str) -> Response:
    room, _ = await find_table(request, table_id)
    return page("_rulebook.html", sections=rulebook(room.table.company.setup.rules))


@router.get("/sheet")
async def score_sheet(request: Request, table_id: str) -> Response:
    room, visitor = await find_table(request, table_id)
    contest = room.table.contest
    if contest is None:
        return page("_sheet.html", sides=[], deals=[], undos=0)
    rules = contest.game.rules
    narrator = Narrator(rules, room.table.viewing_seat(visitor), contest.names)
    deals = [
        {
            "number": view.deal_number,
            "dealer": narrator.seat_title(view.dealer),
            "trump": view.trump,
            "redealt": bool(view.all(Redealt)),
            "scores": view.scores,
            "points": [
                [(point, signed(point.points)) for point in view.all(Scored) if point.side == side]
                for side in range(rules.sides)
            ],
        }
        for view in (View.of(end, None) for end in contest.game.deal_ends)
    ]
    sides = [narrator.side_title(side) for side in range(rules.sides)]
    return page("_sheet.html", sides=sides, deals=deals, undos=contest.undos)
