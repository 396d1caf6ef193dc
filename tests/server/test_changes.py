import json
import random

import pytest

from allfours.core.presets import PRESETS
from allfours.server import changes
from allfours.server.connection import Connection
from allfours.server.room import Room
from allfours.server.tables import entries as log
from allfours.server.tables.setup import Setup
from allfours.server.tables.table import Table


class Quiet:
    """A hub with no store and nothing to wait for."""

    process, living = "here", frozenset()

    def __init__(self):
        self.thinkers = self

    def preparing(self, _):
        return False


class Page:
    def __init__(self, visitor):
        self.latest, self.kinds = None, []
        self.connection = Connection(visitor, self.hear)

    def hear(self, text):
        message = json.loads(text)
        self.kinds.append(message["type"])
        self.latest = changes.merged(self.latest if message["type"] == "change" else None, message)


def whole(table, visitor):
    page = Page(visitor)
    page.connection.show(table, False, None)
    return page.latest


TABLES = [(game, ()) for game in PRESETS] + [
    ("all-fours", ("players=6", "sides=3", "undertrump=false")),
    ("trinidad", ("undertrump=false", "after_run=discard")),
    ("setback", ("players=3",)),
]


@pytest.mark.parametrize(("game", "settings"), TABLES)
def test_changes_add_up_to_what_a_new_connection_is_sent(game, settings, monkeypatch):
    monkeypatch.setattr(Room, "look_for_chores", lambda _: None)
    setup, rng = Setup(game=game, settings=settings), random.Random(game)
    people = [f"p{seat}" for seat in range(setup.rules.players)]
    room = Room(
        Quiet(), Table.opened("t", log.Opened(host="p0", solo=False, setup=setup, secret="s"), 0)
    )
    pages = {visitor: Page(visitor) for visitor in (*people, "onlooker")}
    for visitor, page in pages.items():
        room._connections[visitor] = {page.connection}
        page.connection.show(room.table, False, None)

    def enter(entry):
        room._advance(room.table.after(entry, 0))
        for visitor, page in pages.items():
            assert page.latest | {"type": "table"} == whole(room.table, visitor)

    for seat, visitor in enumerate(people):
        enter(log.Sat(visitor=visitor, seat=seat))
    enter(log.Named(visitor="p1", name="Ann"))
    enter(log.Started(game_id="g", bot_seed=0))
    for step in range(150):
        if not room.table.live:
            break
        if step == 20:  # Whoever loses a seat must be shown no more of its cards.
            enter(log.Freed(seat=1))
        contest = room.table.live
        asides = [
            log.Said(name="Ann", seat=1, text="hello"),
            log.UndoVoted(seat=0, agrees=True),
            log.StoodIn(seat=1, playing=rng.random() < 0.5),
            log.Arrived(visitor="p1", process="here"),
            *[log.Undone(actions=1)] * bool(contest.game.actions),
        ]
        move = log.Moved(action=rng.choice(contest.game.legal_actions))
        enter(rng.choice(asides) if rng.random() < 0.15 else move)
    enter(log.Stopped(seat=0))
    enter(log.Committed(secret="next"))
    share = pages["p0"].kinds.count("change") / len(pages["p0"].kinds)
    assert share > 0.4 or game == "california-jack"
