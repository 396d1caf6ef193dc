"""Which browsers may act as which visitors. Only hashes of secrets are ever stored."""

import secrets
import time
from collections.abc import Sequence
from hashlib import sha256

from sqlalchemy import Connection, delete, insert, select

from allfours.server.store.schema import keys

LINK_LIFE = 15 * 60
MAX_IDENTITIES = 50


def visitor_for(secret: str) -> str:
    return sha256(f"browser/{secret}".encode()).hexdigest()


def identities(connection: Connection, own: str) -> list[str]:
    """The browser's own identity, then any that private links have brought to it."""
    brought = select(keys.c.visitor).where(keys.c.key == own, keys.c.expires.is_(None))
    return [own, *connection.scalars(brought.order_by(keys.c.visitor))]


def make_link_code(connection: Connection, visitors: Sequence[str]) -> str:
    code, now = secrets.token_urlsafe(24), time.time()
    connection.execute(delete(keys).where(keys.c.expires < now))
    rows = [{"key": _hash(code), "visitor": each, "expires": now + LINK_LIFE} for each in visitors]
    connection.execute(insert(keys), rows)
    return code


def redeem(connection: Connection, code: str, own: str) -> bool:
    """Give this browser the identities behind a code, which then stops working."""
    spend = delete(keys).where(keys.c.key == _hash(code), keys.c.expires > time.time())
    brought = set(connection.scalars(spend.returning(keys.c.visitor)))
    held = identities(connection, own)
    if len(brought.union(held)) > MAX_IDENTITIES:
        raise ValueError(f"One browser can join up to {MAX_IDENTITIES} others.")
    for visitor in brought.difference(held):
        connection.execute(insert(keys).values(key=own, visitor=visitor))
    return bool(brought)


def _hash(code: str) -> str:
    return sha256(f"link/{code}".encode()).hexdigest()
