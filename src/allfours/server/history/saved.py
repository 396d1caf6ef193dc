"""What a player has made or chosen, in items that two devices can change independently.

A browser writes under its own identity and reads those of all its devices. Of two changes to one
item, the later to arrive holds.
"""

import json
import time
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, delete, func, select

from allfours.history.days import Try, first_tries
from allfours.history.saved import DAYS, MAX_TOTAL, NOTES, SETUPS, Collections, Item
from allfours.server.base.store.dialects import dialect_insert
from allfours.server.base.store.schema import saved
from allfours.table.commands import fit_name

MAX_NOTES = 2000
MAX_DELETED = 200
MOST_COMPARED = 1000
_TRIES = select(saved.c.name, saved.c.value).where(saved.c.collection == DAYS)
_DELETED = json.dumps(None)
_IS_NAME = (saved.c.collection == "name") & (saved.c.name == "=")
"""The item in which a browser's scripts keep the player's name."""


def keep(connection: Connection, visitor: str, items: Iterable[Item]) -> None:
    """All of them or, with a ValueError that names the limit, none."""
    mine, now = saved.c.visitor == visitor, time.time()
    size = func.length(saved.c.collection + saved.c.name + saved.c.value)
    total = select(func.coalesce(func.sum(size), 0))
    is_counted = saved.c.collection.not_in([NOTES, SETUPS, DAYS]) & (saved.c.value != _DELETED)
    total = total.where(mine, is_counted)
    new = dialect_insert(connection, saved)
    replacing = new.on_conflict_do_update(
        index_elements=list(saved.primary_key),
        set_={"value": new.excluded.value, "at": new.excluded.at},
    )
    # In one order, so that two processes cannot deadlock.
    for item in sorted(items, key=lambda item: item[:2]):
        row = {"collection": item.collection, "name": item.name, "value": item.text}
        statement = new.on_conflict_do_nothing() if item.found else replacing
        connection.execute(statement, row | {"visitor": visitor, "at": item.time(now)})
    if connection.execute(total).scalar_one() > MAX_TOTAL:
        raise ValueError(
            f"Your settings, house rules and progress can take {MAX_TOTAL:,} characters. "
            "Forget some house rules to make room."
        )
    _keep_newest(connection, mine & (saved.c.collection == NOTES), MAX_NOTES)
    _keep_newest(connection, mine & (saved.c.value == _DELETED), MAX_DELETED)


def collections(connection: Connection, visitors: Collection[str]) -> Collections:
    """Without the days' tries, or the notes on deals, which hold hands of games in play."""
    found: Collections = {}
    rows = connection.execute(
        select(saved.c.collection, saved.c.name, saved.c.value)
        .where(saved.c.visitor.in_(visitors), saved.c.collection.not_in([NOTES, DAYS]))
        .order_by(saved.c.at, saved.c.name, saved.c.visitor)
    )
    for collection, name, value in rows:
        items = found.setdefault(collection, {})
        items.pop(name, None)
        items[name] = json.loads(value)
    return found


def tries(connection: Connection, visitors: Collection[str], name: str = "") -> dict[str, Try]:
    query = _TRIES.where(saved.c.visitor.in_(visitors))
    return first_tries(_tries(connection, query.where(saved.c.name == name) if name else query))


def everyones_tries(connection: Connection, name: str) -> list[Try]:
    """Joined devices may each hold a copy of one, which then counts once."""
    query = _TRIES.where(saved.c.name == name).order_by(saved.c.at.desc()).limit(MOST_COMPARED)
    return list({each.begun_at: each for each in reversed(_tries(connection, query))}.values())


def _tries(connection: Connection, query: Executable) -> list[Try]:
    return [Try.read(name, json.loads(value)) for name, value in connection.execute(query)]


def name_of(connection: Connection, visitors: Collection[str]) -> str:
    """Empty if they have given none."""
    query = select(saved.c.value).where(saved.c.visitor.in_(visitors), _IS_NAME)
    name = json.loads(connection.scalar(query.order_by(saved.c.at.desc()).limit(1)) or "null")
    return fit_name(name) if isinstance(name, str) else ""


def keep_name(connection: Connection, of: Collection[str], joining: Collection[str]) -> None:
    """A person keeps their name, whatever a device that joins them was last called."""
    if name_of(connection, of):
        others = set(joining).difference(of)
        connection.execute(delete(saved).where(saved.c.visitor.in_(others), _IS_NAME))


def notes_on(connection: Connection, visitors: Collection[str], commitment: str) -> list[Any]:
    """Ask only for a game that is over."""
    query = select(saved.c.value).where(
        saved.c.visitor.in_(visitors),
        saved.c.collection == NOTES,
        saved.c.name.startswith(f"{commitment}/", autoescape=True),
    )
    return [json.loads(value) for value in connection.scalars(query.order_by(saved.c.at))]


def notes_on_all(
    connection: Connection, visitors: Collection[str], commitments: Collection[str]
) -> list[Any]:
    """Ask only for games that are over."""
    query = select(saved.c.name, saved.c.value).where(
        saved.c.visitor.in_(visitors), saved.c.collection == NOTES
    )
    rows = connection.execute(query.order_by(saved.c.at))
    return [json.loads(value) for name, value in rows if name.partition("/")[0] in commitments]


def _keep_newest(connection: Connection, which: ColumnElement[bool], most: int) -> None:
    key = saved.c["collection", "name"]
    older = select(*key).where(which).order_by(saved.c.at.desc()).offset(most)
    for collection, name in connection.execute(older).all():
        one = (saved.c.collection == collection) & (saved.c.name == name)
        connection.execute(delete(saved).where(which, one))
