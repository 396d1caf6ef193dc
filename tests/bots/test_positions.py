"""Model-labelled positions with a clear answer."""

import json

from allfours import View
from allfours.bots import create
from tests.support import DATA


def test_casual_plays_all_but_two_right():
    lines = (DATA / "positions.jsonl").read_text("utf-8").splitlines()
    wrong = [
        case["why"]
        for case in map(json.loads, lines)
        if create("casual").choose(View.parse(case["position"])) not in case["acceptable"]
    ]
    assert len(wrong) <= 2, wrong
