"""The form for a new table, and making one."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from allfours.core.rules.presets import PRESETS
from allfours.history import saved
from allfours.log.errors import Refusal
from allfours.present.setup.form import form_for, layout_for, resized
from allfours.present.setup.last_used import latest, setup_for, setups_used
from allfours.present.setup.queries import as_kept, query_of, setup_from
from allfours.present.shared.family import NamedRules, kept_item, kept_names
from allfours.present.shared.replies import Answer, GoTo, data, page
from allfours.present.shared.routing import Routes
from allfours.present.shared.visit import Visit, read_form
from allfours.table.commands import plain
from allfours.table.session import open_table
from allfours.table.setup import Setup

routes = Routes()
NEEDS_HOST = "/friends"
"""Where a host that nobody else can reach explains that."""


def _name_in(fields: Mapping[str, str]) -> str:
    return plain(fields.get("name", ""))[:40]


def _for_four(setup: Setup) -> Setup:
    """Or for more, if it already is."""
    settings = dict(resized(setup.rules)).get(max(setup.rules.players, 4))
    return replace(setup, settings=tuple(settings)) if settings else setup


@routes.get("/new")
async def new_table(visit: Visit) -> Answer:
    query = dict(parse_qsl(query_of(latest(await setups_used(visit)))))
    if asked := dict(visit.query):
        query = {name: query[name] for name in ("level", "partner")} | asked
    if name := _name_in(query):
        query = as_kept(query)
    else:
        with suppress(ValueError):
            name = kept_names(await visit.library.saved()).get(setup_from(query).rules, "")
    return page("setup/new.html", name=name, choosing_game="game" not in asked, **form_for(query))


@routes.get("/new/fields")
async def form_fields(visit: Visit) -> Answer:
    shared = visit.query.get("with") == "friends"
    return page(
        "setup/parts/setup_fields.html", shared=shared, choosing_game=False, **form_for(visit.query)
    )


@routes.get("/new/layout")
async def form_layout(visit: Visit) -> Answer:
    return data(layout_for(visit.query))


@routes.post("/tables")
async def make_table(visit: Visit) -> Answer:
    form = await read_form(visit)
    # The front page asks for a table, and the form for a new one.
    from_front_page = form.pop("reuse", None)
    reuse = from_front_page or "game" not in form
    if (game := form.pop("start", None)) and game not in PRESETS:
        raise Refusal("There is no such game.")
    try:
        if game:
            setup = setup_for(game, await setups_used(visit)).settled()
        else:
            setup = setup_from(form) if "game" in form else latest(await setups_used(visit))
    except ValueError:
        return page(
            "setup/new.html", 422, name=_name_in(form), choosing_game=False, **form_for(form)
        )
    if name := _name_in(form):
        await visit.library.save([kept_item(NamedRules(name, setup.rules))])
    solo = form.get("with") != "friends"
    usual = query_of(setup)
    if not solo:
        name = name or kept_names(await visit.library.saved()).get(setup.rules, "")
        setup = _for_four(setup) if from_front_page else setup
        if visit.friends is None:
            named = f"&{urlencode({'name': name})}" if name else ""
            return GoTo(f"{NEEDS_HOST}?{query_of(setup)}{named}")
        if reuse and (table_id := await visit.friends.empty_table(setup)):
            return GoTo(f"/t/{table_id}")
    visit.spend("tables")
    await visit.library.save([saved.Item(saved.SETUPS, setup.game, usual)])
    table = await open_table(visit.host, visit.visitor, setup, solo=solo)
    return GoTo(f"/t/{table.id}")
