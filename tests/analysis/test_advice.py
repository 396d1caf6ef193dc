import random

import pytest

from allfours import PRESETS, Game, Rules
from allfours.analysis.advice import BUDGET, advise
from allfours.analysis.grading import is_worse, mark_for
from allfours.analysis.reasons.claims import Kind
from allfours.analysis.wording import percent, plus_or_minus
from allfours.bots.search import ActionValue
from allfours.core.cards import Action
from allfours.core.throwing import throw_actions
from tests.support import play, set_deal, with_other_hidden_cards


def value(action, chance=0.5, **figures):
    nothing = dict.fromkeys(ActionValue.__slots__[2:13], 0.0)
    return ActionValue(Action(action), chance, **nothing | figures)


NEW_OPTIONS = [
    Rules.preset("setback", draw="choose", kitty=3, trump_opens=True, follow="free"),
    Rules.preset("pitch", points="six", cards=8, rest="dealer", moon=True, players=3),
    Rules.preset("trinidad", lead_back=True, hang_jack=6),
]


@pytest.mark.parametrize("rules", [*map(Rules.preset, PRESETS), *NEW_OPTIONS], ids=repr)
def test_a_hint_does_not_change_when_hidden_cards_do(rules):
    """At the first choice of each phase, and at a card late in the deal."""
    game, rng, seen = Game(rules, seed=1), random.Random(1), set()
    while game.to_act is not None and game.deal_number == 1:
        view = game.view(game.to_act)
        if len(view.legal_actions) > 1 and (view.phase, len(view.tricks) > 1) not in seen:
            seen.add((view.phase, len(view.tricks) > 1))
            twin = with_other_hidden_cards(game, view.seat, rng)
            assert (twin.state.hands, twin.state.stock) != (game.state.hands, game.state.stock)
            first, second = (advise(each.view(view.seat), 0.03).as_json() for each in (game, twin))
            assert first == second
            assert {choice["action"] for choice in first["choices"]} == {*view.legal_actions}
        calls = [each for each in view.legal_actions if each != "pass"]
        game.play(calls[0] if view.phase == "bid" and not view.bid else view.legal_actions[0])
    assert len(seen) > 1


@pytest.mark.parametrize(
    "rules", [Rules.preset("seven-up"), Rules.preset("smear"), NEW_OPTIONS[0]], ids=repr
)
def test_a_hint_for_a_throw_names_all_of_it(rules):
    game = Game(rules, seed=2)
    while game.state.phase not in ("discard", "throw"):
        game.play(game.legal_actions[1 if game.view(None).bid is None else 0])
    view = game.view(game.to_act)
    advice = advise(view, 0.2)
    actions = throw_actions(view, advice.throw)
    assert advice.best.action in actions
    assert advice.as_json()["throw"] == advice.throw
    assert all(card.label in advice.reason.partition(":")[0] for card in advice.throw)
    for action in actions:
        game.play(action)
    assert (game.to_act, game.state.phase) != (view.seat, view.phase)


def test_the_ace_of_trumps_at_six_all_is_a_certain_win():
    game = set_deal("AH 9D 7D 8S 5S 4C", "JH 2H TD KD AS TC", turned="6H", scores=(6, 6))
    advice = advise(game.view(0))
    assert (advice.best.action, advice.best.chance, advice.best.error) == ("stand", 1, 0)
    assert advice.verdict == "Best: Stand."
    assert advice.claims("stand")[-1].claims[-1].kind is Kind.HIGH_WINS
    assert mark_for(advice.value_of("beg")) == "blunder"
    game.play("stand")
    assert advise(game.view(0)).verdict == "Every choice wins."


def test_a_hint_stops_thinking_only_once_its_verdict_is_settled():
    game, stopped_early = Game(Rules.preset("ten-point"), seed=3), []
    while game.deal_number == 1:
        view = game.view(game.to_act)
        hint, thorough = advise(view), advise(view, BUDGET)
        if len(view.legal_actions) > 1:
            stopped_early.append(hint.best.error > 1.2 * thorough.best.error)
            assert not is_worse(thorough.value_of(hint.best.action))
        game.play(hint.best.action)
    assert set(stopped_early) == {True, False}


def test_cards_that_are_alike_are_too_close_to_call():
    game = set_deal("9D 8D AH KH 2S 3C", "AD 2C TD KD AS TC", turned="6H", dealer=0)
    play(game, "stand, AD")
    advice = advise(game.view(0))
    assert advice.verdict == "Too close to call."
    assert "is about as good" in advice.judge(advice.values[1].action)


def test_a_loss_within_the_sampling_error_is_never_marked():
    assert not is_worse(value("beg", loss=0.1, loss_error=0.04))
    assert mark_for(value("beg", loss=0.1, loss_error=0.04)) is None
    assert mark_for(value("beg", loss=0.01, loss_error=0.001)) is None
    assert mark_for(value("beg", loss=0.03, loss_error=0.005)) == "mistake"


def test_rounding_never_makes_a_certainty():
    chances = (0, 0.001, 0.5, 0.996, 1)
    assert [percent(each) for each in chances] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [percent(each, 1) for each in (0.9996, 1)] == [">99.9%", "100%"]
    assert [plus_or_minus(each) for each in (-0.2, -3, 4)] == ["0", "−3", "+4"]


def test_advice_needs_a_turn():
    with pytest.raises(ValueError, match="not its turn"):
        advise(Game(seed=1, dealer=0).view(0))
