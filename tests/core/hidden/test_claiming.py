"""A claim is never wrong, and its offer says nothing of the hidden cards."""

import random
from collections import Counter
from functools import cache

import pytest

from allfours import Game, IllegalAction, View, imagine
from allfours.core import referee
from allfours.core.events import TrickWon
from allfours.core.hidden import claiming
from allfours.core.hidden.claiming import claim_for, claimed_actions
from tests.support import play, random_rules, set_deal, with_other_hidden_cards

MOST_CARDS = 8
"""In all hands together, for every line of play to be listed."""


def endings(state, seat=None, line=()):
    """The end of every line of play, in which that seat plays those cards in that order."""
    if state.to_act is None:
        yield state
    elif state.to_act == seat and line:
        yield from endings(referee.apply(state, line[0])[0], seat, line[1:])
    else:
        for action in referee.legal_actions(state):
            yield from endings(referee.advance(state, action), seat, line)


@cache
def late_positions():
    found = []
    for seed in range(150):
        rng = random.Random(seed)
        game = Game(random_rules(rng), seed=seed)
        while game.to_act is not None and game.deal_number == 1:
            if game.state.phase == "play":
                found.append(game.copy())
            game.play(rng.choice(game.legal_actions))
    return [(game, claim_for(game.view(game.to_act))) for game in found]


def test_a_claim_holds_for_every_play_under_any_lie():
    checked, rng = Counter(), random.Random(0)
    for game, claim in late_positions():
        if claim is None:
            continue
        view = game.view(game.to_act)
        claimed = game.copy()
        for action in claimed_actions(game.state):
            claimed.play(action)
        assert claimed.deal_number == 2 or claimed.result
        if sum(view.hand_sizes) > MOST_CARDS:
            continue
        for state in (game.state, imagine(view, rng=rng), imagine(view, rng=rng)):
            ends = list(endings(state, view.seat, claim.line))
            assert len({(end.scores, end.result and end.result.side) for end in ends}) == 1
            for end in ends if claim.line else ():
                later = end.events[len(state.events) :]
                assert {e.seat for e in later if isinstance(e, TrickWon)} == {view.seat}
        checked[bool(claim.line)] += 1
    assert min(checked[True], checked[False]) > 15


def test_the_offer_does_not_change_with_the_hidden_cards():
    offers, rng = Counter(), random.Random(0)
    for game, claim in late_positions()[::14]:
        twin = with_other_hidden_cards(game, game.to_act, rng)
        assert claim_for(View.of(twin.state, game.to_act)) == claim
        offers[claim is not None] += twin.state != game.state
    assert min(offers[True], offers[False]) > 5


def test_top_trumps_take_the_rest():
    game = set_deal("AH KH QH JH TH 9H", "2H 3C 4C 5C 6C TC", turned="8H")
    assert claim_for(game.view(0)) is None
    play(game, "stand")
    assert claim_for(game.view(0)).line == ("AH", "KH", "QH", "JH", "TH", "9H")
    assert claim_for(game.view(1)) is claim_for(game.view(None)) is None


def test_a_jack_that_may_be_out_is_something_to_play_for():
    game = set_deal("AH TC TD TS AC 2D", "2H KC KD KS QC 3D", turned="8H")
    play(game, "stand")
    with pytest.raises(IllegalAction, match="still something to play for"):
        claimed_actions(game.state)


def test_the_quick_look_passes_over_no_claim_that_can_be_proved(monkeypatch):
    views = [game.view(game.to_act) for game, _ in late_positions()]
    quickly = [view for view in views if view.trump and claiming._is_plainly_open(view)]
    monkeypatch.setattr(claiming, "_is_plainly_open", lambda _: False)
    assert len(quickly) > len(views) / 10
    assert not any(claim_for(view) for view in quickly)
