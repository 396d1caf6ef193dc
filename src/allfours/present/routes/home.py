"""The front page, the new-table form and the rules."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl

from allfours.core.rules.glossary import glossary
from allfours.core.rules.presets import PRESETS
from allfours.core.rules.rulebook import rulebook
from allfours.present import saved
from allfours.present.family import (
    NamedRules,
    families,
    kept_item,
    kept_names,
    kept_rules,
    rules_query,
)
from allfours.present.history import PAGE
from allfours.present.home import latest, setup_for, starts, tiles, usual_game
from allfours.present.routes.replies import Answer, GoTo, data, page
from allfours.present.routes.routing import Routes, page_number
from allfours.present.routes.visit import Visit, read_form
from allfours.present.setup_form import (
    as_kept,
    form_for,
    layout_for,
    query_of,
    rules_from,
    setup_from,
)
from allfours.table.commands import plain
from allfours.table.errors import Refusal
from allfours.table.session import open_table
from allfours.table.setup import Setup

routes = Routes()
NEEDS_HOST = "/friends"
"""Where a host that nobody else can reach explains that."""


async def _setups_used(visit: Visit) -> dict[str, Setup]:
    """The last set-up of each game that this visitor has made a table for, the latest last."""
    used: dict[str, Setup] = {}
    for query in await visit.setups():
        with suppress(ValueError):
            setup = setup_from(dict(parse_qsl(query)))
            used.pop(setup.game, None)
            used[setup.game] = setup
    return used


def _name_in(fields: Mapping[str, str]) -> str:
    return plain(fields.get("name", ""))[:40]


@routes.get("/")
async def home(visit: Visit) -> Answer:
    number, used = page_number(visit.query), await _setups_used(visit)
    games = await visit.library.recent(number, live_only=True)
    tables = await visit.friends.tables(number) if visit.friends else []
    items = await visit.library.saved()
    names = kept_names(items)
    return page(
        "home.html",
        usual=usual_game(latest(used), names),
        query=dict(parse_qsl(query_of(latest(used)))),
        has_lobby=visit.friends and visit.friends.has_lobby,
        newcomer=not (used or games or tables),
        games=games[:PAGE],
        tables=tables[:PAGE],
        number=number,
        more=max(len(games), len(tables)) > PAGE,
        starts=starts(used, names),
        kept=list(kept_rules(items)),
        families=families(),
        tiles=tiles(used, names),
    )


@routes.get("/new")
async def new_table(visit: Visit) -> Answer:
    query = dict(parse_qsl(query_of(latest(await _setups_used(visit)))))
    if asked := dict(visit.query):
        query = {name: query[name] for name in ("level", "partner")} | asked
    if name := _name_in(query):
        query = as_kept(query)
    else:
        with suppress(ValueError):
            name = kept_names(await visit.library.saved()).get(setup_from(query).rules, "")
    return page("new.html", name=name, choosing_game="game" not in asked, **form_for(query))


@routes.get("/new/fields")
async def form_fields(visit: Visit) -> Answer:
    shared = visit.query.get("with") == "friends"
    return page(
        "parts/setup_fields.html", shared=shared, choosing_game=False, **form_for(visit.query)
    )


@routes.get("/new/layout")
async def form_layout(visit: Visit) -> Answer:
    return data(layout_for(visit.query))


@routes.post("/tables")
async def make_table(visit: Visit) -> Answer:
    form = await read_form(visit)
    # The front page asks for a table, and the form for a new one.
    reuse = form.pop("reuse", None) or "game" not in form
    if (game := form.pop("start", None)) and game not in PRESETS:
        raise Refusal("There is no such game.")
    try:
        if game:
            setup = setup_for(game, await _setups_used(visit)).settled()
        else:
            setup = setup_from(form) if "game" in form else latest(await _setups_used(visit))
    except ValueError:
        return page("new.html", 422, name=_name_in(form), choosing_game=False, **form_for(form))
    if name := _name_in(form):
        await visit.library.save([kept_item(NamedRules(name, setup.rules))])
    solo = form.get("with") != "friends"
    if not solo:
        if visit.friends is None:
            return GoTo(f"{NEEDS_HOST}?{query_of(setup)}")
        if reuse and (table_id := await visit.friends.empty_table(setup)):
            return GoTo(f"/t/{table_id}")
    visit.spend("tables")
    await visit.library.save([saved.Item(saved.SETUPS, setup.game, query_of(setup))])
    table = await open_table(visit.host, visit.visitor, setup, solo=solo)
    return GoTo(f"/t/{table.id}")


@routes.get("/rules")
async def rules_page(visit: Visit) -> Answer:
    rules = rules_from(visit.query)
    return page(
        "rules.html",
        rules=rules,
        preset=PRESETS[rules.game],
        query=rules_query(rules),
        sections=rulebook(rules),
        terms=glossary(rules),
        families=families(),
    )


@routes.get("/fair-deal")
async def fair_deal(visit: Visit) -> Answer:
    return page("fair_deal.html", game_id=None)
