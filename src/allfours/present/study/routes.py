"""Lessons, puzzles and the strategy guide. Only a retired puzzle needs a search."""

from functools import partial

from allfours.analysis.guide.maxims import maxims
from allfours.analysis.lessons.first import FIRST
from allfours.analysis.lessons.further import FURTHER
from allfours.analysis.puzzles import graded
from allfours.present.coach.scenes import legal_choice, still_scene
from allfours.present.setup.last_used import own_game
from allfours.present.shared.replies import Answer, data, page
from allfours.present.shared.routing import Routes, integer, required
from allfours.present.shared.visit import Visit, ask_coach
from allfours.present.study import lessons, puzzles, strategy

routes = Routes()


@routes.get("/learn")
async def learn_page(visit: Visit) -> Answer:
    return page("study/learn.html", first=FIRST, further=FURTHER)


@routes.get("/learn/{name}")
async def lesson_page(visit: Visit, name: str) -> Answer:
    return page("study/lesson.html", **lessons.lesson_page(name))


@routes.get("/learn/{name}/{part}")
async def lesson_step(visit: Visit, name: str, part: str) -> Answer:
    return data(lessons.step(name, integer(part), visit.query.get("choices", "")))


@routes.get("/puzzles")
async def puzzles_page(visit: Visit) -> Answer:
    return page("study/puzzles.html", **puzzles.index_page(await own_game(visit, graded())))


@routes.get("/puzzles/{puzzle_id}")
async def puzzle_page(visit: Visit, puzzle_id: str) -> Answer:
    return page("study/puzzle.html", **puzzles.puzzle_page(puzzles.find(puzzle_id)))


@routes.get("/puzzles/{puzzle_id}/scene")
async def puzzle_scene(visit: Visit, puzzle_id: str) -> Answer:
    return data(still_scene(puzzles.find(puzzle_id).story.view()))


@routes.get("/puzzles/{puzzle_id}/answer")
async def puzzle_answer(visit: Visit, puzzle_id: str) -> Answer:
    puzzle = puzzles.find(puzzle_id)
    chosen = legal_choice(puzzle.story.view(), required(visit.query.get("action")))
    job = partial(puzzles.answer, puzzle, chosen)
    return data(job() if puzzle.values else await ask_coach(visit, job))


@routes.get("/strategy")
async def strategy_page(visit: Visit) -> Answer:
    game = visit.query.get("game") or await own_game(visit, maxims())
    return page("study/strategy.html", **strategy.strategy_page(game))
