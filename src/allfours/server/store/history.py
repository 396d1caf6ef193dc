"""Each visitor's games. These rows are written in the same transaction as the entry behind them."""

import time
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, case, func, insert, select, update

from allfours.core.game import Game
from allfours.core.options import listing
from allfours.core.record import Record
from allfours.server.store.schema import games, players
from allfours.server.tables.contest import Contest
from allfours.server.tables.decisions import new_id
from allfours.server.tables.table import Table

PAGE = 30
LIVE, OPENED = "live", "opened"
# Building a statement costs more than running it.
_NEW_GAME, _NEW_PLAYER = insert(games), insert(players)
_END_GAME = update(games).where(games.c.id == bindparam("game"))
_END_PLAYER = update(players).where(
    players.c.game_id == bindparam("game"), players.c.visitor == bindparam("player")
)
_Row = dict[str, object]


class StoredGame(NamedTuple):
    id: str
    text: str
    seat: int


def follow(connection: Connection, steps: Iterable[tuple[Contest | None, Table]]) -> None:
    """Note the games that have just begun or ended, given each table and its contest before."""
    begun, ended = [], []
    for was, table in steps:
        if contest := table.contest:
            is_new = was is None or was.id != contest.id
            if is_new:
                begun.append((contest, table))
            if not contest.live and (is_new or (was and was.live)):
                ended.append(contest)
    if begun:
        connection.execute(_NEW_GAME, [_new_game(*each) for each in begun])
        connection.execute(_NEW_PLAYER, [row for each in begun for row in _new_players(*each)])
    if ended:
        connection.execute(_END_GAME, list(map(_ending, ended)))
        connection.execute(_END_PLAYER, [row for each in ended for row in _results(each)])


def _new_game(contest: Contest, table: Table) -> _Row:
    people = [name for name, visitor in zip(contest.names, contest.players, strict=True) if visitor]
    company = listing(people) if len(people) > 1 else f"{contest.level} bots"
    row = {"table_id": table.id, "title": contest.game.rules.title, "company": company}
    return {"id": contest.id, "undone": False, **row}


def _new_players(contest: Contest, table: Table) -> list[_Row]:
    so_far = {"game_id": contest.id, "at": table.at, "outcome": LIVE, "score": "", "jacks": 0}
    seated = enumerate(contest.players)
    return [{"seat": seat, "visitor": visitor, **so_far} for seat, visitor in seated if visitor]


def _ending(contest: Contest) -> _Row:
    return {"game": contest.id, "record": str(contest.record()), "undone": contest.undos > 0}


def _results(contest: Contest) -> list[_Row]:
    return [
        {
            "game": contest.id,
            "player": visitor,
            "outcome": contest.outcome(seat),
            "score": _score(contest.game, seat),
            "jacks": contest.jacks_hanged()[seat],
        }
        for seat, visitor in enumerate(contest.players)
        if visitor
    ]


def keep_opened(connection: Connection, visitor: str, record: Record) -> str:
    """Store a record that someone brought along, and return its id."""
    game_id, title = new_id(), record.rules.title
    connection.execute(
        insert(games).values(id=game_id, title=title, company="", undone=False, record=str(record))
    )
    mine = {"visitor": visitor, "seat": 0, "at": time.time(), "outcome": OPENED}
    connection.execute(insert(players).values(game_id=game_id, score="", jacks=0, **mine))
    return game_id


def finished_game(
    connection: Connection, visitors: Collection[str], game_id: str
) -> StoredGame | None:
    row = connection.execute(
        select(games.c.id, games.c.record, players.c.seat)
        .join(players, players.c.game_id == games.c.id)
        .where(games.c.id == game_id, players.c.visitor.in_(visitors), games.c.record.is_not(None))
    ).first()
    return StoredGame(*row) if row else None


def recent(
    connection: Connection, visitors: Collection[str], page: int = 0, *, live_only: bool = False
) -> Sequence[Any]:
    """Newest first, with one row more than a page if there is another."""
    query = (
        select(players, games.c.table_id, games.c.title, games.c.company, games.c.undone)
        .join(games, players.c.game_id == games.c.id)
        .where(players.c.visitor.in_(visitors), *([players.c.outcome == LIVE] if live_only else []))
        .order_by(players.c.at.desc())
    )
    return connection.execute(query.offset(page * PAGE).limit(PAGE + 1)).all()


def statistics(connection: Connection, visitors: Collection[str]) -> Sequence[Any]:
    """For each game of the family: played, won, won with an undo, and jacks hanged."""
    won = players.c.outcome == "won"
    return connection.execute(
        select(
            games.c.title,
            func.count().label("played"),
            func.count(case((won, 1))).label("won"),
            func.count(case((won & games.c.undone, 1))).label("undone"),
            func.sum(players.c.jacks).label("jacks"),
        )
        .join(players, players.c.game_id == games.c.id)
        .where(players.c.visitor.in_(visitors), players.c.outcome.in_(["won", "lost"]))
        .group_by(games.c.title)
        .order_by(func.count().desc(), games.c.title)
    ).all()


def _score(game: Game, seat: int) -> str:
    """This seat's side first."""
    side = game.rules.side_of(seat)
    scores = (*game.scores[side:], *game.scores[:side])
    return " : ".join(str(score).replace("-", "−") for score in scores)
