"""Lessons, puzzles and the strategy guide. None searches, and the browser keeps the score."""

from collections import defaultdict

from fastapi import APIRouter, Response

from allfours.analysis import puzzles
from allfours.analysis.guide import text
from allfours.analysis.lessons import LESSONS, Lesson, listed
from allfours.analysis.puzzles import THEMES, Puzzle
from allfours.core.presets import PRESETS
from allfours.server.coach.asking import advice_json, offering, still_scene
from allfours.server.scene import Json
from allfours.server.tables.decisions import Refusal
from allfours.server.web import page

router = APIRouter()


@router.get("/learn")
async def learn_page() -> Response:
    return page("learn.html", lessons=LESSONS.values())


def _lesson(name: str) -> Lesson:
    if name not in LESSONS:
        raise Refusal("There is no such lesson.", "missing")
    return LESSONS[name]


@router.get("/learn/{name}")
async def lesson_page(name: str) -> Response:
    lesson, names = _lesson(name), list(LESSONS)
    number = names.index(name) + 1
    following = LESSONS[names[number]] if number < len(names) else None
    return page("lesson.html", lesson=lesson, number=number, count=len(names), following=following)


@router.get("/learn/{name}/{part}")
async def lesson_step(name: str, part: int, choices: str = "") -> Json:
    """`choices` are the learner's own so far, with commas between."""
    deals = _lesson(name).deals
    if not 1 <= part <= len(deals):
        raise Refusal("The lesson has no such deal.", "missing")
    deal = deals[part - 1]
    try:
        views, step, missed = deal.after(choices.split(",") if choices else [])
    except ValueError as error:
        raise Refusal(f"{error}.") from None
    *before, last = map(still_scene, views)
    if step is None:
        last = offering(last, ()) | {"prompt": ""}
    elif missed:
        last = offering(last, listed(step.answers), "Follow the lesson for now")
    said = deal.moral if step is None else step.otherwise if missed else step.say
    return {"scenes": [*before, last], "say": said, "missed": missed, "done": step is None}


@router.get("/puzzles")
async def puzzles_page() -> Response:
    ids: dict[str, dict[str, list[str]]] = {theme: defaultdict(list) for theme in THEMES}
    for puzzle in puzzles.shipped().values():
        ids[puzzle.theme][PRESETS[puzzle.story.rules.game].title].append(puzzle.id)
    return page("puzzles.html", themes=THEMES, ids=ids, count=len(puzzles.shipped()))


def _puzzle(puzzle_id: str) -> Puzzle:
    if puzzle_id not in puzzles.shipped():
        raise Refusal("There is no such puzzle.", "missing")
    return puzzles.shipped()[puzzle_id]


@router.get("/puzzles/{puzzle_id}")
async def puzzle_page(puzzle_id: str) -> Response:
    puzzle = _puzzle(puzzle_id)
    kind = (puzzle.theme, puzzle.story.rules)
    alike = [
        each.id for each in puzzles.shipped().values() if (each.theme, each.story.rules) == kind
    ]
    number = alike.index(puzzle_id) + 1
    place = {"number": number, "count": len(alike), "following": next(iter(alike[number:]), None)}
    return page("puzzle.html", 200, puzzle=puzzle, theme=THEMES[puzzle.theme], **place)


@router.get("/puzzles/{puzzle_id}/scene")
async def puzzle_scene(puzzle_id: str) -> Json:
    return still_scene(_puzzle(puzzle_id).story.view())


@router.get("/puzzles/{puzzle_id}/answer")
async def puzzle_answer(puzzle_id: str, action: str) -> Json:
    advice = _puzzle(puzzle_id).advice
    chosen = next((each for each in advice.view.legal_actions if each == action), None)
    if chosen is None:
        raise Refusal("That is not one of your choices.")
    return advice_json(advice, chosen) | {"reason": advice.judge(chosen)}


@router.get("/strategy")
async def strategy_page() -> Response:
    return page("strategy.html", guide=text.shipped())
