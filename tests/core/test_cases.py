"""Whole games refereed elsewhere, covering every preset and option and the rare endings."""

import json

import pytest

from allfours import Game, Record, Rules
from tests.support import DATA

CASES = [
    line
    for name in ("games", "pitch")
    for line in (DATA / f"{name}.jsonl").read_text().splitlines()
]


@pytest.mark.parametrize("line", range(len(CASES)))
def test_game(line):
    case = json.loads(CASES[line])
    rules = Rules.preset(case["game"], **case["options"])
    decks = [pack.split() for pack in case["decks"]]
    game = Game(rules, dealer=case["dealer"], scores=case["scores"], decks=decks)
    for seat, legal, action, scores in case["steps"]:
        assert game.to_act == seat
        assert ",".join(sorted(map(str, game.legal_actions))) == legal
        game.play(action)
        assert list(game.scores) == scores
    assert game.winner == case["winner"]
    assert Game.from_record(Record.parse(str(game.record))).view(0) == game.view(0)
