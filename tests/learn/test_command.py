import json
import re
import signal
import subprocess
import sys

import pytest

from allfours.kernel.policy.weights import SHIPPED, WeightsFile
from allfours.kernel.rules.position import CALLS, CARDS
from allfours.learn.attack import Attack
from tests.support import invoke

TWO = "turn-up-two"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


@pytest.fixture
def quick_searches(monkeypatch):
    for module in ("bots.search", "arena.entrants"):
        monkeypatch.setattr(f"allfours.{module}.EXPERT_NODES", 600)


def test_train_is_stopped_taken_up_and_its_weights_play(tmp_path, quick_searches):
    command = ["train", "--steps", "120", "--out", "mine.npz", "--threads", "1"]
    command += ["--deals", "64"]
    with subprocess.Popen(
        [sys.executable, "-m", "allfours", *command],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as first:
        assert any(line.startswith("step 100: wins") for line in first.stderr)
        first.send_signal(signal.SIGINT)
        assert "The same command goes on" in first.stderr.read()
    assert first.returncode == 130

    assert int(re.search(r"From step (\d+) of 120", invoke(*command).stderr)[1]) >= 100
    assert [path.name for path in tmp_path.iterdir()] == ["mine.npz"]
    made, shipped = WeightsFile.read(tmp_path / "mine.npz"), WeightsFile.read(SHIPPED)
    assert made.command == "allfours train --family turn-up-two --steps 120 --seed 0 --deals 64"
    assert [name for name in made.arrays if (made.arrays[name] != shipped.arrays[name]).any()] == [
        TWO
    ]
    assert "exists: delete it" in invoke(*command).stderr

    played = invoke("arena", "mine.npz", "random", "-n", 20, "-j", 1, "--seed", 1, "--json")
    assert json.loads(played.stdout)["win_rate"]["value"] > 0.55


@pytest.mark.slow
def test_an_attack_beats_a_weak_bot_and_repeats_from_what_it_kept(tmp_path, quick_searches):
    command = ["train", "attack", "random", "--watch", 10, "--steps", 30, "--pairs", 10, "--json"]
    first = invoke(*command)
    figures = json.loads(first.stdout)
    assert figures["attacker"]["games"] == 20
    assert figures["attacker"]["adjusted"]["value"] > 0.55
    again = invoke(*command)
    assert again.stdout == first.stdout
    assert "From step" in first.stderr
    assert "From step" not in again.stderr

    invoke(*command, "--from", "attacker.npz", "--cards-only", "--hedge", "--out", "cards.npz")
    start, made = (WeightsFile.read(tmp_path / name) for name in ("attacker.npz", "cards.npz"))
    assert made.command.startswith(f"{start.command}\nallfours train attack random ")
    assert "--cards-only --hedge" in made.command
    assert (made.arrays[TWO][CALLS] == start.arrays[TWO][CALLS]).all()
    assert (made.arrays[TWO][CARDS] != start.arrays[TWO][CARDS]).any()
    assert (made.arrays[TWO][2:] != made.arrays[TWO][:2]).any()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "weights.pt"], "must end in .npz"),
        (["--out", "nowhere/mine.npz"], "cannot write in the folder nowhere"),
        (["--from", "absent.npz"], "cannot read absent.npz"),
        (["--family", "bridge"], "choose from turn-up-two"),
        (["attack", "grandmaster"], "unknown bot"),
        (["--seed", "9", "attack", "casual"], "put --seed after 'attack'"),
        (["--steps", "60000", "prove"], "put --steps after 'prove'"),
        (["--seed", str(2**64)], "--seed"),
        (["attack", "all-seeing"], "cannot be attacked"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause, tmp_path):
    result = invoke("train", *arguments)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


def test_a_graphics_card_needs_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba_cuda", None)
    result = invoke("train", "--gpu")
    assert (result.returncode, "allfours[gpu]" in result.stderr) == (2, True)


BOT = """
import itertools
from allfours.bots import create
LEVEL, made = "casual", itertools.count()
def make(seed): return create(LEVEL, seed)
def fickle(seed): return create("random", next(made))
class Passes:
    def __init__(self, seed): self.choose = lambda view: "pass"
class Crashes:
    def __init__(self, seed): self.choose = lambda view: {}["oops"]
"""


@pytest.mark.slow
def test_a_changed_bot_is_not_taken_for_its_old_self(tmp_path, monkeypatch, quick_searches):
    def fingerprint(bot="edited:make"):
        return Attack(bot, 0, tmp_path, 1, None).fingerprint

    (source := tmp_path / "edited.py").write_text(BOT)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("allfours.learn.attack._SAMPLED", 1)
    first = fingerprint()
    assert fingerprint() == first
    assert fingerprint("edited:fickle") == fingerprint("edited:fickle")
    monkeypatch.setattr("edited.LEVEL", "beginner")
    assert (retrained := fingerprint()) != first
    source.write_text(f"{BOT}# An edit that two games do not show.")
    assert fingerprint() != retrained


@pytest.mark.parametrize(
    ("bot", "cause"), [("Passes", "chose an illegal action"), ("Crashes", "KeyError: 'oops'")]
)
def test_a_faulty_bot_is_named_with_its_position(bot, cause, tmp_path):
    (tmp_path / "faulty.py").write_text(BOT)
    result = invoke("train", "attack", f"faulty:{bot}")
    assert result.returncode == 2
    assert all(part in result.stderr for part in (f"faulty:{bot}", cause, "in this position"))
