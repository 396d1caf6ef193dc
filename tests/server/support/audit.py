"""Holds a database to what the players of a storm sent, were told and were shown."""

import json
from collections import Counter, defaultdict

from sqlalchemy import select

from allfours import Game, Record
from allfours.bots import create
from allfours.core.fairness import commitment_to, verify
from allfours.present.table.update import seat_scene
from allfours.server.base.store.schema import games, players
from allfours.table import entries as log
from allfours.table.state import Table
from tests.server.support.storm import DONE, UNKNOWN, digest


async def audit(logs, all_notes):
    """Returns how much was checked."""
    checked, table_games = Counter(), {}
    for table_id, notes in all_notes.items():
        table, stored, shown = None, Counter(), dict(notes.shown)
        async for sequence, at, entry in logs.since(table_id, 0):
            if isinstance(entry, log.Opened):
                table = Table.opened(table_id, entry, at)
                continue
            if isinstance(entry, log.Moved):
                table_game, seat = table.live, table.live.game.to_act
                if table_game.players[seat]:
                    stored[_key(type="play", turn=table.turn, action=entry.action)] += 1
                else:
                    bot = create(table_game.level, table_game.bot_seed + seat)
                    assert entry.action == bot.choose(table_game.game.view(seat))
                    checked["bots' moves"] += 1
            elif isinstance(entry, log.Said):
                stored[_key(type="say", text=entry.text)] += 1
            elif isinstance(entry, log.Started):
                stored[_key(type="start", commitment=commitment_to(table.info.secret))] += 1
            elif isinstance(entry, log.Stopped):
                stop = "abandon" if entry.seat is None else "resign"
                stored[_key(type=stop, game=table.latest.number)] += 1
            table = table.after(entry, at)
            assert table.sequence == sequence, "the log has a gap"
            if table_game := table.latest:
                table_games[table_game.id] = table_game
                for seat in range(len(table_game.players)):
                    if (seen := shown.pop((sequence, seat), None)) is not None:
                        assert seen == digest(seat_scene(table_game, table_game.game.view(seat)))
        assert not shown, "a position was shown that the log does not have"
        _hold_to_answers(stored, notes.sent)
        checked.update({"people's commands": stored.total(), "scenes": len(notes.shown)})
    logs.database.run(lambda connection: _hold_to_records(connection, table_games))
    return checked + Counter(records=len(table_games))


def _hold_to_answers(stored, sent):
    told = defaultdict(Counter)
    for each in sent:
        told[_key(**each.command)][each.outcome] += 1
    for key in {*stored, *told}:
        assert stored[key] <= 1, f"applied twice: {key}"
        assert told[key][DONE] <= stored[key], f"acknowledged, but lost: {key}"
        assert stored[key] <= told[key][DONE] + told[key][UNKNOWN], f"refused, but stored: {key}"


def _hold_to_records(connection, table_games):
    records = dict(connection.execute(select(games.c.id, games.c.record)).all())
    assert records.keys() == table_games.keys()
    for game_id, text in records.items():
        record, game = Record.parse(text), table_games[game_id].game
        replayed = Game.from_record(record)
        assert (replayed.actions, replayed.scores) == (game.actions, game.scores)
        verify(record)
    results = connection.execute(select(players.c.game_id, players.c.seat, players.c.outcome))
    assert set(map(tuple, results)) == {
        (table_game.id, seat, table_game.outcome(seat))
        for table_game in table_games.values()
        for seat, person in enumerate(table_game.players)
        if person
    }


def _key(**command):
    return json.dumps(command, sort_keys=True)
