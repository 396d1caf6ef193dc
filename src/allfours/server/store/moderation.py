"""Blocks, which players make; reports, which they send to the host; and the host's bans."""

import json
import time
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select

from allfours.server.store import keys
from allfours.server.store.dialects import dialect_insert, in_chunks
from allfours.server.store.schema import bans, blocks, reports
from allfours.table.entries import Visitor
from allfours.table.errors import Refusal

MAX_BLOCKS = 500


class Named(NamedTuple):
    tag: str
    name: str
    at: float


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


def tag_of(visitor: Visitor) -> str:
    """A short name for a visitor that gives nothing of theirs away."""
    return sha256(f"tag/{visitor}".encode()).hexdigest()[:10]


def block(connection: Connection, visitor: Visitor, other: Visitor, name: str) -> None:
    if (
        connection.scalar(select(func.count()).where(blocks.c.visitor == visitor)) or 0
    ) >= MAX_BLOCKS:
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
    return {
        (visitor, blocked)
        for some in in_chunks(visitors)
        for visitor, blocked in connection.execute(pairs.where(blocks.c.visitor.in_(some)))
    }


def kept_from(connection: Connection, visitors: Sequence[Visitor]) -> set[Visitor]:
    """Whoever has blocked this person, or was blocked by them."""
    theirs = select(blocks.c.blocked).where(blocks.c.visitor.in_(visitors))
    against = select(blocks.c.visitor).where(blocks.c.blocked.in_(visitors))
    return set(connection.scalars(theirs.union(against)))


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


def banned(connection: Connection) -> set[Visitor]:
    return set(connection.scalars(select(bans.c.visitor)))


def any_banned(connection: Connection, visitors: Sequence[Visitor]) -> bool:
    return connection.execute(select(bans).where(bans.c.visitor.in_(visitors))).first() is not None


def all_bans(connection: Connection) -> list[Named]:
    rows = connection.execute(select(bans).order_by(bans.c.at))
    return list(
        {row.accused: Named(tag_of(row.accused), row.name, row.at) for row in rows}.values()
    )


def ban(connection: Connection, tag: str) -> str | None:
    """On each of their devices. Returns their name, or None if no report has that tag."""
    for row in connection.execute(select(reports).order_by(reports.c.at.desc())).all():
        if tag_of(row.accused) == tag:
            name = Evidence(*json.loads(row.evidence)).name
            rows = [
                {"visitor": who, "accused": row.accused, "name": name, "at": time.time()}
                for who in keys.identities(connection, row.accused)
            ]
            connection.execute(dialect_insert(connection, bans).on_conflict_do_nothing(), rows)
            return name
    return None


def unban(connection: Connection, tag: str) -> bool:
    named = [who for who in connection.scalars(select(bans.c.accused)) if tag_of(who) == tag]
    return connection.execute(delete(bans).where(bans.c.accused.in_(named))).rowcount > 0


def dismiss(connection: Connection, tag: str) -> int:
    """Delete the reports of that player. Returns how many there were."""
    named = {who for who in connection.scalars(select(reports.c.accused)) if tag_of(who) == tag}
    return connection.execute(delete(reports).where(reports.c.accused.in_(named))).rowcount
