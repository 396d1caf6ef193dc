"""Each visitor's games. These rows are written in the same transaction as the entry behind them."""

import json
import time
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import (
    Connection,
    Select,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    tuple_,
    update,
)

from allfours.core.text.record import Record
from allfours.history.games import (
    LEFT,
    LIVE,
    OPENED,
    PAGE,
    FinishedGame,
    PlayerGame,
    StoredGame,
    commitment_in,
    final_scores,
    fingerprint,
    first_deal,
)
from allfours.history.statistics import COUNTED, Result
from allfours.server.base.store.dialects import dialect_insert
from allfours.server.base.store.schema import games, players, tables
from allfours.table.state import Table
from allfours.table.table_game import TableGame

# Building a statement costs more than running it.
_NEW_GAME, _NEW_PLAYER = insert(games), insert(players)
_USE_TABLE = update(tables).where(tables.c.id == bindparam("table"))
_END_GAME = update(games).where(games.c.id == bindparam("ended"))
_END_PLAYER = update(players).where(
    players.c.game_id == bindparam("ended"),
    players.c.visitor == bindparam("player"),
    players.c.outcome == LIVE,
)
_END_SEAT = update(players).where(
    players.c.game_id == bindparam("ended"), players.c.seat == bindparam("at_seat")
)
_HEADING = func.substr(games.c.record, 1, 2000).label("heading")
_Row = dict[str, object]


def follow(connection: Connection, steps: Iterable[tuple[Table, Table]]) -> None:
    """Note what has just begun, been left or ended, given each table before and after an entry."""
    begun: list[tuple[TableGame, Table]] = []
    left: list[_Row] = []
    ended: list[TableGame] = []
    for before, table in steps:
        if table_game := table.latest:
            is_new = before.latest is None or before.latest.id != table_game.id
            if is_new:
                begun.append((table_game, table))
            if not table_game.live and (is_new or before.live):
                ended.append(table_game)
            elif before.live and table_game.joined != before.live.joined:
                _note_late_arrival(connection, table_game, table)
            elif before.live and table.info.seats is not before.info.seats:
                gone = set(before.info.seats) - {None, *table.info.seats}
                left += [{"ended": table_game.id, "player": who, "outcome": LEFT} for who in gone]
    if begun:
        connection.execute(_NEW_GAME, [_new_game(*each) for each in begun])
        connection.execute(_NEW_PLAYER, [row for each in begun for row in _new_players(*each)])
        uses = [{"table": at.id, "last_game_id": game.id, "used_at": at.at} for game, at in begun]
        connection.execute(_USE_TABLE, uses)
    if left:
        connection.execute(_END_PLAYER, left)
    if ended:
        connection.execute(_END_GAME, list(map(_ending, ended)))
        connection.execute(_END_PLAYER, [row for each in ended for row in _results(each)])
    for table_game in ended:
        if table_game.leavers:
            keep_outcomes(connection, table_game)


def _note_late_arrival(connection: Connection, table_game: TableGame, table: Table) -> None:
    (seat, _), game = table_game.joined[-1], _new_game(table_game, table)
    rows = _new_players(table_game, table)
    connection.execute(_NEW_PLAYER, [row for row in rows if row["seat"] == seat])
    company = update(games).values(names=game["names"], level=game["level"])
    connection.execute(company.where(games.c.id == table_game.id))


def keep_outcomes(connection: Connection, table_game: TableGame) -> None:
    """Among strangers, even someone who gave up their seat has won or lost."""
    seats = [seat for seat, who in enumerate(table_game.players) if who]
    rows = [
        {"ended": table_game.id, "at_seat": at, "outcome": table_game.outcome(at)} for at in seats
    ]
    connection.execute(_END_SEAT, rows)


def _new_game(table_game: TableGame, table: Table) -> _Row:
    people = [
        name for name, visitor in zip(table_game.names, table_game.players, strict=True) if visitor
    ]
    return {
        "id": table_game.id,
        "table_id": table.id,
        "game": table_game.game.rules.game,
        "names": json.dumps(people if len(people) > 1 else []),
        "level": None if len(people) > 1 else table_game.level,
        "undone": False,
    }


def _new_players(table_game: TableGame, table: Table) -> list[_Row]:
    so_far = {"game_id": table_game.id, "at": table.at, "outcome": LIVE, "scores": "[]", "jacks": 0}
    seated = enumerate(table_game.players)
    return [{"seat": seat, "visitor": visitor, **so_far} for seat, visitor in seated if visitor]


def _ending(table_game: TableGame) -> _Row:
    record = str(table_game.record())
    kept = {"record": record, "fingerprint": fingerprint(record)}
    return {"ended": table_game.id, "undone": table_game.undos > 0, **kept}


def _results(table_game: TableGame) -> list[_Row]:
    return [
        {
            "ended": table_game.id,
            "player": visitor,
            "outcome": table_game.outcome(seat),
            "scores": json.dumps(table_game.scores_from(seat)),
            "jacks": table_game.jacks_hanged()[seat],
        }
        for seat, visitor in enumerate(table_game.players)
        if visitor
    ]


def keep_opened(connection: Connection, visitors: list[str], record: Record) -> str:
    """Store a record for the first of these visitors, unless one has it. Returns its id."""
    game = FinishedGame.opened(record, time.time())
    same = _once(visitors, games.c.id).where(games.c.fingerprint == game.fingerprint)
    if known := connection.scalar(same.limit(1)):
        return str(known)
    keep_finished(connection, visitors[0], [game])
    return game.id_for(visitors[0])


def keep_finished(connection: Connection, visitor: str, brought: Sequence[FinishedGame]) -> None:
    """Store games that were not played here, as this visitor's alone."""
    rows = [
        game._asdict()
        | {"id": (game_id := game.id_for(visitor)), "game_id": game_id, "visitor": visitor}
        | {"names": json.dumps(game.names), "scores": json.dumps(game.scores)}
        | {"fingerprint": game.fingerprint}
        for game in brought
    ]
    for table in (games, players) if rows else ():
        own = [{name: value for name, value in row.items() if name in table.c} for row in rows]
        connection.execute(dialect_insert(connection, table).on_conflict_do_nothing(), own)


def delete_opened(connection: Connection, visitors: Collection[str], game_id: str) -> None:
    """A game that was played is never deleted, since it is its other players' too."""
    opened = _of(visitors, games.c.id, games.c.fingerprint).where(players.c.outcome == OPENED)
    if named := connection.execute(opened.where(games.c.id == game_id)).first():
        copies = connection.scalars(opened.where(games.c.fingerprint == named.fingerprint)).all()
        connection.execute(delete(players).where(players.c.game_id.in_(copies)))
        connection.execute(delete(games).where(games.c.id.in_(copies)))


def finished_game(
    connection: Connection, visitors: Collection[str], game_id: str
) -> StoredGame | None:
    query = _of(visitors, games.c.id, games.c.record, players.c.seat, games.c.table_id)
    query = query.add_columns(players.c.outcome)
    query = query.where(games.c.id == game_id, games.c.record.is_not(None))
    row = connection.execute(query).first()
    return StoredGame._make(row) if row else None


def all_finished(connection: Connection, visitors: Collection[str]) -> list[FinishedGame]:
    """Oldest first."""
    columns = [games.c.get(name, players.c.get(name)) for name in FinishedGame._fields]
    query = _once(visitors, *columns).where(games.c.record.is_not(None)).order_by(players.c.at)
    return [FinishedGame._make(row)._replace(**_lists(row)) for row in connection.execute(query)]


def outcomes(connection: Connection, visitors: Collection[str]) -> dict[str, str]:
    """Of their finished games, by fingerprint."""
    query = _once(visitors, games.c.fingerprint, players.c.outcome)
    return {row.fingerprint: row.outcome for row in connection.execute(query) if row.fingerprint}


def finished_commitments(connection: Connection, visitors: Collection[str]) -> set[str]:
    """Of the games that were played here. A record that was brought along could claim any."""
    query = _of(visitors, games.c.record).where(games.c.table_id.is_not(None))
    records = connection.scalars(query.where(games.c.record.is_not(None)))
    return set(filter(None, map(commitment_in, records)))


def live_tables(connection: Connection, visitors: Collection[str]) -> set[str]:
    return set(connection.scalars(_of(visitors, games.c.table_id).where(players.c.outcome == LIVE)))


def live_with_others(connection: Connection, visitors: Collection[str]) -> set[str]:
    """The tables of their live games that another person began too."""
    theirs = players.alias()
    query = _of(visitors, games.c.table_id).where(players.c.outcome == LIVE)
    query = query.join(theirs, (theirs.c.game_id == games.c.id) & (theirs.c.seat != players.c.seat))
    return set(connection.scalars(query))


def recent(
    connection: Connection, visitors: Collection[str], page: int = 0, *, live_only: bool = False
) -> list[PlayerGame]:
    """Newest first, with one more than a page if there is another."""
    finished = games.c.record.is_not(None).label("finished")
    query = _once(
        visitors,
        *games.c["id", "table_id", "game", "names", "level", "undone"],
        finished,
        exists().where(tables.c.id == games.c.table_id, tables.c.solo).label("solo"),
        *players.c["seat", "at", "outcome", "scores"],
        _HEADING,
    )
    if live_only:
        # Games in which other people may be waiting come first.
        query = query.where(players.c.outcome == LIVE).order_by(games.c.level.is_not(None))
    query = query.order_by(players.c.at.desc()).offset(page * PAGE).limit(PAGE + 1)
    return list(map(_listed, connection.execute(query)))


def _listed(row: Any) -> PlayerGame:
    game = PlayerGame(*row[:-1])._replace(**_lists(row))
    scores = final_scores(game.scores, row.heading)
    return game._replace(scores=scores, first_deal=first_deal(game.seat, row.heading))


def results(connection: Connection, visitors: Collection[str]) -> list[Result]:
    """Oldest first."""
    columns = [players.c.get(name, games.c.get(name)) for name in Result._fields]
    query = _once(visitors, *columns).where(players.c.outcome.in_(COUNTED)).order_by(players.c.at)
    return [
        Result._make(row)._replace(figures=json.loads(row.figures or "null"))
        for row in connection.execute(query)
    ]


def keep_figures(
    connection: Connection, visitors: Collection[str], counted: Sequence[Result]
) -> None:
    theirs = update(players).where(players.c.visitor.in_(visitors))
    for result in counted:
        row = theirs.where(players.c.game_id == result.id, players.c.seat == result.seat)
        connection.execute(row.values(figures=json.dumps(result.figures)))


def judged(
    connection: Connection, visitors: Collection[str], game_ids: Collection[str]
) -> dict[str, Any]:
    query = _of(visitors, players.c.game_id, players.c.judged)
    query = query.where(players.c.game_id.in_(game_ids), players.c.judged.is_not(None))
    return {row.game_id: json.loads(row.judged) for row in connection.execute(query)}


def keep_judged(
    connection: Connection, visitors: Collection[str], game_id: str, found: object
) -> None:
    theirs = update(players).where(players.c.visitor.in_(visitors), players.c.game_id == game_id)
    connection.execute(theirs.values(judged=json.dumps(found)))


def _lists(row: Any) -> dict[str, Any]:
    return {"names": tuple(json.loads(row.names)), "scores": tuple(json.loads(row.scores))}


def _of(visitors: Collection[str], *columns: Any) -> Select[Any]:
    query = select(*columns).join_from(games, players, players.c.game_id == games.c.id)
    return query.where(players.c.visitor.in_(visitors))


def _once(visitors: Collection[str], *columns: Any) -> Select[Any]:
    """A game that was brought along gives way to the same one played here, or to a better copy.

    Nothing is deleted for this, so devices that are parted each have theirs again.
    """
    other, theirs = games.alias(), players.alias()
    rank = tuple_(players.c.outcome == OPENED, games.c.id)
    outranks = tuple_(theirs.c.outcome == OPENED, other.c.id) < rank
    # Only the game's id is offered to the planner, which might otherwise go through all of the
    # player's games for each one.
    is_better = theirs.c.visitor.in_(visitors) & (other.c.table_id.is_not(None) | outranks)
    held = select(func.count().filter(is_better)).where(theirs.c.game_id == other.c.id)
    better = select(other.c.id).where(
        other.c.fingerprint == games.c.fingerprint,
        other.c.id != games.c.id,
        held.correlate_except(theirs).scalar_subquery() > 0,
    )
    return _of(visitors, *columns).where(games.c.table_id.is_not(None) | ~better.exists())
