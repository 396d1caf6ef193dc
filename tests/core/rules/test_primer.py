"""A game in a few ideas."""

import re

import pytest

from allfours import Rules
from allfours.core.rules.glossary import glossary
from allfours.core.rules.presets import PRESETS
from allfours.core.rules.primer import primer

PLAIN_ENGLISH = {"five", "ten", "three", "joker", "big joker", "little joker"}


@pytest.mark.parametrize("game", PRESETS)
def test_a_newcomer_meets_every_point_and_no_word_before_its_idea(game):
    rules = Rules.preset(game)
    ideas, words = primer(rules), rules.words
    assert len({idea.key for idea in ideas}) == len(ideas)
    assert max(len(idea.text) for idea in ideas) <= 260
    assert any(not idea.basic for idea in ideas) == (game != "all-fours")
    told = " ".join(idea.text for idea in ideas).lower()
    assert [point for point in rules.point_row if words.name(point.name).lower() not in told] == []
    terms = [term.word for term in glossary(rules) if term.word.lower() not in PLAIN_ENGLISH]

    def used_in(idea):
        return {term for term in terms if re.search(rf"\b{term}s?\b", idea.text)}

    assert used_in(ideas[0]) <= {words.trick, words.point}
    assert used_in(ideas[1]) <= {words.trick, "trump"}
