"""The terminal with a draw, jokers and long bids, and with a partner of its own level."""

import threading

import pytest

from allfours import PRESETS, Game, Record, Rules, kernel
from allfours.bots import create
from allfours.cli.terminal.game_loop import GameLoop
from allfours.core.cards import parse_cards
from allfours.core.layout import Layout, completed
from tests.support import invoke, play

HANDS = "AH JD BJ 2S 3S TC", "3H 4C 5C 6C 7C 8C", "2D 4D 6D 7D 8D 9D", "4S 5S 6S 7S 8S 9S"
NAMED = "bid 5, pass pass pass, trump H"


@pytest.fixture
def typing(monkeypatch, capsys):
    """South's actions and all that is shown, after typing these lines against casual bots."""

    def run(*lines, after=NAMED, **options):
        table = {"cards": 6, "rest": "nobody", "draw": "choose"} | options
        rules = Rules.preset("ten-point", **table)
        pack = completed(Layout(tuple(map(parse_cards, HANDS))).top_of_pack(rules, 3), rules.pack)
        game = Game(rules, seed=0, dealer=3, decks=[pack])
        if after:
            play(game, after)
        typed, done = iter([*lines, "quit"]), len(game.actions)
        monkeypatch.setattr("builtins.input", lambda _: next(typed))
        GameLoop(game, [0], {seat: create("casual") for seat in (1, 2, 3)}, None).run()
        steps = list(game.replay())
        turns = list(zip(steps, game.actions, strict=False))[done:]
        own = [action for (state, _, _), action in turns if state.to_act == 0]
        return own, " ".join(capsys.readouterr().out.split())

    return run


def test_enter_makes_the_obvious_throw(typing):
    actions, out = typing("")
    assert actions == ["discard 2S", "discard 3S", "discard TC", "keep"]
    assert "1) Throw 10♣ 3♠ 2♠ and draw three" in out
    for said in ("You throw 2♠, 3♠, 10♣", "West throws five cards", "Drew West 5"):
        assert said in out.replace("you 3, ", "")


def test_another_selection_waits_for_its_confirmation(typing):
    assert typing("throw 2s, 3♠")[0] == []
    assert typing("throw 2s, 3♠", "")[0] == ["discard 2S", "discard 3S", "keep"]
    assert typing("stand pat")[0] == typing("2")[0] == ["keep"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2s jd", "J♦ is a trump"),
        ("2s kc", "do not hold the K♣"),
        ("2s 2s", "twice"),
        ("7", "Name the cards"),
        ("pass", "It is your turn to"),
        ("fold", "'fold' is not"),
    ],
)
def test_a_bad_selection_throws_nothing(typing, typed, cause):
    actions, out = typing(typed)
    assert not actions
    assert cause.lower() in out.lower()


def test_undo_takes_back_the_whole_throw(typing):
    assert typing("", "undo")[0] == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("bid 10", "bid 10"), ("7", "bid 7"), ("1", "pass"), ("Shoot the moon", "moon")],
)
def test_a_bid_is_typed_by_its_amount(typing, typed, meant):
    assert typing(typed, after="")[0] == [meant]


def test_trumps_are_marked_and_points_show_as_they_fall(typing):
    actions, out = typing("high joker", draw="none")
    assert actions == ["BJ"]
    assert "Hand A♥ J♦* BJ* 10♣" in out
    assert "Big joker, Three for 3 to you and North" in out
    assert "Out North, East" in out
    assert "Points You and North 4 (Big joker, Three for 3)" in out


def test_the_games_are_listed_by_family():
    out = invoke("rules").stdout
    families = [line for line in out.splitlines() if line and line[0] != " "][:-1]
    assert families == list(dict.fromkeys(preset.family for preset in PRESETS.values()))
    assert all(f"  {name} " in out for name in PRESETS)


def test_the_partner_is_chosen_apart_and_saved(tmp_path):
    file = tmp_path / "game.txt"
    table = ("--game", "setback", "--level", "beginner", "--partner", "casual")
    said = "with beginner opponents and a casual partner"
    assert said in invoke("play", *table, "--save", file).stdout
    assert dict(Record.parse(file.read_text("utf-8")).tags)["partner"] == "casual"
    assert said in invoke("play", "--resume", file).stdout


def test_casual_stands_in_for_the_expert_partner_while_it_compiles(monkeypatch):
    compiled = threading.Event()
    monkeypatch.setattr(kernel, "warm_up", lambda: compiled.wait(60))
    monkeypatch.setattr(kernel, "ready", lambda: False)
    monkeypatch.setattr("allfours.kernel.cache.is_filled", lambda: False)
    table = ("--game", "trinidad", "--rule", "target=5", "--seed", 2)
    out = invoke("play", *table, typed="1\n" * 100).stdout
    compiled.set()
    assert "an expert partner" in out
    assert "casual plays in its place" in " ".join(out.split())
    assert "Final score" in out
