import random

import pytest
from hypothesis import given, settings

from allfours import PRESETS, Game, Rules, View, imagine
from allfours.analysis.advice import advise
from allfours.analysis.grading import is_worse, mark_for
from allfours.analysis.wording import percent, plus_or_minus
from allfours.bots.search import ActionValue
from allfours.core.cards import Action
from tests.support import play, random_game, seeds, set_deal


def value(action, chance=0.5, **figures):
    nothing = dict.fromkeys(ActionValue.__slots__[2:13], 0.0)
    return ActionValue(Action(action), chance, **nothing | figures)


@pytest.mark.parametrize("game", PRESETS)
@given(seed=seeds)
@settings(max_examples=4)
def test_a_hint_does_not_change_when_hidden_cards_do(game, seed):
    played = random_game(seed, seed % 9, Rules.preset(game))
    seat = played.to_act
    other = imagine(played.view(seat), rng=random.Random(seed))
    assert (other.hands, other.stock) != (played.state.hands, played.state.stock)
    first, second = (advise(View.of(state, seat), 0.05) for state in (played.state, other))
    assert first.as_json() == second.as_json()
    assert {choice["action"] for choice in first.as_json()["choices"]} == {*played.legal_actions}


def test_the_ace_of_trumps_at_six_all_is_a_certain_win():
    game = set_deal("AH 9D 7D 8S 5S 4C", "JH 2H TD KD AS TC", turned="6H", scores=(6, 6))
    advice = advise(game.view(0))
    assert (advice.best.action, advice.best.chance, advice.best.error) == ("stand", 1, 0)
    assert advice.verdict == "Best: Stand."
    assert advice.reason.endswith("High is counted first, so that is the game.")
    assert mark_for(advice.value_of("beg")) == "blunder"
    game.play("stand")
    assert advise(game.view(0)).verdict == "Every choice wins."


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
