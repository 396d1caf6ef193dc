"""Blocks, which players make; reports, which they send to the host; and the host's bans."""

import json
import math
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import (
    BindParameter,
    ColumnElement,
    Connection,
    bindparam,
    delete,
    func,
    select,
    union,
    update,
)

from allfours.log.errors import Refusal
from allfours.server.base.store.dialects import dialect_insert, rows_with
from allfours.server.base.store.schema import bans, blocks, reports
from allfours.server.base.visitors import identities
from allfours.server.lobby import addresses
from allfours.table.entries import DELETED_NAME, Visitor
from allfours.table.strangers import tag_of

MAX_BLOCKS = 500
# Everyone who connects is looked up, and building a query costs more than running it.
_NAMED: BindParameter[str] = bindparam("named", expanding=True)
_BANS_END = select(bans.c.until).where(bans.c.visitor.in_(_NAMED))
_KEPT_FROM = union(
    select(blocks.c.blocked).where(blocks.c.visitor.in_(_NAMED)),
    select(blocks.c.visitor).where(blocks.c.blocked.in_(_NAMED)),
)


class Named(NamedTuple):
    tag: str
    name: str
    at: float


class Ban(NamedTuple):
    tag: str
    name: str
    at: float
    addresses_until: float | None


class Evidence(NamedTuple):
    name: str
    game: str
    said: Sequence[str]
    left: bool


class Report(NamedTuple):
    accused: str
    reporter: str
    """Both are tags."""
    at: float
    reason: str
    note: str
    evidence: Evidence
    banned: bool


def block(connection: Connection, visitor: Visitor, other: Visitor, name: str) -> None:
    made = select(func.count()).where(blocks.c.visitor == visitor)
    if connection.execute(made).scalar_one() >= MAX_BLOCKS:
        raise Refusal(f"You can block up to {MAX_BLOCKS} players. Unblock one first.", "limit")
    row = {"visitor": visitor, "blocked": other, "name": name, "at": time.time()}
    connection.execute(dialect_insert(connection, blocks).on_conflict_do_nothing(), row)


def unblock(connection: Connection, visitors: Sequence[Visitor], tag: str) -> None:
    theirs = blocks.c.visitor.in_(visitors)
    named = [who for _, who in blocks_by(connection, visitors) if tag_of(who) == tag]
    connection.execute(delete(blocks).where(theirs, blocks.c.blocked.in_(named)))


def blocked_by(connection: Connection, visitors: Sequence[Visitor]) -> list[Named]:
    """Newest first."""
    query = select(blocks).where(blocks.c.visitor.in_(visitors)).order_by(blocks.c.at.desc())
    return [Named(tag_of(row.blocked), row.name, row.at) for row in connection.execute(query)]


def blocks_by(connection: Connection, visitors: Sequence[Visitor]) -> set[tuple[Visitor, Visitor]]:
    pairs = select(blocks.c.visitor, blocks.c.blocked)
    return set(map(tuple, rows_with(connection, pairs, blocks.c.visitor, visitors)))


def kept_from(connection: Connection, visitors: Sequence[Visitor]) -> set[Visitor]:
    """Whoever has blocked this person, or was blocked by them."""
    return set(connection.scalars(_KEPT_FROM, {"named": visitors}))


def report(
    connection: Connection,
    visitor: Visitor,
    accused: Visitor,
    table_id: str,
    reason: str,
    note: str,
    evidence: Evidence,
) -> None:
    """A second report of the same player at the same table replaces the first."""
    key = {"visitor": visitor, "accused": accused, "table_id": table_id}
    said = {"at": time.time(), "reason": reason, "note": note, "evidence": json.dumps(evidence)}
    new = dialect_insert(connection, reports).values(key | said)
    connection.execute(new.on_conflict_do_update(index_elements=list(key), set_=said))


def all_reports(connection: Connection) -> list[Report]:
    """Oldest first."""
    barred = banned(connection)
    return [
        Report(
            *(tag_of(row.accused), tag_of(row.visitor), row.at, row.reason, row.note),
            Evidence(*json.loads(row.evidence)),
            row.accused in barred,
        )
        for row in connection.execute(select(reports).order_by(reports.c.at))
    ]


def blank_accused(connection: Connection, visitors: Collection[Visitor]) -> None:
    """A report outlasts its player's deletion. Their name stays only if it is what was reported."""
    theirs = select(reports).where(reports.c.accused.in_(visitors), reports.c.reason != "name")
    for row in connection.execute(theirs).all():
        evidence = Evidence(*json.loads(row.evidence))._replace(name=DELETED_NAME)
        same = (column == getattr(row, column.name) for column in reports.primary_key)
        connection.execute(update(reports).where(*same).values(evidence=json.dumps(evidence)))


def _in_force() -> ColumnElement[bool]:
    return bans.c.until.is_(None) | (bans.c.until > time.time())


def banned(connection: Connection) -> set[str]:
    """Visitors, and the hashes of addresses."""
    return set(connection.scalars(select(bans.c.visitor).where(_in_force())))


def banned_until(connection: Connection, named: Sequence[str]) -> float | None:
    """Of visitors, or the hash of an address. A visitor's ban ends at infinity."""
    ends = (until or math.inf for until in connection.scalars(_BANS_END, {"named": named}))
    return max((until for until in ends if until > time.time()), default=None)


def all_bans(connection: Connection) -> list[Ban]:
    found: dict[str, Ban] = {}
    for row in connection.execute(select(bans).where(_in_force()).order_by(bans.c.at)):
        ban = found.setdefault(row.accused, Ban(tag_of(row.accused), row.name, row.at, None))
        found[row.accused] = ban._replace(addresses_until=row.until or ban.addresses_until)
    return list(found.values())


def ban(connection: Connection, tag: str, address_days: float = 0) -> tuple[str, int] | None:
    """On each of their devices, and for so many days at each address that they lately used.

    Returns their name and the number of those addresses, or None if no report has that tag.
    """
    for row in connection.execute(select(reports).order_by(reports.c.at.desc())).all():
        if tag_of(row.accused) == tag:
            name, now = Evidence(*json.loads(row.evidence)).name, time.time()
            visitors = identities(connection, row.accused)
            used = addresses.of(connection, visitors) if address_days else set()
            ends = dict.fromkeys(visitors) | dict.fromkeys(used, now + address_days * addresses.DAY)
            connection.execute(delete(bans).where(bans.c.visitor.in_(used) | ~_in_force()))
            rows = [
                {"visitor": who, "accused": row.accused, "name": name, "at": now, "until": until}
                for who, until in ends.items()
            ]
            connection.execute(dialect_insert(connection, bans).on_conflict_do_nothing(), rows)
            return name, len(used)
    return None


def unban(connection: Connection, tag: str) -> bool:
    named = [who for who in connection.scalars(select(bans.c.accused)) if tag_of(who) == tag]
    return connection.execute(delete(bans).where(bans.c.accused.in_(named))).rowcount > 0


def dismiss(connection: Connection, tag: str) -> int:
    """Delete the reports of that player. Returns how many there were."""
    named = {who for who in connection.scalars(select(reports.c.accused)) if tag_of(who) == tag}
    return connection.execute(delete(reports).where(reports.c.accused.in_(named))).rowcount
