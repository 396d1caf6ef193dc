import json
import re
import signal
import subprocess
import sys

import pytest

from allfours.kernel import SHIPPED
from allfours.kernel.deep import CALLS, CARDS
from allfours.kernel.learnt import Learnt
from allfours.learn.attack import Attack
from tests.support import allfours


def test_train_is_stopped_taken_up_and_its_weights_play_without_pytorch(tmp_path):
    command = ["train", "--steps", "120", "--out", "mine.safetensors", "--threads", "1"]
    with subprocess.Popen(
        [sys.executable, "-m", "allfours", *command],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as first:
        assert any(line.startswith("step 100: loss") for line in first.stderr)
        first.send_signal(signal.SIGINT)
        assert "The same command goes on" in first.stderr.read()
    assert first.returncode == 130

    second = allfours(*command, cwd=tmp_path)
    assert int(re.search(r"From step (\d+) of 120", second.stderr)[1]) >= 100
    assert [path.name for path in tmp_path.iterdir()] == ["mine.safetensors"]
    assert (
        Learnt.read(tmp_path / "mine.safetensors").command == "allfours train --steps 120 --seed 0"
    )
    assert "exists: delete it" in allfours(*command, cwd=tmp_path).stderr

    without_pytorch = (
        "import sys; sys.modules['torch'] = None; from allfours.cli import main; main()"
    )
    match = ["arena", "mine.safetensors", "random", "-n", "20", "-j", "1", "--seed", "1", "--json"]
    played = subprocess.check_output([sys.executable, "-c", without_pytorch, *match], cwd=tmp_path)
    assert json.loads(played)["win_rate"]["value"] > 0.55


def test_an_attack_beats_a_weak_bot_and_repeats_from_what_it_kept(tmp_path):
    command = ["train", "attack", "random", "--watch", 10, "--steps", 3, "--pairs", 10, "--json"]
    first = allfours(*command, cwd=tmp_path)
    figures = json.loads(first.stdout)
    assert figures["attacker"]["games"] == 20
    assert figures["attacker"]["adjusted"]["value"] > 0.55
    again = allfours(*command, cwd=tmp_path)
    assert again.stdout == first.stdout
    assert "Training" not in again.stderr

    more = ["--from", SHIPPED, "--cards-only", "--out", "cards.safetensors"]
    allfours(*command, *more, cwd=tmp_path)
    start, made = Learnt.read(SHIPPED), Learnt.read(tmp_path / "cards.safetensors")
    assert made.command.startswith(f"{start.command}\nallfours train attack random ")
    assert (made.networks["move"][CALLS] == start.networks["move"][CALLS]).all()
    assert (made.networks["gate"][CARDS] != start.networks["gate"][CARDS]).any()
    assert not made.exploits_calls
    assert Learnt.read(tmp_path / "attacker.safetensors").exploits_calls == 1

    allfours(*command, "--hedge", "--out", "hedged.safetensors", cwd=tmp_path)
    hedged = Learnt.read(tmp_path / "hedged.safetensors")
    assert (hedged.exploits_calls, "--hedge" in hedged.command) == (0.5, True)
    assert (hedged.networks["gate"][CALLS] != start.networks["gate"][CALLS]).any()
    assert hedged.balanced.networks[CALLS] == start.balanced.networks[CALLS]
    assert hedged.balanced.networks[CARDS] == hedged.networks[CARDS]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--out", "weights.pt"], "must end in .safetensors"),
        (["--out", "nowhere/mine.safetensors"], "cannot write in the folder nowhere"),
        (["--from", "absent.safetensors"], "cannot read absent.safetensors"),
        (["attack", "grandmaster"], "unknown bot"),
        (["--seed", "9", "attack", "casual"], "put --seed after 'attack'"),
        (["--steps", "60000", "prove"], "put --steps after 'prove'"),
        (["--seed", str(2**64)], "--seed"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause, tmp_path):
    result = allfours("train", *arguments, cwd=tmp_path)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert not list(tmp_path.iterdir())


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


def test_a_changed_bot_is_not_taken_for_its_old_self(tmp_path, monkeypatch):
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
    result = allfours("train", "attack", f"faulty:{bot}", cwd=tmp_path)
    assert result.returncode == 2
    assert all(part in result.stderr for part in (f"faulty:{bot}", cause, "in this position"))
