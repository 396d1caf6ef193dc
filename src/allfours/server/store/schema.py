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
    # It was in use at this time. A move does not write here; the start of a game and expiry do.
    Column("used_at", Double, nullable=False),
    Column("closed", Boolean, nullable=False, server_default=false()),
    # Null until a game begins there. Only until then can the table expire.
    Column("last_game_id", String(32)),
    Index("tables_by_use", "last_game_id", "used_at"),
)

# Whoever has hosted or sat at a table for friends.
members = Table(
    "members",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("table_id", String(32), primary_key=True),
    Index("members_by_table", "table_id"),
)

games = Table(
    "games",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("table_id", String(32)),
    # The name of its preset.
    Column("game", Text, nullable=False),
    # A JSON list of the people's names, if there were several.
    Column("names", Text, nullable=False),
    # The bots' level, if one person played them.
    Column("level", String(32)),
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
    # live, won, lost, abandoned, left (to a bot) or opened (a record that was brought along).
    Column("outcome", String(16), nullable=False),
    # A JSON list with this seat's side first, which is empty unless they saw the game out.
    Column("scores", Text, nullable=False),
    Column("jacks", Integer, nullable=False),
    # JSON counts worked out from the record, such as bids made. Null until History needs them.
    Column("figures", Text),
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
    Index("keys_by_visitor", "visitor"),
)

# What a player has made or chosen, in items that change independently.
saved = Table(
    "saved",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("collection", String(40), primary_key=True),
    Column("name", String(200), primary_key=True),
    # JSON. A deleted item stays as `null`, so that another device does not bring it back.
    Column("value", Text, nullable=False),
    Column("at", Double, nullable=False),
)

# The tournaments' logs. A row is one change: a JSON list of entries.
tournament_changes = Table(
    "tournament_changes",
    metadata,
    Column("tournament_id", String(32), primary_key=True),
    Column("sequence", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("entries", Text, nullable=False),
)

# The online tables that a tournament has opened and not yet closed. They do not expire.
match_tables = Table(
    "match_tables",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("tournament_id", String(32), nullable=False),
    # It goes up when either log has news for the other, and back to 0 once that is delivered.
    Column("due", Integer, nullable=False),
    Index("match_tables_by_due", "due"),
)

processes = Table(
    "processes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("seen_at", Double, nullable=False),
)
