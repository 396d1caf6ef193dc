"""The lessons answer every choice, and teach nothing that the coach would fault."""

from dataclasses import replace

import pytest

from allfours import IllegalAction
from allfours.analysis.advice import advise
from allfours.analysis.grading import is_worse
from allfours.analysis.guide import text
from allfours.analysis.lessons import LESSONS
from allfours.analysis.lessons.set_deals import listed
from allfours.core.events import Scored

DEALS = {
    f"{lesson.name}-{number}": deal
    for lesson in LESSONS.values()
    for number, deal in enumerate(lesson.deals, start=1)
}
every_deal = pytest.mark.parametrize("deal", DEALS.values(), ids=DEALS)


def answers(deal):
    return [listed(step.answers)[0] for step in deal.steps]


@every_deal
def test_a_lesson_answers_every_choice(deal):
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
    assert deal.after(answers(deal)).step is None


@every_deal
def test_a_hint_faults_no_answer_and_no_card_that_is_played_for_the_learner(deal):
    game = deal.start()
    for step in deal.steps:
        for taught in (listed(step.answers), *([action] for action in listed(step.then))):
            if game.to_act == 0 and len(game.legal_actions) > 1:
                advice = advise(game.view(0))
                assert not [action for action in taught if is_worse(advice.value_of(action))]
            game.play(taught[0])


def test_the_rule_for_standing_is_the_guides():
    begging = LESSONS["begging"].deals
    assert "With three or more trumps, stand, and usually with two" in begging[0].moral
    assert "even the ace or the two, unless it is the jack" in begging[-1].moral
    rows = text.shipped().sections[0].chart.rows
    begs = {holding for holding, (at_love_all, *_) in rows.items() if at_love_all.shade < 0}
    assert begs == {"No trump", "Bare 5 to 10", "Bare 2 to 4", "Bare Q or K", "Bare ace"}
    bare_two = replace(begging[-1], yours=begging[-1].yours.replace("AC", "2C"))
    assert advise(bare_two.start().view(0)).best.action == "beg"


def test_stored_progress_still_names_its_lessons():
    assert list(LESSONS)[:5] == ["tricks", "points", "begging", "finish", "bidding"]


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
    assert (ending("begging", 3).scores, ending("begging", 3).trump) == ((1, 0), "C")
    assert (ending("trinidad", 0).scores, ending("trinidad", 0).trump) == ((5, 0), "H")
    assert set(ending("draw", 0).hand) == {"AS", "KS", "JC", "BJ", "TS", "3S"}
    for name, part in (("trumping", 0), ("trumping", 2), ("trinidad", 1), ("draw", 1)):
        assert ending(name, part).tricks[-1].seat == 0


def test_a_lesson_refuses_what_the_rules_do():
    with pytest.raises(IllegalAction, match="diamond"):
        LESSONS["tricks"].deals[0].after(["AS"])
