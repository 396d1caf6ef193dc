"""The terminal commands, run as a user runs them."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from allfours import OPTIONS, PRESETS, Game, Record
from tests.support import allfours

RECORD = Path(__file__).parents[1] / "data" / "seven-up.txt"
FIRST_CHOICE = "1\n" * 600


def saved(path):
    return Game.from_record(Record.parse(path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("game", PRESETS)
def test_a_whole_game_from_a_pipe(game, tmp_path):
    file = tmp_path / "game.txt"
    done = allfours("play", "--game", game, "--seed", 1, "--save", file, typed=FIRST_CHOICE)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"the game with {saved(file).result.point.reason}" in done.stdout
    assert "\x1b" not in done.stdout
    assert "Final score" in allfours("replay", file).stdout


def test_a_seed_repeats_the_game():
    runs = [allfours("play", "--seed", seed, typed=FIRST_CHOICE).stdout for seed in (4, 4, 5)]
    assert runs[0] == runs[1] != runs[2]


def test_help_mistakes_undo_and_quit(tmp_path):
    file = tmp_path / "game.txt"
    typed = "help\nrules\n99\n²\nfold\n\nundo\n1\nundo\nquit\n1\n"
    out = allfours("play", "--seed", 1, "--save", file, typed=typed).stdout
    for said in (
        "take back",
        "High:",
        "from 1 to",
        "'fold' is not",
        "nothing to undo",
        "Taken back",
    ):
        assert said in out
    assert saved(file).to_act == 0
    assert not saved(file).view(0).tricks


def test_resuming_carries_on_the_same_game_in_the_same_file(tmp_path):
    whole, parts = tmp_path / "whole.txt", tmp_path / "parts.txt"
    options = ("--seed", 2, "--game", "trinidad", "--level", "beginner", "--rule", "target=5")
    allfours("play", *options, "--save", whole, typed=FIRST_CHOICE)
    assert "--resume" in allfours("play", *options, "--save", parts, typed="1\n1\n").stdout
    allfours("play", "--resume", parts, "--seed", 2, typed=FIRST_CHOICE)
    assert parts.read_bytes() == whole.read_bytes()


def test_an_annotated_file_is_not_written_back(tmp_path):
    file = tmp_path / "game.txt"
    file.write_text(text := f"{Game(seed=1).record}# my notes\n", encoding="utf-8")
    assert "left as it is" in allfours("play", "--resume", file, typed="1\n1\n").stdout
    assert file.read_text(encoding="utf-8") == text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT for a child")
def test_ctrl_c_loses_nothing(tmp_path):
    file = tmp_path / "game.txt"
    with subprocess.Popen(
        [sys.executable, "-m", "allfours", "play", "--seed", "1", "--save", file],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as child:
        child.stdin.write("1\n")
        child.stdin.flush()
        menus = (line for line in child.stdout if "1)" in line)
        next(menus), next(menus)
        before = file.read_bytes()
        child.send_signal(signal.SIGINT)
        assert child.wait(30) == 0
        assert child.stderr.read() == ""
    assert file.read_bytes() == before
    assert saved(file).actions


def test_people_sharing_a_keyboard_see_only_their_own_cards(tmp_path):
    file = tmp_path / "game.txt"
    out = allfours("play", "--humans", 2, "--seed", 3, "--save", file, typed="1\n" * 14).stdout
    game, screens = saved(file), out.split("\n" * 60)
    assert {"South", "North"} == set(re.findall(r"You are (South|North)", out))
    for screen in screens:
        for seat, name in enumerate(("South", "North")):
            if f"You are {name}" not in screen:
                assert not [card for card in game.state.hands[seat] if card.label in screen]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play --game snap", "unknown game 'snap'"),
        ("play --level genius", "unknown level 'genius'"),
        ("play --players 9", "players must be 2 to 6"),
        ("play --rule target", "name=value"),
        ("play --rule smudge=true", "smudge does not apply"),
        ("play --humans 3", "needs more --players"),
        ("play --seat West", "not a seat"),
        ("play --resume missing.txt", "cannot read missing.txt"),
        ("play --save missing/game.txt", "cannot save"),
        ("play --save .", "not a file"),
        ("play --save notes.txt", "already exists"),
        ("play --resume notes.txt --game pitch", "keeps its rules"),
        ("replay notes.txt", "notes.txt, line 1: this is not a record"),
        ("replay wide.txt", "not UTF-8"),
        ("rules snap", "unknown game"),
    ],
)
def test_bad_input_names_the_cause_and_loses_nothing(arguments, cause, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "wide.txt").write_text("allfours record 1", encoding="utf-16")
    done = allfours(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert cause in done.stderr
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_replay_shows_hands_discards_and_the_count():
    out = allfours("replay", RECORD, env={**os.environ, "PYTHONIOENCODING": "cp1252"}).stdout
    for said in ("A♥ 5♥", "North discards the 2♣", "Low: 2♥, held by North", "North wins the game"):
        assert said in out


def test_rules_explains_every_option():
    assert all(name in allfours("rules").stdout for name in ["seven-up", "california-jack"])
    out = " ".join(
        (allfours("rules", "trinidad").stdout + allfours("rules", "pitch").stdout).split()
    )
    assert all(option.explanation in out for option in OPTIONS.values())


def test_help_loads_nothing_heavy():
    done = allfours("--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    loaded = set(re.findall(r"\| +(\w+)", done.stderr))
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "fastapi", "sqlalchemy", "pydantic", "uvicorn"}
