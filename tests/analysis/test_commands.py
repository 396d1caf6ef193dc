import json

import pytest

from allfours import Game
from tests.support import DATA, invoke

RECORD = DATA / "seven-up.txt"
HAND = ("--cards", "AH 4h KS 10♠ 7D 2C", "--turned", "9H")
TEN_POINT = (
    *("--game", "ten-point", "--cards", "AH JD big joker 3H 2C 5C 7S 9S KD, LJ 4C 4D"),
    *("--actions", "bid 6, pass, pass, pass, trump H"),
)


def test_review_marks_mistakes_and_splits_luck_from_skill():
    done = invoke("review", RECORD, "--seat", "north")
    assert done.returncode == 0, done.stderr
    for words in ("A blunder: better was", "Hindsight", "Luck: the hands you were dealt"):
        assert words in done.stdout
    assert "South:" not in done.stdout


def test_review_as_json():
    figures = json.loads(invoke("review", RECORD, "--json").stdout)
    assert figures["winner"] == 1
    assert figures["decisions"][0].keys() >= {"seat", "action", "best", "loss"}
    assert [each["action"] for each in figures["decisions"][:2]] == ["stand", "AH"]


def test_analyse_shows_a_forced_win_and_a_link():
    figures = json.loads(invoke("analyse", *HAND, "--score", "6-6", "--json").stdout)
    assert (figures["best"], figures["choices"][0]["chance"]) == ("stand", 1)
    assert figures["link"].startswith("/analyse?game=all-fours&dealer=North&score=6+6&cards=AH")


def test_analyse_takes_jokers_and_a_draw():
    done = invoke(
        "analyse", *TEN_POINT, "--kept", "west 0, North 2, East 1", "--budget", 0.1, "--json"
    )
    figures = json.loads(done.stdout)
    assert {choice["action"] for choice in figures["choices"]} == {"AH", "JD", "BJ", "LJ", "3H"}
    assert "kept=West+0+North+2+East+1" in figures["link"]


def test_analyse_reads_a_position(tmp_path):
    game = Game(seed=4, dealer=1)
    game.play("stand")
    (tmp_path / "position.txt").write_text(str(game.view(0)), "utf-8")
    told = invoke("analyse", tmp_path / "position.txt").stdout
    assert all(card.label in told.partition("Chance of winning")[2] for card in game.legal_actions)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("analyse",), "give your cards"),
        (("analyse", "--cards", "AH", "--turned", "9H"), "list all 6 cards"),
        (("analyse", *HAND, "--actions", "stand KS AH"), "North cannot have the A♥"),
        (("analyse", *HAND, "--actions", "beg"), "it is North's turn"),
        (("analyse", RECORD, *HAND), "not both"),
        (("analyse", *TEN_POINT), "--kept 'West 2'"),
        (("review", "nowhere.txt"), "cannot read"),
        (("review", RECORD, "--seat", "West"), "not a seat"),
        (("study", "puzzles", "--out", "no/where"), "there is no folder"),
        (("study", "puzzles", "--out", RECORD), "not a file of puzzles"),
        (("study", "puzzles", "--out", RECORD, "--only", "snap"), "no puzzles for snap"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    done = invoke(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_a_hint_in_the_terminal_is_only_for_a_lone_player():
    assert "Chance of winning the game" in invoke("play", "--seed", 1, typed="hint\n").stdout
    shared = invoke("play", "--seed", 1, "--humans", 2, typed="\nhint\n").stdout
    assert "no hints while other people" in shared
    assert "Chance of winning" not in shared


def test_calibration_resumes_from_its_checkpoint_and_can_miss(tmp_path):
    checkpoint = tmp_path / "games"
    command = ("study", "calibration", "--games", 10, "-r", "target=1", "--checkpoint", checkpoint)
    invoke(*command)
    heading, *games = checkpoint.read_text("utf-8").splitlines()
    assert len(games) == 10
    checkpoint.write_text("\n".join([heading, *["[[0.95, false, 0, false]]"] * 10]) + "\n")
    done = invoke(*command, "--json")
    assert (done.returncode, json.loads(done.stdout)["tenths"][0]["won"]) == (1, 0)
    assert "not a checkpoint" in invoke(*command, "--share", 1).stderr
