"""The puzzles that are shipped, and how the set is remade."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from allfours import Rules
from allfours.analysis.advice import advise
from allfours.analysis.puzzles import Puzzle, published, shipped
from allfours.analysis.story import Story
from allfours.bots import create
from allfours.measure.coach import mining
from tests.support import DATA


def test_there_are_puzzles_of_every_theme_and_forty_for_each_game():
    kinds = Counter((each.story.rules.game, each.theme) for each in shipped().values())
    assert min(Counter(game for game, _ in kinds.elements()).values()) >= 40
    assert set(kinds) == {(game, theme) for game in mining.GAMES for theme in mining.GAMES[game]}


def test_every_puzzle_has_one_clear_answer_that_casual_misses():
    for puzzle in shipped().values():
        view, (best, *others) = puzzle.story.view(), puzzle.values
        assert {each.action for each in puzzle.values} == set(view.legal_actions)
        assert create("casual", 0).choose(view) == puzzle.casual != best.action
        assert all(each.loss - 3 * each.loss_error > mining.MARGIN - 0.001 for each in others)


def test_the_coach_agrees_with_the_puzzles_on_fresh_guesses():
    for puzzle in list(shipped().values())[::7]:
        assert puzzle.values[0].action in [
            v.action for v in advise(puzzle.advice.view, 1).contenders
        ]


@pytest.mark.slow
def test_a_hint_gives_every_puzzles_answer():
    for puzzle in shipped().values():
        assert advise(puzzle.story.view()).best.action == puzzle.values[0].action


def test_every_answer_speaks_of_its_theme_whatever_was_chosen():
    words = {
        "beg": r"\b(beg|stand)\b",
        "give": r"\b(give|run|take one)\b",
        "save": "jack",
        "hang": "jack",
        "game": "(toward|for|takes|of|settles) game|game is",
        "prize": "joker|off-jack|p[ei]dro|three|ten",
        "finish": "the game|need",
        "bid": "bid|pass|smudge",
    }
    calls = {"beg": "beg", "give": "run"}
    for puzzle in shipped().values():
        advice = puzzle.advice
        for action in advice.view.legal_actions:
            said = puzzle.explain(advice, action)
            assert re.search(words[puzzle.theme], said, re.IGNORECASE), (puzzle.id, said)
        if puzzle.theme in ("beg", "give"):
            assert calls[puzzle.theme] in advice.view.legal_actions
        assert puzzle.theme != "bid" or advice.view.phase == "bid"


def test_every_link_that_was_ever_published_leads_to_the_same_hand():
    for line in (DATA / "puzzle-links.txt").read_text("utf-8").splitlines():
        name, *cards = line.split()
        assert published()[name].story.view().legal_actions
        assert list(published()[name].story.cards) == cards


def test_mining_finds_puzzles_that_survive_their_file():
    puzzle = next(mining.mine(Rules.preset("setback"), Counter(bid=1), games=50))
    again = Puzzle.parse(str(puzzle))
    assert (again.id, again.advice.reason) == (puzzle.id, puzzle.advice.reason)
    assert again.values[0].own_suit is puzzle.values[0].own_suit


def test_remaking_retires_a_puzzle_and_keeps_its_link():
    good = replace(next(iter(shipped().values())), id="any name")
    story = Story.read({"cards": "AC KC QC JC 2C 3C", "turned": "8C"})
    obvious = replace(good, id="obvious", story=story)
    kept, retired = mining.remake(Rules.preset(), [good, obvious], each=2, games=0)
    assert (kept.id, kept.values[0].action) == (good.id, good.values[0].action)
    assert Puzzle.parse(str(retired)) == obvious.retired()
