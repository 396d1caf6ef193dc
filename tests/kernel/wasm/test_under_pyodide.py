"""The bundle, run by Pyodide under Node, beside the native kernel."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import allfours
from allfours import PRESETS, Rules
from allfours.kernel.wasm import bundle
from tests.kernel.wasm import trials

HERE = Path(__file__).parent

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and (HERE.parents[2] / "node_modules" / "pyodide").exists()),
    reason="needs Node and `npm install`",
)


@pytest.fixture(scope="module")
def under_pyodide(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    others = shutil.ignore_patterns("__pycache__", "kernel", "present", "server")
    shutil.copytree(Path(allfours.__file__).parent, folder / "allfours", ignore=others)
    shutil.copy(trials.__file__, folder)
    bundle.build(folder)

    def evaluate(expression):
        code = f"import json\nfrom trials import *\nprint(json.dumps({expression}))"
        command = ["node", HERE / "pyodide.mjs", folder, code]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return evaluate


def moves(found):
    return {rules: each["moves"] for rules, each in found.items()}


def test_it_chooses_and_coaches_as_the_native_kernel_does(under_pyodide):
    presets, worked_out, house, coaching, refusals = under_pyodide(
        "[choices(6), tables_worked_out(), choices(3, HOUSE_RULES), coaching(), refusals()]"
    )
    assert moves(presets) == moves(trials.choices(6))
    assert worked_out == 0
    assert moves(house) == moves(trials.choices(3, trials.HOUSE_RULES))
    assert coaching == json.loads(json.dumps(trials.coaching()))
    assert "perfect play" in coaching["hindsight"]
    assert len(refusals) == 3
    assert all("winning_chances takes a contiguous array" in refusal for refusal in refusals)


def test_a_second_build_compiles_and_downloads_nothing(under_pyodide, tmp_path, monkeypatch):
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("it started a process"))
    bundle.build(tmp_path)
    assert (tmp_path / "allfours/kernel/kernel.wasm").read_bytes().startswith(b"\0asm")


@pytest.mark.slow
def test_a_thousand_choices_are_the_native_ones(under_pyodide):
    """With `-s`, this prints the times of its choices."""
    count = -(-1000 // len(PRESETS))
    theirs, ours = under_pyodide(f"choices({count})"), trials.choices(count)
    for name in PRESETS:
        wasm, native = (found[repr(Rules.preset(name))]["seconds"] for found in (theirs, ours))
        mean, ratio = sum(wasm[1:]) / (count - 1), sum(wasm[1:]) / sum(native[1:])
        print(f"{name}: first {wasm[0]:.3f} s, then {mean:.3f} s, which is {ratio:.1f} × native")
    assert moves(theirs) == moves(ours)


@pytest.mark.slow
def test_memory_does_not_grow_over_twenty_games_and_their_reviews(under_pyodide):
    sizes, a_megabyte = under_pyodide("[memory_over(20), memory_taken_by(10**6)]")
    assert a_megabyte == pytest.approx(1e6, rel=0.05)
    in_use, whole = zip(*sizes, strict=True)
    print("MB in use:", *(round(size / 1e6, 1) for size in in_use), "of", round(whole[-1] / 1e6))
    assert in_use[-1] < in_use[0] + 0.1e6
    assert whole[-1] < 100e6
