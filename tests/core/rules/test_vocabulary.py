import re

import pytest

from allfours import PRESETS, Narrator, Rules, View
from allfours.core.rules.glossary import glossary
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
    rules = Rules.preset(game)
    assert all(rules.words.say(term.word) == term.word for term in glossary(rules))


@pytest.mark.parametrize(
    ("game", "options", "has", "lacks"),
    [
        ("trinidad", {}, "chalk,lift,for game,take one,run the pack,bullseye", "pips,gift,bid"),
        ("setback", {}, "pitch it,stuck,set,in the hole,smudge", "moon,kitty,joker,Off-jack,beg"),
        ("setback", {"smudge": False, "all_pass": "redeal", "kitty": 3}, "kitty", "smudge,stuck"),
        ("ten-point", {}, "moon,joker,Off-jack,Three", "smudge,pips,Game,eldest"),
        ("pedro", {}, "Pedro,Off-pedro", "Five,Off-jack,moon"),
        ("yorkshire", {}, "eldest,pips", "beg,gift,kick"),
    ],
)
def test_the_glossary_holds_only_what_applies(game, options, has, lacks):
    words = {term.word for term in glossary(Rules.preset(game, **options))}
    assert words >= set(has.split(","))
    assert words.isdisjoint(lacks.split(","))


def test_meanings_follow_house_rules():
    def meanings(**options):
        return {term.word: term.meaning for term in glossary(Rules.preset("trinidad", **options))}

    assert meanings()["hang jack"].endswith("3 chalks.")
    assert meanings(hang_jack=6)["hang jack"].endswith("6 chalks.")
    assert "holding" in meanings()["Low"]
    assert "capturing" in meanings(low="taker")["Low"]
