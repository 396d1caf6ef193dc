"""The current schema. A change here needs a migration, and a test holds the two together."""

from sqlalchemy import Boolean, Column, Double, Index, Integer, MetaData, String, Table, Text, false

metadata = MetaData()

entries = Table(
    "entries",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("sequence", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("entry", Text, nullable=False),
    sqlite_with_rowid=False,
)

tables = Table(
    "tables",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("host", String(64), nullable=False),
    Column("solo", Boolean, nullable=False),
    # It is known to have been in use at this time. A move does not write here; expiry does.
    Column("used_at", Double, nullable=False),
    Column("closed", Boolean, nullable=False, server_default=false()),
    Index("tables_by_host", "host", "used_at"),
    Index("tables_by_use", "used_at"),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("table_id", String(32)),
    Column("title", Text, nullable=False),
    Column("company", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
    # Null while the game is live, so that no query can hand out a hidden card.
    Column("record", Text),
)

players = Table(
    "players",
    metadata,
    Column("game_id", String(32), primary_key=True),
    Column("visitor", String(64), primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("outcome", String(16), nullable=False),
    Column("score", Text, nullable=False),
    Column("jacks", Integer, nullable=False),
    Index("players_by_visitor", "visitor", "at"),
)

keys = Table(
    "keys",
    metadata,
    # The hash of a browser's secret, or of a private link's code until `expires`.
    Column("key", String(64), primary_key=True),
    Column("visitor", String(64), primary_key=True),
    Column("expires", Double),
    Index("keys_by_expiry", "expires"),
)

processes = Table(
    "processes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("seen_at", Double, nullable=False),
)
