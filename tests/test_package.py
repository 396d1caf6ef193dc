"""The built wheel works away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.support import allfours

ROOT = Path(__file__).parents[1]


def test_the_wheel_holds_every_file_and_plays(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    source = ROOT / "src"
    files = [
        path for path in source.rglob("*") if path.is_file() and "__pycache__" not in path.parts
    ]
    assert [path for path in files if not (site / path.relative_to(source)).exists()] == []

    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert "Final score" in allfours("play", typed="1\n" * 500, **elsewhere).stdout


def test_importing_the_library_loads_nothing_heavy():
    program = "import sys, allfours.bots as b; b.create('casual'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "allfours.core.game" in loaded
    assert not {"numba", "numpy", "fastapi", "sqlalchemy", "rich"} & set(loaded)
