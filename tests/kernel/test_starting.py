"""Starting up, in processes of their own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import allfours

START = """
import numba.core.event, allfours.kernel
from allfours import Game, Rules
from allfours.bots import create

with numba.core.event.install_recorder("numba:compile") as compiles:
    assert not allfours.kernel.ready()
    allfours.kernel.warm_up()
    assert allfours.kernel.ready()
    for preset, moves in (("all-fours", 1), ("pitch", 1), ("california-jack", 44)):
        game = Game(Rules.preset(preset), seed=1)
        for _ in range(moves):
            game.play(game.legal_actions[0])
        print(create("expert", 1).values(game.view(game.to_act)))
assert not compiles.buffer, "this process had to compile"
"""
FOLDER = "from allfours.kernel import cache; print(cache.folder())"


def run(code, **settings):
    done = subprocess.run(
        [sys.executable, "-B", "-c", code],
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def install(folder):
    source = Path(allfours.__file__).parent
    shutil.copytree(source, folder / "allfours", ignore=shutil.ignore_patterns("__pycache__"))
    return {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}


def test_a_read_only_install_compiles_once_in_a_child_and_starts_again(tmp_path):
    site, kept = tmp_path / "site", tmp_path / "cache"
    settings = install(site) | {"ALLFOURS_CACHE": str(kept)}
    installed = set(site.rglob("*"))
    for path in installed:
        path.chmod(0o555)
    first = run(START, **settings)
    written = {path: path.stat().st_mtime_ns for path in kept.rglob("*.nb?")}
    assert run(START, **settings) == first
    assert written
    assert written == {path: path.stat().st_mtime_ns for path in kept.rglob("*.nb?")}
    assert set(site.rglob("*")) == installed


def test_changing_any_source_changes_the_cache(tmp_path):
    settings = install(tmp_path) | {"ALLFOURS_CACHE": str(tmp_path / "cache")}
    before = run(FOLDER, **settings)
    assert run(FOLDER, **settings) == before
    with (tmp_path / "allfours/kernel/scoring.py").open("a") as source:
        source.write("\n")
    assert run(FOLDER, **settings) != before


def test_with_nowhere_to_write_it_compiles_without_a_cache(tmp_path):
    (tmp_path / "file").touch()
    code = """
from allfours import Game
from allfours.kernel import cache, transcript
print(cache.folder(), len(transcript.transcribe(Game(seed=1).state).trail))
"""
    assert run(code, ALLFOURS_CACHE=str(tmp_path / "file")) == "None 1"


def test_making_a_bot_loads_neither_numba_nor_numpy():
    code = """
import sys, allfours.bots, allfours.kernel
allfours.bots.create("expert")
print(allfours.kernel.ready(), {"numba", "numpy"} & set(sys.modules))
"""
    assert run(code) == "False set()"
