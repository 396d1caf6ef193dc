"""Games among strangers, written straight to a database."""

import time

from allfours.bots import create
from allfours.server.store.logs import Logs
from allfours.table import entries as log
from allfours.table.ids import new_id, new_secret
from allfours.table.setup import Setup
from allfours.table.state import Table
from tests.event_loop import run_async


class Played:
    """One table. The people are given as visitors, whose names are the same unless said."""

    def __init__(self, store, *people, game="all-fours", rated=True, names=None):
        self.store = store
        setup = Setup(game, (f"players={len(people)}",)).settled()
        opened = log.Opened(people[0], False, setup, new_secret())
        self.table = Table.opened(new_id(), opened, time.time())
        run_async(Logs(store).append(None, opened, self.table))
        paired = log.Paired(people, names or people, rated)
        self.add(paired, log.Started(new_id(), 1))
        self.id = self.table.contest.id

    def add(self, *entries):
        async def write():
            logs = Logs(self.store)
            for entry in entries:
                after = self.table.after(entry, time.time())
                assert await logs.append(self.table, entry, after)
                self.table = after

        run_async(write())
        return self

    def lost_by(self, seat):
        return self.add(log.Stopped(seat))

    def play_out(self):
        game, bot, moves = self.table.contest.game.copy(), create("casual", 1), []
        while game.to_act is not None:
            moves.append(log.Moved(str(bot.choose(game.view(game.to_act)))))
            game.play(moves[-1].action)
        return self.add(*moves)
