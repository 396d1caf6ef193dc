"""A table's page, and the panels that it fetches. None of them holds a hidden card."""

from allfours.core.rules.glossary import glossary
from allfours.core.rules.rulebook import rulebook
from allfours.log.errors import Refusal
from allfours.present.shared.finished_games import back_to_list
from allfours.present.shared.replies import Answer, page
from allfours.present.shared.routing import Routes
from allfours.present.shared.visit import Visit, read_form
from allfours.present.table.sheet import sheet_for
from allfours.table.commands import FACES, Stop
from allfours.table.decisions import decide
from allfours.table.entries import Entry
from allfours.table.state import Table
from allfours.table.strangers import MAX_NOTE, REASONS

routes = Routes()


@routes.get("/t/{table_id}")
async def table_page(visit: Visit, table_id: str) -> Answer:
    session, _ = await visit.table(table_id)
    info, may = session.table.info, session.table.permissions
    invitation = visit.friends.invitation(table_id) if visit.friends and may.guests else {}
    return page(
        "table/table.html",
        200,
        table_id=table_id,
        title=info.setup.rules.title,
        permissions=may,
        inviter=info.names.get(info.host) if may.regular else None,
        faces=FACES,
        reserved=info.reserved,
        has_lobby=visit.friends and visit.friends.has_lobby,
        reasons=REASONS,
        longest_note=MAX_NOTE,
        **invitation,
    )


@routes.get("/t/{table_id}/rules")
async def rules_panel(visit: Visit, table_id: str) -> Answer:
    session, _ = await visit.table(table_id)
    rules = session.table.info.setup.rules
    return page("rules/parts/rulebook.html", sections=rulebook(rules), terms=glossary(rules))


@routes.get("/t/{table_id}/sheet")
async def score_sheet(visit: Visit, table_id: str) -> Answer:
    session, visitor = await visit.table(table_id)
    return page("table/parts/sheet.html", 200, **sheet_for(session.table, visitor))


@routes.post("/t/{table_id}/put-away")
async def put_away(visit: Visit, table_id: str) -> Answer:
    """Abandon a game against bots. The form names it, so that a late request spares the next."""
    form = await read_form(visit)
    game_id = form.get("game")
    session, visitor = await visit.table(table_id)

    def abandoning(table: Table) -> Entry | None:
        if table.live is None or table.live.id != game_id:
            return None
        if table.live.people > 1:
            raise Refusal("Other people are in that game, so end it at its table.")
        return decide(table, visitor, Stop("abandon", table.live.number), visit.host.clock.now())

    await session.catch_up()
    await session.submit(abandoning)
    return back_to_list(form)
