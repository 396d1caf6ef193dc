from dataclasses import replace
from itertools import pairwise
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import assume, given, settings

from allfours.analysis.questions import missing, next_action, shorter, steps
from allfours.analysis.story import Story
from tests.support import games

HAND = {"cards": "AH 4H KS TS 7D 2C", "turned": "9H"}


@given(games)
@settings(max_examples=80)
def test_its_questions_lead_to_any_real_position_and_back(game):
    assume(game.to_act is not None)
    view = replace(game.view(game.to_act), previous=None)
    whole = Story.of(view)
    assert Story.read(dict(parse_qsl(urlsplit(whole.link).query))) == whole

    story = whole.blank()
    told = [story]
    while story != whole:
        question = missing(story) or next_action(story, story.view())
        entries = story.told(question.field)
        if question.field == "kept":
            (answer,) = filter(question.is_about, whole.kept)
        else:
            answer = whole.told(question.field)[len(entries)]
        assert answer in question.answers
        assert not {*question.answers} & {*question.barred}
        story = story.retold(question.field, (*entries, answer))
        told.append(story)
    assert steps(whole) == told
    assert missing(story) is None
    assert story.view() == view
    assert story.from_south().view().legal_actions == view.legal_actions
    for earlier, later in list(pairwise(told))[::5]:
        assert shorter(later) == earlier


@pytest.mark.parametrize(
    ("told", "cause"),
    [
        ({"turned": "AH"}, "the A♥ appears twice"),
        ({"cards": "AH 4H KS TS 7D 1C"}, "'1C' is not a card"),
        ({"score": "7-0"}, "below the target of 7"),
        ({"score": "1 2 3"}, "one for each side"),
        ({"dealer": "West"}, "not a seat at this table"),
        ({"target": "0"}, "target"),
        ({"game": "pitch"}, "no card is turned in pitch"),
        ({"actions": "stand 5C"}, "You do not hold the 5♣"),
        ({"actions": "stand KS AH"}, "North cannot have the A♥"),
        ({"actions": "stand, KS 3D, 2C 3C, 3S"}, "North revoked"),
        ({"actions": "pass " * 200}, "no deal has so many actions"),
    ],
)
def test_an_impossible_position_names_its_cause(told, cause):
    with pytest.raises(ValueError, match=cause):
        Story.read(HAND | told).view()


def test_it_is_read_as_people_type_it():
    typed = {"game": "seven–up", "score": "3 - 4", "cards": "A❤️ 4H KS 10S 7D 2 ♣️"}
    clean = {"game": "seven-up", "score": "3 4", "actions": "beg give AH 2H"}
    assert Story.read(HAND | typed | {"actions": "I beg, take one, AH–2H"}) == Story.read(
        HAND | clean
    )
