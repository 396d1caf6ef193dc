"""A deal that an address holds whole: playing it again, and watching how it was played."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from allfours.core.errors import IllegalAction
from allfours.core.rules.glossary import glossary
from allfours.core.rules.rulebook import rulebook
from allfours.present.afterwards import again
from allfours.present.afterwards.deals import Deal
from allfours.present.afterwards.links import deal_in
from allfours.present.json import read_json
from allfours.present.replay import open_scenes, replay_facts
from allfours.present.routes.history import find_game, sharing
from allfours.present.routes.replies import Answer, data, page
from allfours.present.routes.routing import Routes, integer
from allfours.present.routes.visit import MAX_FORM, Visit, ask_coach, require_no_company
from allfours.table.commands import fit_name
from allfours.table.errors import Refusal

routes = Routes()


class _Rival(NamedTuple):
    """The result to beat."""

    deal: Deal
    name: str
    whose: str
    replay: str | None
    """Its place in the visitor's own game, if it is from one."""


async def _rival(visit: Visit, code: str) -> _Rival:
    """Any link may have been made from a live game, unless it is of a game that ended here."""
    deal = deal_in(code)
    game_id, number = visit.query.get("game", ""), visit.query.get("deal")
    stored = None
    with suppress(Refusal):  # A friend may have been given the address that its owner had.
        found, record = await find_game(visit, game_id)
        if 0 < integer(number) <= len(record.deals):
            stored = found if Deal.of(record, integer(number), found.seat) == deal else None
    if stored is None or stored.table_id is None:
        await require_no_company(visit)
    if stored:
        return _Rival(deal, "You, in the game", "your first", f"/games/{stored.id}#{number}/0")
    if name := fit_name(visit.query.get("from", "")):
        return _Rival(deal, name, f"{name}’s", None)
    return _Rival(deal, "Your friend", "your friend’s", None)


@routes.get("/deal/{code}")
async def deal_page(visit: Visit, code: str) -> Answer:
    rival = await _rival(visit, code)
    return page(
        "deal.html",
        200,
        title=rival.deal.rules.title,
        rival=rival,
        sections=rulebook(rival.deal.rules),
        terms=glossary(rival.deal.rules),
        facts={"scene": again.opening_scene(rival.deal), "rival": again.result_of(rival.deal)},
        **sharing(visit),
    )


@routes.post("/deal/{code}")
async def carry_on(visit: Visit, code: str) -> Answer:
    """Every action so far comes each time, since the attempt is nowhere but in the browser."""
    rival, attempt = await _rival(visit, code), None
    try:
        actions = read_json(await visit.body(MAX_FORM))
        if isinstance(actions, list) and all(type(each) is str for each in actions):
            attempt = rival.deal.played(actions)
    except IllegalAction as error:
        raise Refusal(f"{error}.") from None
    except ValueError:
        pass
    if attempt is None:
        raise Refusal("Send a list of the actions so far.")
    job = partial(again.carry_on, attempt, rival.deal, rival.whose)
    return data(await (ask_coach(visit, job) if attempt.searches else visit.aside(job)))


@routes.get("/deal/{code}/expert")
async def experts_result(visit: Visit, code: str) -> Answer:
    rival = await _rival(visit, code)
    return data(await ask_coach(visit, partial(again.experts_result, rival.deal)))


@routes.get("/deal/{code}/replay")
async def replay_page(visit: Visit, code: str) -> Answer:
    deal = deal_in(code)
    facts = replay_facts(deal.record(), deal.seat, offering=False)
    return page("replay.html", 200, game_id=None, source=f"/deal/{code}", **facts, **sharing(visit))


@routes.get("/deal/{code}/deals/1")
async def deal_scenes(visit: Visit, code: str) -> Answer:
    deal = deal_in(code)
    return data(await visit.aside(partial(open_scenes, deal.record(), 1, deal.seat)))
