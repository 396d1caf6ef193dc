"""The commands behind the published figures run, on the least work that they accept."""

import json

from typer.testing import CliRunner

from allfours import Rules
from allfours.bots.search_study import ingredients
from allfours.cli import app


def test_the_benchmark_reports_the_kernel():
    figures = json.loads(CliRunner().invoke(app, "bench --seconds 0.01 -g pidro --json").stdout)
    for name in ("rollouts_4p_per_s", "two_threads_ratio", "solve_4x6_ms", "expert_2p_ms"):
        assert figures[name] > 0
    assert list(figures["games"]) == ["pidro"]
    assert min(figures["games"]["pidro"].values()) > 0


def test_each_ingredient_gets_a_line():
    lines = list(ingredients(Rules.preset(target=1), games=1))
    assert "no inference" in [line.split(":")[0] for line in lines]
