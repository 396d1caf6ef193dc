"""A hint at a table that has only bots for company, and analysing a hand from a real table."""

from collections.abc import Sequence
from functools import partial

from allfours.analysis.advice import advise
from allfours.core.view import View
from allfours.present.characters import names_at
from allfours.present.coach.hints import view_to_advise
from allfours.present.coach.position import advised, pasted, position
from allfours.present.coach.scenes import advice_json
from allfours.present.json import Json
from allfours.present.routes.replies import Answer, data, page
from allfours.present.routes.routing import Routes
from allfours.present.routes.visit import Visit, ask_coach, read_form, require_no_company
from allfours.table.contest import HINT
from allfours.table.errors import Refusal

routes = Routes()


async def _advice_on(visit: Visit, view: View, names: Sequence[str] = ()) -> Json:
    return advice_json(await ask_coach(visit, partial(advise, view)), names=names)


@routes.get("/t/{table_id}/hint")
async def hint(visit: Visit, table_id: str) -> Answer:
    session, visitor = await visit.table(table_id)
    await session.catch_up()
    contest, seat = session.table.live, session.table.company.seat_of(visitor)
    view = view_to_advise(contest, seat)
    assert contest
    advice = await _advice_on(visit, view, names_at(contest))
    await session.note_aid(contest.id, HINT)
    return data(advice)


@routes.get("/analyse")
async def analyse_page(visit: Visit) -> Answer:
    await require_no_company(visit)
    return page("coach/analyse.html", base=(visit.friends and visit.friends.address()) or "")


@routes.post("/analyse/text")
async def from_text(visit: Visit) -> Answer:
    return data(await visit.aside(partial(pasted, (await read_form(visit)).get("position", ""))))


@routes.get("/analyse/position")
async def position_so_far(visit: Visit) -> Answer:
    """A coach that is too busy to advise does not hold up the telling of the deal."""
    await require_no_company(visit)
    shown, view = await visit.aside(partial(position, visit.query))
    try:
        return data(advised(shown, await _advice_on(visit, view)) if view else shown)
    except Refusal as refusal:
        return data(shown | {"unadvised": str(refusal)})
