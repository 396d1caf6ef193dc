"""A game in play on its way to another device, and on its arrival."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from allfours.core.fairness import commitment_to
from allfours.core.text.record import Record
from allfours.history.games import LIVE, OPENED, FinishedGame, commitment_in, fingerprint
from allfours.history.saved_file import GameInPlay
from allfours.log.json import Json
from allfours.offline.games import PLAYER
from allfours.offline.logs import appending
from allfours.offline.storage import Changes
from allfours.table import entries as log
from allfours.table.decisions import MAX_ENTRIES
from allfours.table.entries import Entry
from allfours.table.setup import Setup
from allfours.table.state import Table
from allfours.table.table_game import AIDS, UNKNOWN_AIDS, TableGame


def packed(table_game: TableGame, setup: Setup) -> GameInPlay:
    return GameInPlay(
        id=table_game.id,
        at=table_game.started_at,
        setup=setup,
        secret=table_game.proof.secret,
        contributions=table_game.proof.contributions,
        bot_seed=table_game.bot_seed,
        actions=table_game.game.actions,
        undos=table_game.undos,
        aids=sorted(table_game.aids),
        by_bots=table_game.by_bots,
    )


class LocalGames:
    """The games on this device, as a file's are set beside them. No move of either is lost."""

    def __init__(self, tables: list[Table], rows: Sequence[Json]) -> None:
        self._tables, self._ids = tables, {row["id"] for row in rows}
        self._records = [row["record"] for row in rows if row["outcome"] not in (LIVE, OPENED)]

    def receiving(self, game: GameInPlay, now: float) -> Changes:
        """Nothing, if it has gone as far here. One that went another way is kept beside ours."""
        live = self._dealt_from(commitment_to(game.secret))
        played: list[Sequence[str]] = [table_game.game.actions for _, table_game in live]
        played += (_actions_in(Record.parse(text)) for text in self._records if game.secret in text)
        if any(_continues(actions, game.actions) for actions in played):
            return Changes()
        for table, table_game in live:
            if _continues(game.actions, table_game.game.actions):
                self._tables.remove(table)
                return _carried_further(table, table_game, game, now)
        while game.id in self._ids:
            game = game._replace(id=sha256(game.id.encode()).hexdigest()[:20])
        self._ids.add(game.id)
        return _at_new_table(game)

    def finishing(self, game: FinishedGame, now: float) -> Changes:
        """The rest of a game that is in play here, if that is how another device finished it."""
        if game.outcome == OPENED:
            return Changes()
        for table, table_game in self._dealt_from(commitment_in(game.record)):
            record = Record.parse(game.record)
            if _continues(_actions_in(record), table_game.game.actions):
                with suppress(ValueError):
                    changes = _finished_as(table, table_game, record, game.outcome, now)
                    row = json.loads(changes.put.get(f"game/{table_game.id}") or "{}")
                    if fingerprint(row.get("record", "")) == game.fingerprint:
                        self._tables.remove(table)
                        return changes
        return Changes()

    def _dealt_from(self, commitment: str | None) -> list[tuple[Table, TableGame]]:
        live = ((table, table.live) for table in self._tables if table.live)
        return [each for each in live if commitment_to(each[1].proof.secret) == commitment]


def _continues(later: Sequence[str], earlier: Sequence[str]) -> bool:
    return list(later[: len(earlier)]) == list(earlier)


def _actions_in(record: Record) -> list[str]:
    return [action for deal in record.deals for action in deal.actions]


def _at_new_table(game: GameInPlay) -> Changes:
    """The table is named for the game, so that two tabs that load it at once make only one."""
    opened = log.Opened(PLAYER, True, game.setup, game.secret)
    table = Table.opened(game.id, opened, game.at)
    changes = appending(None, opened, table)
    contributions = [log.Contributed(PLAYER, each) for each in game.contributions]
    begun = log.Started(game.id, game.bot_seed, notes_aids=True)
    later = [*_aids(game), *_later(game, 0, 0)]
    changes.update(_adding(table, [*contributions, begun, *later], game.at))
    return changes


def _carried_further(
    table: Table, here: TableGame, game: GameInPlay, now: float, *ending: Entry
) -> Changes:
    later = _later(game, len(here.game.actions), here.undos)
    return _adding(table, [*_aids(game), *later, *ending], now)


def _finished_as(
    table: Table, here: TableGame, record: Record, outcome: str, now: float
) -> Changes:
    tags = dict(record.tags)
    stop = [log.Stopped(None if outcome == "abandoned" else 0)] if "ended" in tags else []
    by_bots = record.bot_played
    whole = packed(here, table.info.setup)._replace(
        actions=_actions_in(record),
        undos=min(int(tags.get("undos", 0)), MAX_ENTRIES),
        aids=[aid for aid in AIDS if aid in tags.get("aids", UNKNOWN_AIDS).split()],
        by_bots=[at for at, place in enumerate(record.places) if place in by_bots],
    )
    return _carried_further(table, here, whole, now, *stop)


def _aids(game: GameInPlay) -> list[Entry]:
    return [log.Aided(aid) for aid in AIDS if aid in game.aids]


def _later(game: GameInPlay, actions: int, undos: int) -> list[Entry]:
    """What was taken back has not travelled, so those undos are only counted."""
    entries: list[Entry] = [log.Undone(actions=0)] * (game.undos - undos)
    by_bots = set(game.by_bots)
    for at, action in enumerate(game.actions[actions:], start=actions):
        entries += [log.PlayingOut(), log.Moved(action)] if at in by_bots else [log.Moved(action)]
    return entries


def _adding(table: Table, entries: list[Entry], at: float) -> Changes:
    changes = Changes()
    for entry in entries:
        changes.update(appending(table, entry, table := table.after(entry, at)))
    return changes
