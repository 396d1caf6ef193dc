import pickle
from dataclasses import replace

import pytest

from allfours import OPTIONS, PRESETS, Rules, RulesError


@pytest.mark.parametrize(
    ("game", "options", "settled"),
    [
        ("all-fours", {}, {"sides": 2, "tied_game": "nobody", "short_stock": "redeal"}),
        ("all-fours", {"players": 4}, {"sides": 2, "tied_game": "non-dealer"}),
        ("all-fours", {"players": 4, "sides": 4}, {"tied_game": "nobody"}),
        ("all-fours", {"players": 6, "sides": 3}, {"tied_game": "non-dealer"}),
        ("trinidad", {"players": 5}, {"sides": 5, "short_stock": "turn"}),
        ("pitch", {"players": 6}, {"sides": 6}),
        ("setback", {"players": 6}, {"sides": 2}),
    ],
)
def test_defaults_that_depend_on_the_players(game, options, settled):
    assert Rules.preset(game, **options).options.items() >= settled.items()


def test_other_names():
    assert Rules.preset("old-sledge") == Rules.preset("Seven Up") == Rules.preset("seven-up")
    assert Rules.preset("high-low-jack") == Rules.preset("pitch")


@pytest.mark.parametrize(
    ("game", "options", "named"),
    [
        ("whist", {}, "unknown game 'whist'"),
        ("pitch", {"traget": 3}, "unknown option 'traget': did you mean target"),
        ("pitch", {"trump": "bid"}, "trump comes with the game"),
        ("pitch", {"kick": "none"}, "kick does not apply to pitch"),
        ("california-jack", {"low": "taker"}, "low does not apply"),
        ("california-jack", {"players": 4}, "players must be 2"),
        ("all-fours", {"players": 7}, "players must be 2 to 6"),
        ("all-fours", {"target": 7.0}, "target must be 1 to 99"),
        ("all-fours", {"hang_jack": True}, "hang_jack must be 1, 3 or 6"),
        ("all-fours", {"undertrump": 1}, "undertrump must be true or false"),
        ("all-fours", {"follow": []}, "follow must be suit, suit-or-trump, free or trumps-only"),
        ("all-fours", {"players": 5, "sides": 2}, "sides=2 must divide players=5"),
        ("setback", {"auction": "open"}, "auction=open needs dealer_equals=never"),
    ],
)
def test_a_refusal_names_the_option(game, options, named):
    with pytest.raises(ValueError, match=named):
        Rules.preset(game, **options)


def test_rules_made_another_way_are_checked_too():
    with pytest.raises(ValueError, match="smudge does not apply"):
        replace(Rules.preset("all-fours"), smudge=True)


def test_settings_as_typed():
    rules = Rules.parse("Trinidad", ["Game-Points = 2", "undertrump=No"])
    assert repr(rules) == "Rules.preset('trinidad', undertrump=False, game_points=2)"


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_has_no_house_rules_and_reads_back(name):
    rules = Rules.preset(name)
    assert rules.house_rules == {}
    assert Rules.parse(name, rules.settings) == rules
    assert all(OPTIONS[option].describe(value) for option, value in rules.options.items())


@pytest.mark.parametrize(
    ("game", "settings", "options", "sentence"),
    [
        ("whist", [], ("game",), "There is no game called 'whist'"),
        ("pitch", ["trump=bid"], ("game",), "To make trump another way, choose another game"),
        ("pitch", ["colour=red"], (), "There is no house rule called 'colour'"),
        ("pitch", ["smudge"], (), "The house rule 'smudge' has no value"),
        ("pitch", ["target=0"], ("target",), "“Play to” must be 1 to 99, not '0'"),
        ("pitch", ["follow=x"], ("follow",), "“Following suit” has no choice 'x'"),
        ("setback", ["hang_jack=3"], ("hang_jack",), "“Hang jack” does not apply to Setback"),
        ("california-jack", ["players=4"], ("players",), "California Jack is for 2 players, not 4"),
        ("pitch", ["sides=3"], ("players", "sides"), "4 players cannot make 3 equal sides"),
        (
            "setback",
            ["auction=open"],
            ("auction", "dealer_equals"),
            "With “Bidding goes round until all but one pass”, “Dealer's privilege” must be "
            "“The dealer must bid higher, like anyone”",
        ),
    ],
)
def test_a_fault_names_its_options_and_has_words_for_a_form(game, settings, options, sentence):
    with pytest.raises(RulesError) as raised:
        Rules.parse(game, settings)
    fault = pickle.loads(pickle.dumps(raised.value))
    assert (fault.options, fault.sentence) == (options, sentence)
    assert all(name in str(fault) for name in options)
