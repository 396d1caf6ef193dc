"""Installing needs no compiler, on any common machine."""

import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PLATFORMS = [
    *("x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"),
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
]
# numba has no wheel for an Intel Mac past Python 3.13.
CASES = [(each, python) for each in PLATFORMS for python in ("3.11", "3.13", "3.14")]
CASES.remove(("x86_64-apple-darwin", "3.14"))


@pytest.mark.slow
@pytest.mark.parametrize(("platform", "python"), CASES)
def test_what_an_installer_would_choose_all_has_wheels(platform, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", PROJECT, "--extra", "site"]
    command += ["--quiet", "--no-header", "--python-platform", platform, "--python-version", python]
    chosen = subprocess.check_output(command, text=True)
    assert "numba==" in chosen
    assert subprocess.check_output([*command, "--only-binary", ":all:"], text=True) == chosen
