"""Asking why a move was made. While a game is live, no answer may tell of an unshown card."""

import json
import random

import pytest

from allfours import Game, Rules, View
from allfours.analysis import weighing, why
from allfours.analysis.moves import moves
from allfours.bots import create
from allfours.core.cards import Card
from allfours.core.events import Dealt
from allfours.history.seats import seat_levels
from allfours.log.errors import Refusal
from allfours.present.coach.why import Inquiry
from tests.support import play, set_deal, with_other_hidden_cards

SECRETIVE = [
    Rules.preset("seven-up"),
    Rules.preset("ten-point"),
    Rules.preset("smear"),
    Rules.preset("pedro"),
    Rules.preset("setback", draw="choose", kitty=3),
]


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    monkeypatch.setattr(weighing, "_FIRST_LOOKS", (1 / 100,))
    monkeypatch.setattr(weighing, "LOOKS", (1 / 20,))


def one_deal(rules, seed):
    """In which any beg is run, so that Seven-Up has its discards."""
    game, bot = Game(rules, seed=seed), create("casual", seed)
    while game.deal_number == 1:
        eager = [action for action in game.legal_actions if action in ("beg", "run")]
        game.play(eager[0] if eager else bot.choose(game.view(game.to_act)))
    return game


def inquiry(game, level="casual", is_live=True):
    levels = [None, *[level] * (game.rules.players - 1)]
    deals = game.record.deals[: 1 if is_live else None]
    return Inquiry(game.rules, deals, (), 0, levels, is_live)


def answers(asking, keep=lambda move: True):
    listed = [move for row in asking.moves(1)["rows"] for move in row["moves"] if keep(move)]
    moments = [asking.moment(1, move["step"]) for move in listed]
    return [asking.answer_json(each, why.answer(each, (), 0)) for each in moments]


@pytest.mark.parametrize("rules", SECRETIVE, ids=repr)
def test_what_is_weighed_in_a_live_game_holds_no_unshown_card(rules):
    for seed in range(2):
        game = one_deal(rules, seed)
        asking, end = inquiry(game), game.deal_ends[0]
        unshown = set(View.of(end, 0).unseen)
        secret = sorted(unshown & {c for e in end.events if type(e) is Dealt for c in e.cards})
        # The same deal, but with two of its secret cards replaced by each other or by the stock's.
        plain = sorted(card for card in unshown if card not in end.ranking.trumps)
        assert secret
        others = [
            other
            for first, second in zip(secret[::2], plain[::-1], strict=False)
            if (other := exchanged(game, first, second))
        ]
        assert others
        for other in others[:2]:
            assert inquiry(other).moves(1) == asking.moves(1)
            for row in asking.moves(1)["rows"]:
                for move in row["moves"]:
                    asked = asking.moment(1, move["step"])
                    assert inquiry(other).moment(1, move["step"]) == asked
                    assert not unshown & set(asked.held)


def exchanged(game, first, second):
    """The first deal with two cards changed over, if seat 0 then sees just the same."""
    swap = {first: second, second: first}
    swap |= {f"discard {old}": f"discard {new}" for old, new in swap.items()}
    deal, rules = game.record.deals[0], game.rules
    top = deal.cards.top_of_pack(rules, deal.dealer)
    pack = [swap.get(card, card) for card in (*top, *(c for c in rules.pack if c not in top))]
    other = Game(rules, seed=0, dealer=deal.dealer, decks=[pack])
    for action in deal.actions:
        if swap.get(action, action) not in other.legal_actions:
            return None
        other.play(swap.get(action, action))
    is_alike = View.of(other.deal_ends[0], 0) == View.of(game.deal_ends[0], 0)
    return other if is_alike and first is not second else None


@pytest.mark.parametrize("rules", SECRETIVE, ids=repr)
def test_a_card_gets_the_same_words_whatever_was_never_shown(rules):
    game = one_deal(rules, 0)
    twin = with_other_hidden_cards(game, 0, random.Random(1))

    def some_cards(move):
        return move["card"] and move["step"] % 4 == 0

    told = answers(inquiry(game), some_cards)
    assert told == answers(inquiry(twin), some_cards)
    assert all(each["said"] and each["grade"] != "secret" for each in told)


def test_a_bid_is_explained_by_the_trumps_since_shown_and_fully_after_the_game():
    games = (one_deal(Rules.preset("ten-point"), seed) for seed in range(20))
    game = next(each for each in games if View.of(each.deal_ends[0], 0).bid.seat)
    end = View.of(game.deal_ends[0], 0)

    def calls(move):
        return move["seat"] and not move["card"]

    live, later = (answers(inquiry(game, is_live=live), calls) for live in (True, False))
    assert {each["grade"] for each in live} == {"secret"}
    assert any(f"in {end.trump.plural}: " in each["said"] for each in live)
    assert all(each["said"] for each in live)
    said = json.dumps(live, ensure_ascii=False)
    assert not any(card.label in said for card in end.unseen)
    assert all(each["said"] and each["grade"] != "secret" for each in later)


def test_a_pass_is_explained_by_the_auction_and_the_trumps_since_shown():
    game = one_deal(Rules.preset("ten-point"), 1)
    _, north, east, _ = answers(inquiry(game), lambda move: move["seat"] and not move["card"])
    assert north["said"] == (
        "Pass: the least that I could bid was 9, "
        "and I held nothing in diamonds, which became trump."
    )
    assert east["said"] == (
        "Pass: my partner already bid 8, and in diamonds, which became trump, "
        "I held the jack, big joker, nine and six."
    )
    assert east["held"].startswith("East held the big joker, J♦, 9♦ and 6♦,")


def test_a_weak_move_is_owned_up_to_in_the_bots_own_voice():
    game = set_deal("AH 2C TD KD AS TC", "JH 3H 9D 7D 8S 5S", turned="6H")
    play(game, "stand, AH JH")
    while game.deal_number == 1:
        game.play(game.legal_actions[0])
    (told,) = answers(inquiry(game, "beginner"), lambda move: move["card"] == "JH")
    assert (told["name"], told["grade"]) == ("North", "blunder")
    assert told["said"].startswith("The J♥ puts my jack under your A♥.")
    assert told["verdict"].startswith("The coach would not have done that. The 3♥ ")
    assert "beginner bot" in told["note"]
    assert told["held"] == "North held the J♥, 3♥, 9♦, 7♦, 8♠ and 5♠."


def test_a_whole_throw_is_one_move():
    game = one_deal(Rules.preset("smear"), 1)
    deal = game.record.deals[0]
    made = moves(deal.states(game.rules), deal.actions)
    assert [action for move in made for action in move.actions] == list(deal.actions)
    throw = next(move for move in made if len(move.actions) == 4 and move.seat)
    (told,) = answers(inquiry(game, is_live=False), lambda move: move["step"] == throw.step)
    assert all(each.card.label in told["said"].split(":")[0] for each in throw.actions)
    assert all(isinstance(move.actions[0], Card) for move in made[-24:])


def test_the_coach_does_not_speak_for_another_person():
    game = one_deal(Rules.preset("setback"), 0)
    record = game.record.tagged({"people": "South West", "level": "casual", "partner": "expert"})
    assert seat_levels(record) == [None, None, "expert", "expert"]
    asking = Inquiry.of_record(record, 0)
    listed = [move for row in asking.moves(1)["rows"] for move in row["moves"]]
    assert {move["seat"] for move in listed if not move["asks"]} == {1}
    with pytest.raises(Refusal, match="no such move"):
        asking.moment(1, next(move["step"] for move in listed if move["seat"] == 1))
