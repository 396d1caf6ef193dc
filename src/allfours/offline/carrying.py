"""A game in play on its way to another device, and on its arrival."""

from allfours.core.text.record import Record
from allfours.offline.games import PLAYER, record_key
from allfours.offline.logs import appending
from allfours.offline.storage import Changes
from allfours.present.archive import GameInPlay
from allfours.present.history import FinishedGame
from allfours.table import entries as log
from allfours.table.contest import AIDS, UNKNOWN_AIDS, Contest
from allfours.table.decisions import MAX_ENTRIES
from allfours.table.entries import Entry
from allfours.table.setup import Setup
from allfours.table.state import Table


def packed(contest: Contest, setup: Setup) -> GameInPlay:
    return GameInPlay(
        id=contest.id,
        at=contest.started_at,
        setup=setup,
        secret=contest.proof.secret,
        contributions=contest.proof.contributions,
        bot_seed=contest.bot_seed,
        actions=contest.game.actions,
        undos=contest.undos,
        aids=sorted(contest.aids),
    )


def at_new_table(game: GameInPlay) -> Changes:
    """The table is named for the game, so that two tabs that load it at once make only one."""
    opened = log.Opened(PLAYER, True, game.setup, game.secret)
    table = Table.opened(game.id, opened, game.at)
    changes = appending(None, opened, table)
    contributions = [log.Contributed(PLAYER, each) for each in game.contributions]
    begun = log.Started(game.id, game.bot_seed, notes_aids=True)
    later = [*_aids(game), *_later(game, 0, 0)]
    changes.update(_adding(table, [*contributions, begun, *later], game.at))
    return changes


def carried_further(table: Table, game: GameInPlay, now: float, *ending: Entry) -> Changes:
    """The moves that were made elsewhere since it left this table, if none was made here."""
    here = table.live
    if here is None or (here.id, here.proof.secret) != (game.id, game.secret):
        return Changes()
    played = list(here.game.actions)
    if game.undos < here.undos or list(game.actions[: len(played)]) != played:
        return Changes()
    later = [*_later(game, len(played), here.undos), *ending]
    return _adding(table, [*_aids(game), *later], now) if later else Changes()


def finished_elsewhere(table: Table, game: FinishedGame, now: float) -> Changes:
    """The rest of this table's game, if that is how the other device finished it."""
    if (here := table.live) is None or here.proof.secret not in game.record:
        return Changes()
    record = Record.parse(game.record)
    tags, actions = dict(record.tags), [each for deal in record.deals for each in deal.actions]
    stop = [log.Stopped(None if game.outcome == "abandoned" else 0)] if "ended" in tags else []
    aids = [aid for aid in AIDS if aid in tags.get("aids", UNKNOWN_AIDS).split()]
    try:
        undos = min(int(tags.get("undos", 0)), MAX_ENTRIES)
        whole = packed(here, table.company.setup)._replace(actions=actions, undos=undos)
        changes = carried_further(table, whole._replace(aids=aids), now, *stop)
    except ValueError:
        return Changes()
    return changes if record_key(game) in changes.put else Changes()


def _aids(game: GameInPlay) -> list[Entry]:
    return [log.Aided(aid) for aid in AIDS if aid in game.aids]


def _later(game: GameInPlay, actions: int, undos: int) -> list[Entry]:
    """What was taken back has not travelled, so those undos are only counted."""
    moves = [log.Moved(action) for action in game.actions[actions:]]
    return [*[log.Undone(actions=0)] * (game.undos - undos), *moves]


def _adding(table: Table, entries: list[Entry], at: float) -> Changes:
    changes = Changes()
    for entry in entries:
        changes.update(appending(table, entry, table := table.after(entry, at)))
    return changes
