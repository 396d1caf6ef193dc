"""The tables for friends that each visitor has hosted or sat at."""

import json
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Select, exists, func, select

from allfours.history.games import LIVE, PAGE, SharedTable
from allfours.server.base.store.dialects import dialect_insert
from allfours.server.base.store.schema import games, members, players, tables

_EMPTY_TABLES_TRIED = 5


def add(connection: Connection, visitor: str, table_id: str) -> None:
    new = dialect_insert(connection, members).values(visitor=visitor, table_id=table_id)
    connection.execute(new.on_conflict_do_nothing())


def tables_sat_at(connection: Connection, visitors: Collection[str]) -> set[str]:
    return set(connection.scalars(_tables_with(visitors)))


def tables_of(connection: Connection, visitors: Collection[str], page: int) -> list[SharedTable]:
    """The open ones where they are not now playing, newest first, and one more than a page."""
    playing = exists().where(
        players.c.game_id == tables.c.last_game_id,
        players.c.visitor.in_(visitors),
        players.c.outcome == LIVE,
    )
    theirs = _tables_with(visitors)
    rows = connection.execute(
        select(tables.c.id, tables.c.used_at, games.c.game, games.c.names, tables.c.title)
        .outerjoin(games, games.c.id == tables.c.last_game_id)
        .where(tables.c.id.in_(theirs), ~tables.c.closed, ~playing)
        .order_by(tables.c.last_game_id.is_(None), tables.c.used_at.desc())
        .offset(page * PAGE)
        .limit(PAGE + 1)
    )
    return [
        SharedTable(table_id, used_at, game, tuple(json.loads(names or "[]")), title)
        for table_id, used_at, game, names, title in rows
    ]


def tables_of_several(connection: Connection, visitors: Collection[str]) -> list[str]:
    """The open ones at which more than one of these has been."""
    query = select(members.c.table_id).join(tables, tables.c.id == members.c.table_id)
    query = query.where(members.c.visitor.in_(visitors), ~tables.c.closed)
    return list(connection.scalars(query.group_by(members.c.table_id).having(func.count() > 1)))


def empty_tables(connection: Connection, visitors: Collection[str]) -> list[str]:
    """Their newest open tables where no game has begun and nobody else has sat."""
    theirs = _tables_with(visitors)
    guests = exists().where(members.c.table_id == tables.c.id, members.c.visitor.not_in(visitors))
    query = (
        select(tables.c.id)
        .where(tables.c.id.in_(theirs), tables.c.last_game_id.is_(None), ~tables.c.closed, ~guests)
        .order_by(tables.c.used_at.desc())
    )
    return list(connection.scalars(query.limit(_EMPTY_TABLES_TRIED)))


def _tables_with(visitors: Collection[str]) -> Select[Any]:
    return select(members.c.table_id).where(members.c.visitor.in_(visitors))
