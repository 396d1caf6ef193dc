"""What must hold under any rules, at any moment of any game."""

import pickle
import random
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from allfours import ACTIONS, PACK, Game, IllegalAction, Record, RecordError, Rules, View, imagine
from allfours.core.events import Discarded, Played, Scored, Threw, Turned, seen_by
from allfours.core.hidden import guess_hands, hidden_hands
from allfours.core.text.narration import Narrator, offer
from tests.support import games, random_game, seeds, with_other_hidden_cards


def everyone(game):
    return [*range(game.rules.players), None]


@given(games)
def test_cards_are_conserved_and_someone_can_act(game):
    for state, _, _ in game.replay():
        gone = [e.card for e in state.events if isinstance(e, Played | Turned | Discarded)]
        held = [card for hand in state.hands for card in hand]
        gone += [card for e in state.events if isinstance(e, Threw) for card in e.cards]
        assert Counter([*held, *state.stock, *gone]) == Counter(game.rules.pack)
        assert (state.to_act is None) == (state.result is not None)
        assert bool(View.of(state, state.to_act).legal_actions) == (state.result is None)


@given(games)
def test_events_explain_every_point(game):
    scores = [0] * game.rules.sides
    for state, _, events in game.replay():
        for point in (event for event in events if isinstance(event, Scored)):
            scores[point.side] += point.points
        assert tuple(scores) == state.scores
    if game.result:
        assert game.result.point in game.state.events
        assert game.scores[game.winner] >= game.rules.target


@given(games)
def test_an_illegal_action_says_why_and_changes_nothing(game):
    state, record, view = game.state, game.record, game.view(game.to_act)
    in_order = sorted(ACTIONS, key=lambda action: action == "moon")
    assert list(game.legal_actions) == [a for a in in_order if a in game.legal_actions]
    for action in (action for action in ACTIONS if action not in game.legal_actions):
        with pytest.raises(IllegalAction, match=r"\w+ \w+ \w+") as refusal:
            game.play(action)
        assert str(refusal.value) == view.objection(action)
    assert (game.state, game.record) == (state, record)


@given(games)
def test_undo_retraces_the_game_and_deals_the_same_packs(game):
    states, actions = [state for state, _, _ in game.replay()], game.actions
    for state in reversed(states[:-1]):
        game.undo()
        assert game.state == state
    for action in actions:
        game.play(action)
    assert game.state == states[-1]


@settings(max_examples=150)
@given(games)
def test_records_round_trip(game):
    record = game.record
    assert Record.parse(str(record)) == record
    again = Game.from_record(record)
    assert again.record == record
    assert all(again.view(seat) == game.view(seat) for seat in everyone(game))


@settings(max_examples=150)
@given(games)
def test_views_round_trip_as_text_and_pickles(game):
    for view in map(game.view, everyone(game)):
        assert View.parse(str(view)) == replace(view, previous=None)
        assert pickle.loads(pickle.dumps(view)) == view
        assert hash(view) == hash(game.view(view.seat))


@given(games)
def test_a_view_tells_what_the_last_action_did(game):
    for state, _, events in game.replay():
        assert View.of(state, None).latest == seen_by(None, events)


@given(games)
def test_the_rules_read_back_from_their_repr(game):
    assert eval(repr(game.rules), {"Rules": Rules}) == game.rules


@given(games)
def test_everything_can_be_put_into_words(game):
    narrator = Narrator(game.rules, you=0)
    for state, _, events in game.replay():
        assert all("None" not in narrator.tell(event) for event in events)
        view = View.of(state, state.to_act)
        assert all(offer(view, action)[0] for action in view.legal_actions)


@settings(max_examples=150)
@given(games, seeds)
def test_an_imagined_state_looks_the_same_and_the_true_one_fits(game, seed):
    state = game.state
    for view in map(game.view, everyone(game)):
        assert View.of(imagine(view, rng=random.Random(seed)), view.seat) == view
        assert imagine(view, dict(enumerate(state.hands))).hands == state.hands
        for hand, hidden in zip(state.hands, hidden_hands(view), strict=True):
            unknown = [card for card in hand if card not in hidden.known]
            assert all(hidden.can_hold(card, view.ranking) for card in unknown)
            assert sum(view.ranking.suit_of[c] is hidden.needs for c in unknown) >= hidden.needed


def test_changing_hidden_cards_changes_no_view():
    compared = 0
    for seed in range(400):
        game, rng = random_game(seed), random.Random(seed)
        seat = rng.choice(everyone(game))
        twin = with_other_hidden_cards(game, seat, rng)
        compared += twin.state != game.state
        ours, theirs = (
            [View.of(state, seat) for state, _, _ in each.replay()] for each in (game, twin)
        )
        assert pickle.dumps(ours) == pickle.dumps(theirs)
    assert compared > 250


def test_guesses_draw_on_every_unseen_card():
    view, rng = Game(seed=1).view(0), random.Random(0)
    guessed = {card for _ in range(100) for card in guess_hands(view, rng)[1]}
    assert guessed == set(view.unseen)


FRAGMENTS = [
    *"\n:,#=\"'`?-+ \r\0\ud800٣²ß*_>“”–❤[\ufffd",
    *("deal", "tag ", "calls:", "play:", "turned:", "stock:", "rules:", "South:", "cards:"),
    *(
        "discard ?",
        "bid 5",
        "run",
        "beg",
        "stand",
        "JH",
        "10♥",
        "BJ",
        "out",
        "keep",
        "moon",
        "kept:",
        "West 9",
        "points=ten",
        "players=6",
        "9" * 5000,
    ),
]


@cache
def texts(seed):
    """A game's record, and its position for each seat and an onlooker."""
    game = random_game(seed)
    return str(game.record), [str(game.view(seat)) for seat in everyone(game)]


@settings(max_examples=1500)
@given(seeds, st.booleans(), st.text(max_size=5))
def test_the_parsers_raise_only_their_own_error(seed, is_record, noise):
    rng, (record, positions) = random.Random(seed), texts(seed % 200)
    text = record if is_record else rng.choice(positions)
    for _ in range(rng.randint(1, 3)):
        separator = rng.choice(" \n")
        pieces = text.split(separator)
        at = rng.randrange(len(pieces))
        new = rng.choice([noise, "", rng.choice(FRAGMENTS), rng.choice(PACK), rng.choice(pieces)])
        pieces[at : at + rng.randint(0, 1)] = [new]
        text = separator.join(pieces)
    try:
        read = Record.parse(text) if is_record else View.parse(text)
    except RecordError as error:
        assert 1 <= error.line <= len(text.splitlines()) + 1  # noqa: PT017
    else:
        assert Game.from_record(read) if is_record else imagine(read)
