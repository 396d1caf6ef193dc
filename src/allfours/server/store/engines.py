"""Connections to each kind of database, set so that a commit is durable and no wait is endless."""

from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

LOCK_WAIT = 3
"""Seconds to wait for a lock or a connection."""

_LIBPQ = {
    "application_name": "allfours",
    "client_encoding": "utf8",
    "connect_timeout": str(LOCK_WAIT),
    # A network that goes silent is given up on in ten seconds, not the system's two hours.
    "keepalives_idle": "4",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}
_POSTGRES_SESSION = (
    f"SET lock_timeout = '{LOCK_WAIT}s'",
    # A process that freezes in mid-write must not keep its tables from the others.
    "SET idle_in_transaction_session_timeout = '10s'",
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'",
)
# On macOS a plain sync stops at the drive's cache.
_SQLITE_SESSION = ("PRAGMA synchronous=FULL", "PRAGMA fullfsync=ON")


def url_of(location: str) -> URL:
    """A ValueError never quotes the location, which may hold a password."""
    if "://" not in location:
        return URL.create("sqlite", database=str(Path(location).expanduser()))
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise ValueError("the database URL cannot be read") from None
    if "@" in (url.host or ""):
        raise ValueError("in the database URL, write a password's @ as %40")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg", query={**_LIBPQ, **url.query})
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise ValueError("the database must be a file, sqlite:///FILE or postgresql://…")
    return url.set(drivername="sqlite")


def engine_for(url: URL) -> Engine:
    is_sqlite = url.drivername == "sqlite"
    options: dict[str, Any] = (
        {"connect_args": {"timeout": LOCK_WAIT}}
        if is_sqlite
        else {"pool_pre_ping": True, "isolation_level": "READ COMMITTED"}
    )
    try:
        engine = create_engine(url, hide_parameters=True, **options)
    except ImportError:
        raise ValueError("PostgreSQL needs the extra: pip install '.[postgres]'") from None

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        for statement in _SQLITE_SESSION if is_sqlite else _POSTGRES_SESSION:
            connection.execute(statement)
        connection.commit()

    return engine
