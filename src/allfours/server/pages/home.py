"""The front page, the new-table form and the rules."""

import base64
from contextlib import suppress
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from allfours.core.presets import PRESETS
from allfours.core.rulebook import rulebook
from allfours.server import limits
from allfours.server.guard import COOKIE_LIFE
from allfours.server.setup_form import form_for, query_of, setup_from
from allfours.server.store import history
from allfours.server.tables.commands import plain
from allfours.server.tables.decisions import Refusal
from allfours.server.tables.setup import Setup
from allfours.server.web import hub_of, identities, page, read_form, spend

router = APIRouter()
_LAST_SETUP = "allfours_setup"


def last_setup(request: Request) -> Setup:
    with suppress(ValueError):
        query = base64.urlsafe_b64decode(request.cookies.get(_LAST_SETUP, "") + "==").decode()
        return setup_from(dict(parse_qsl(query)))
    return Setup()


def setup_asked(request: Request) -> Setup:
    try:
        return setup_from(request.query_params)
    except ValueError as error:
        raise Refusal(f"Those rules do not work: {error}.") from None


@router.get("/")
async def home(request: Request) -> Response:
    hub, visitors = hub_of(request), await identities(request)
    games = await hub.database.read(lambda db: history.recent(db, visitors, live_only=True))
    in_play = {game.table_id for game in games}
    waiting = [each for each in await hub.logs.shared_tables_of(visitors, 2) if each not in in_play]
    return page(
        "home.html",
        setup=last_setup(request),
        newcomer=_LAST_SETUP not in request.cookies,
        games=games[:3],
        waiting=waiting,
        presets=PRESETS.values(),
    )


@router.get("/new")
async def new_table(request: Request) -> Response:
    query = dict(parse_qsl(query_of(last_setup(request))))
    if asked := dict(request.query_params):
        query = {"level": query["level"]} | asked
    return page("new.html", name=plain(query.get("name", ""))[:40], **form_for(query))


@router.get("/new/fields")
async def form_fields(request: Request) -> Response:
    shared = request.query_params.get("with") == "friends"
    return page("_setup_fields.html", shared=shared, **form_for(request.query_params))


@router.post("/tables")
async def open_table(request: Request) -> Response:
    form = await read_form(request)
    try:
        setup = setup_from(form) if "game" in form else last_setup(request)
    except ValueError:
        return page("new.html", 422, name="", **form_for(form))
    spend(request, limits.TABLES)
    solo = form.get("with") != "friends"
    table_id = await hub_of(request).open_table(request.state.client.browser, setup, solo=solo)
    response = RedirectResponse(f"/t/{table_id}", 303)
    remembered = base64.urlsafe_b64encode(query_of(setup).encode()).decode().rstrip("=")
    response.set_cookie(_LAST_SETUP, remembered, max_age=COOKIE_LIFE, httponly=True)
    return response


@router.get("/rules")
async def rules_page(request: Request) -> Response:
    rules = setup_asked(request).rules
    return page("rules.html", rules=rules, sections=rulebook(rules), presets=PRESETS.values())


@router.get("/fair-deal")
async def fair_deal() -> Response:
    return page("fair_deal.html")
