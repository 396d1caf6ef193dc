"""The puzzles' pages. The browser keeps the score."""

from allfours.analysis.advice import advise
from allfours.analysis.puzzles import THEMES, Puzzle, graded, published
from allfours.core.cards import Action
from allfours.core.rules.presets import PRESETS
from allfours.log.errors import Refusal
from allfours.log.json import Json
from allfours.present.coach.messages import Hint
from allfours.present.coach.scenes import advice_json

_GRADES = ("Easy", "Middling", "Hard")


def index_page(own_game: str) -> Json:
    """The player's own game comes first."""
    games = sorted(graded(), key=lambda game: game != own_game)
    return {"games": [(PRESETS[game].title, graded()[game]) for game in games]}


def puzzle_page(puzzle: Puzzle) -> Json:
    ids = graded().get(puzzle.story.rules.game, [])
    grade = "An earlier set"
    if puzzle.values:
        grade = _GRADES[len(_GRADES) * ids.index(puzzle.id) // len(ids)]
    return {"puzzle": puzzle, "theme": THEMES[puzzle.theme], "grade": grade, "ids": ids}


def answer(puzzle: Puzzle, chosen: Action) -> Hint:
    """For one that has left the set, this is a job for a worker."""
    advice = puzzle.advice if puzzle.values else advise(puzzle.story.view())
    return advice_json(advice, chosen) | {"reason": puzzle.explain(advice, chosen)}


def find(puzzle_id: str) -> Puzzle:
    if puzzle_id not in published():
        raise Refusal("There is no such puzzle.", "missing")
    return published()[puzzle_id]
