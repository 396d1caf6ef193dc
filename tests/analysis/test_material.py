"""The lessons, puzzles and guide that are shipped."""

from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from allfours import IllegalAction, Rules
from allfours.analysis import mining
from allfours.analysis.advice import advise
from allfours.analysis.grading import mark_for
from allfours.analysis.guide import measuring, text
from allfours.analysis.lessons import LESSONS, listed
from allfours.analysis.puzzles import GAMES, Puzzle, shipped
from allfours.core.actions import BEG, STAND
from allfours.core.events import Scored

DOCS = Path(__file__).parents[2] / "docs"
DEALS = [deal for lesson in LESSONS.values() for deal in lesson.deals]


def answers(deal):
    return [listed(step.answers)[0] for step in deal.steps]


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: deal.yours)
def test_a_lesson_answers_every_choice_and_teaches_no_bad_call(deal):
    for place, step in enumerate(deal.steps):
        before = answers(deal)[:place]
        view = deal.after(before).views[-1]
        assert set(listed(step.answers)) <= set(view.legal_actions)
        for action in view.legal_actions:
            progress = deal.after([*before, action])
            assert progress.missed == (None if action in listed(step.answers) else action)
            if progress.missed:
                # Advice on another card of the hand is advice for another mistake.
                reply = step.reply_to(action)
                named = {card for card in view.hand if card.label in reply}
                assert reply
                assert view.phase != "play" or action in named or named <= set(listed(step.answers))
        if view.phase != "play":
            assert not mark_for(advise(view, 1).value_of(step.answers))
    assert deal.after(answers(deal)).step is None


def test_a_lesson_tells_apart_mistakes_of_different_kinds():
    give_up_the_lead, bid = (
        LESSONS["points"].deals[0].steps[2],
        LESSONS["bidding"].deals[1].steps[0],
    )
    assert "8♥" in give_up_the_lead.reply_to("8H")
    assert "Passing" in bid.reply_to("pass")
    assert "more than 3" in bid.reply_to("bid 4")


def test_the_counts_are_as_the_lessons_say():
    def ending(name, part):
        deal = LESSONS[name].deals[part]
        return deal.after(answers(deal)).views[-1]

    points = [(point.reason, point.side) for point in ending("points", 0).all(Scored)]
    assert points == [("High", 0), ("Low", 1), ("Jack", 0), ("Game", 0)]
    assert (ending("finish", 0).scores, ending("finish", 0).result.side) == ((7, 9), 0)
    assert ending("bidding", 1).scores == (3, 1)
    assert ending("begging", 1).trump == "H"
    assert advise(LESSONS["finish"].deals[1].start().view(0), 1).value_of("stand").chance == 1


def test_a_lesson_refuses_what_the_rules_do():
    with pytest.raises(IllegalAction, match="diamond"):
        LESSONS["tricks"].deals[0].after(["AS"])


def test_there_are_a_couple_of_hundred_puzzles_of_every_theme():
    kinds = Counter((each.story.rules.game, each.theme) for each in shipped().values())
    assert 190 <= kinds.total() <= 260
    assert set(kinds) == {(g, theme) for g in GAMES for theme in mining.themes_of(Rules.preset(g))}


def test_every_puzzle_has_one_clear_answer_and_a_tempting_wrong_one():
    for puzzle in shipped().values():
        view, (best, *others) = puzzle.story.view(), puzzle.values
        assert {each.action for each in puzzle.values} == set(view.legal_actions)
        assert puzzle.casual in view.legal_actions
        assert puzzle.casual != best.action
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


def test_mining_finds_puzzles_that_survive_their_file():
    puzzle = next(mining.mine(Rules.preset(), each=1, games=50))
    again = Puzzle.parse(str(puzzle))
    assert (again.id, again.advice.verdict) == (puzzle.id, puzzle.advice.verdict)


def test_the_guide_in_the_docs_is_the_one_in_the_product():
    guide = text.shipped()
    assert (DOCS / "strategy.md").read_text("utf-8") == text.markdown(guide)
    for chart in (section.chart for section in guide.sections):
        assert (DOCS / "charts" / f"{chart.name}.svg").read_text("utf-8") == chart.svg
        assert ElementTree.fromstring(chart.svg).get("aria-label") == chart.title


def test_the_guide_measures_what_every_player_knows():
    for holding, sign in (("No trump", -1), ("Three or more", 1)):
        row = measuring.call_gains(Rules.preset(), measuring.TRUMPS[holding], STAND, BEG, 12)
        gain, margin = row[0]
        assert sign * gain > margin
