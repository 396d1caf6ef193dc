import re

import pytest

from allfours import PRESETS, Narrator, Rules, View
from allfours.core.text.narration import offer
from tests.support import random_game


@pytest.mark.parametrize(
    ("game", "books", "theirs"),
    [
        (
            "trinidad",
            "Take the trick: 23 pips, and 2 points",
            "Take the lift: 23 for game, and 2 chalks",
        ),
        ("trinidad", "Gift", "Take one"),
        ("trinidad", "Give", "Take one"),
        (
            "trinidad",
            "Give the tricky Five-Point game a try",
            "Give the tricky Five-Point game a try",
        ),
        ("setback", "Set back, and 3 below zero", "Set, and 3 in the hole"),
        ("pedro", "Five", "Pedro"),
        ("pedro", "Five trumps are out", "Five trumps are out"),
        ("all-fours", "Gift: 23 pips", "Gift: 23 pips"),
    ],
)
def test_the_books_words_become_the_players(game, books, theirs):
    assert Rules.preset(game).words.say(books) == theirs


def test_trinidad_is_never_told_in_the_books_words_and_names_are_left_alone():
    rules, told = Rules.preset("trinidad"), []
    narrator = Narrator(rules, names=["Pips", "Trick", "Point", "Gift"])
    for seed in range(12):
        for state, _, events in random_game(seed, 200, rules).replay():
            view = View.of(state, state.to_act)
            told += [narrator.tell(event) for event in events]
            told += [" ".join(offer(view, action)).lower() for action in view.legal_actions]
    text = "\n".join(told)
    assert not re.search(r"\b(pips?|tricks?|points?|gift|eldest|turned)\b", text)
    for said in (
        "Trick takes the lift",
        "for game, taken by",
        "take the bullseye",
        "runs the pack",
    ):
        assert said in text


@pytest.mark.parametrize("game", PRESETS)
def test_no_word_is_explained_that_the_game_does_not_say(game):
    words = Rules.preset(game).words
    assert all(words.say(word) == word for word in words.glossary)
