import pytest

from allfours import ACTIONS, PACK, Action, UnknownAction
from allfours.core.cards import parse_cards
from allfours.core.text.notation import read_actions

SAID = {
    "Bid 10": "bid 10",
    "bid fourteen": "bid 14",
    "I shoot the moon": "moon",
    "the high joker": "BJ",
    "Little Joker": "LJ",
    "throw the low joker": "discard LJ",
    "stand pat": "keep",
    "I beg": "beg",
    "I beg!": "beg",
    "I’ll stand": "stand",
    "Take one": "give",
    "take 1": "give",
    "I give you one": "give",
    "give a point": "give",
    "run the pack": "run",
    "Run 'em": "run",
    "I pass": "pass",
    "no bid": "pass",
    "I bid three": "bid 3",
    "bid one": "bid 1",
    "trump ❤️": "trump H",
    "Trump hearts": "trump H",
    "discard 2 ♣️": "discard 2C",
    "discard the ten of clubs": "discard TC",
    "I play the A❤️": "AH",
    "*10h*": "TH",
}


@pytest.mark.parametrize(("said", "action"), SAID.items())
def test_an_action_as_players_say_it(said, action):
    assert Action(said) == action


def test_a_list_of_actions_as_players_say_them():
    for between in (", ", " ", "\n", " – "):
        assert read_actions(between.join(SAID)) == tuple(SAID.values())
    assert read_actions("Discard  ?, AH–2H") == ("discard ?", "AH", "2H")


def test_every_action_reads_back_in_any_case_and_every_card_as_it_is_spoken():
    assert read_actions(" ".join(ACTIONS).upper()) == read_actions(",".join(ACTIONS).lower())
    assert read_actions(" ".join(ACTIONS).upper()) == ACTIONS
    assert parse_cards(" ".join(card.spoken for card in PACK)) == PACK
    assert parse_cards("A❤️,2 ♣️10♦") == ("AH", "2C", "TD")


@pytest.mark.parametrize("said", ["I", "take", "I do not beg", "bid 15", "one of hearts", "hearts"])
def test_other_talk_is_no_action(said):
    with pytest.raises(UnknownAction):
        read_actions(said)
