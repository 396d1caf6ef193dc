"""A visitor's habits across their games."""

from functools import partial

from allfours.analysis.story import Story
from allfours.core.text.record import Record
from allfours.core.view import View
from allfours.present.coach.judging import Latest, latest_judged
from allfours.present.coach.scenes import legal_choice, still_scene
from allfours.present.habits import habits
from allfours.present.shared.characters import names_in
from allfours.present.shared.finished_games import find_own_game
from allfours.present.shared.replies import Answer, data, page
from allfours.present.shared.routing import Routes, integer, required
from allfours.present.shared.visit import Visit, ask_coach

routes = Routes()


async def _latest(visit: Visit) -> Latest:
    return await latest_judged(visit, await visit.library.results())


@routes.get("/habits")
async def habits_page(visit: Visit) -> Answer:
    return page("habits/habits.html", **habits.habits_page(await _latest(visit)))


@routes.get("/habits/found")
async def habits_so_far(visit: Visit) -> Answer:
    return page("habits/parts/habits.html", **habits.habits_page(await _latest(visit)))


async def _position(visit: Visit, game_id: str, deal: str, step: str) -> tuple[Record, View]:
    record, _ = await find_own_game(visit, game_id)
    return record, habits.view_at(record, integer(deal), integer(step))


@routes.get("/games/{game_id}/positions/{deal}/{step}")
async def position_page(visit: Visit, game_id: str, deal: str, step: str) -> Answer:
    _, view = await _position(visit, game_id, deal, step)
    moment = {"deal": integer(deal), "step": integer(step)}
    address = f"/games/{game_id}/positions/{moment['deal']}/{moment['step']}"
    shown = {"address": address, "title": view.rules.title, "link": Story.of(view).link}
    place = habits.place_of(await _latest(visit), address)
    return page("habits/position.html", 200, game_id=game_id, **moment, **shown, **place)


@routes.get("/games/{game_id}/positions/{deal}/{step}/scene")
async def position_scene(visit: Visit, game_id: str, deal: str, step: str) -> Answer:
    record, view = await _position(visit, game_id, deal, step)
    return data(still_scene(view, names_in(record)))


@routes.get("/games/{game_id}/positions/{deal}/{step}/answer")
async def position_answer(visit: Visit, game_id: str, deal: str, step: str) -> Answer:
    record, view = await _position(visit, game_id, deal, step)
    chosen = legal_choice(view, required(visit.query.get("action")))
    return data(await ask_coach(visit, partial(habits.answer, view, chosen, names_in(record))))
