"""Keeping the score of real cards. The sheets stay in the browser."""

from contextlib import suppress
from urllib.parse import parse_qsl

from allfours.present.routes.replies import Answer, page
from allfours.present.routes.routing import Routes
from allfours.present.routes.visit import Visit
from allfours.present.scorekeeper import own_match
from allfours.present.setup_form import form_for, rules_from

routes = Routes()


@routes.get("/score")
async def choose_game(visit: Visit) -> Answer:
    query = dict(visit.query)
    with suppress(IndexError):
        query = query or dict(parse_qsl((await visit.setups())[-1]))
    return page("score/choose.html", choosing_game="game" not in visit.query, **form_for(query))


@routes.get("/score/sheet")
async def score_sheet(visit: Visit) -> Answer:
    rules = rules_from(visit.query)
    return page("score/sheet.html", given=own_match(rules))
