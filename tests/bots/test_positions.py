"""Model-labelled positions with a clear answer."""

import json

import pytest

from allfours import View
from allfours.bots import create
from tests.support import DATA


@pytest.mark.parametrize(("file", "allowed"), [("positions.jsonl", 1), ("more-positions.jsonl", 0)])
def test_casual_plays_them_right(file, allowed):
    wrong = [
        case["why"]
        for case in map(json.loads, (DATA / file).read_text("utf-8").splitlines())
        if create("casual").choose(View.parse(case["position"])) not in case["acceptable"]
    ]
    assert len(wrong) <= allowed, wrong
