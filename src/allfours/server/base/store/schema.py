"""The current schema. A change here needs a migration, and a test holds the two together."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData()

GIVES_A_NAME = text("substr(entry, 10, 5) IN ('named', 'paire')")
"""True of the entries that name a visitor. A query must have these words to use their index."""

entries = Table(
    "entries",
    metadata,
    Column("table_id", String(32), primary_key=True),
    Column("sequence", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("entry", Text, nullable=False),
    Index(
        "entries_with_names", "table_id", sqlite_where=GIVES_A_NAME, postgresql_where=GIVES_A_NAME
    ),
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
    Column("title", Text, nullable=False, server_default=""),
    Index("tables_by_use", "last_game_id", "used_at"),
    Index("tables_by_host", "host"),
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
    # Of the record, and so null too until then. Two rows that share one are the same game.
    Column("fingerprint", String(64)),
    Index("games_by_fingerprint", "fingerprint"),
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
    # JSON: the faults that the coach found in their play. Null until Habits needs them.
    Column("judged", Text),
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

accounts = Table(
    "accounts",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("made_at", Double, nullable=False),
    # The hash of its one recovery code.
    Column("recovery", String(64), nullable=False),
    Column("recovery_at", Double, nullable=False),
    Index("accounts_by_recovery", "recovery", unique=True),
)

# Each browser that has signed in. Its row stays for good, so that its cookie can be refused.
devices = Table(
    "devices",
    metadata,
    Column("visitor", String(64), primary_key=True),
    # Whose its games are, even once it is signed out. Null when they have been deleted.
    Column("account", String(32)),
    # Such as "Firefox on Android".
    Column("label", Text, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("signed_out_at", Double),
    Index("devices_by_account", "account"),
    Index("devices_by_sign_out", "signed_out_at"),
)

passkeys = Table(
    "passkeys",
    metadata,
    # The hash of the credential's id, which can be too long for a key.
    Column("id", String(64), primary_key=True),
    Column("account", String(32), nullable=False),
    # Both in hexadecimal.
    Column("credential_id", Text, nullable=False),
    Column("public_key", Text, nullable=False),
    Column("sign_count", BigInteger, nullable=False),
    # Of the device that made it.
    Column("label", Text, nullable=False),
    Column("made_at", Double, nullable=False),
    Column("used_at", Double),
    Index("passkeys_by_account", "account"),
)

# What each browser was last asked to have a passkey sign.
challenges = Table(
    "challenges",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("challenge", String(64), nullable=False),
    # The one that a new passkey is for, which may not exist yet. Null for signing in.
    Column("account", String(32)),
    Column("expires", Double, nullable=False),
)

# The deleted accounts whose tables and games are still to be rid of them.
erasures = Table("erasures", metadata, Column("account", String(32), primary_key=True))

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
    Index("saved_by_name", "collection", "name", "at"),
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

# Each page that is looking for a game. Its process keeps the row true, and deletes it.
seeks = Table(
    "seeks",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("process", String(32), nullable=False),
    # JSON: who is looking, and for what.
    Column("seek", Text, nullable=False),
    # The rounds of matching in which it came, and in which its process last vouched for it.
    Column("entered", Integer, nullable=False),
    Column("confirmed", Integer, nullable=False),
    Column("seen_at", Double, nullable=False),
    Column("wants_bots_at", Double),
    # Null until it has been paired.
    Column("table_id", String(32)),
)

# The one game among strangers that a visitor is in, until it ends or they leave it.
pairings = Table(
    "pairings",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("table_id", String(32), nullable=False),
    Index("pairings_by_table", "table_id"),
)

# The tables that their makers have listed, while the maker is there and a seat is free.
listings = Table(
    "listings",
    metadata,
    Column("table_id", String(32), primary_key=True),
    # The one that serves its maker's page.
    Column("process", String(32), nullable=False),
    Column("at", Double, nullable=False),
    # JSON: its set-up and its seats.
    Column("listing", Text, nullable=False),
)

blocks = Table(
    "blocks",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("blocked", String(64), primary_key=True),
    Column("name", Text, nullable=False),
    Column("at", Double, nullable=False),
    Index("blocks_by_blocked", "blocked"),
)

reports = Table(
    "reports",
    metadata,
    Column("visitor", String(64), primary_key=True),
    Column("accused", String(64), primary_key=True),
    Column("table_id", String(32), primary_key=True),
    Column("at", Double, nullable=False),
    Column("reason", String(32), nullable=False),
    Column("note", Text, nullable=False),
    # JSON: the accused's name, and what the table's log showed of them.
    Column("evidence", Text, nullable=False),
)

bans = Table(
    "bans",
    metadata,
    # Or the hash of an address.
    Column("visitor", String(64), primary_key=True),
    # The visitor who was named, of whose devices or addresses this is one.
    Column("accused", String(64), nullable=False),
    Column("name", Text, nullable=False),
    Column("at", Double, nullable=False),
    # Only the ban of an address ends.
    Column("until", Double),
)

# Where each visitor has lately sat down with strangers from.
addresses = Table(
    "addresses",
    metadata,
    Column("visitor", String(64), primary_key=True),
    # A hash, with a key of this server's.
    Column("address", String(64), primary_key=True),
    Column("at", Double, nullable=False),
    Index("addresses_by_time", "at"),
)

server_keys = Table(
    "server_keys",
    metadata,
    Column("purpose", String(32), primary_key=True),
    Column("secret", String(64), nullable=False),
)

profiles = Table(
    "profiles",
    metadata,
    Column("visitor", String(64), primary_key=True),
    # Random, since it is public.
    Column("id", String(32), nullable=False),
    # The one under which they last played a rated game.
    Column("name", Text, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Index("profiles_by_id", "id", unique=True),
)

# Each seat of each rated game. Its means, deviations and counts can be worked out from the rest.
rated_seats = Table(
    "rated_seats",
    metadata,
    Column("game_id", String(32), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    # The order in which the games were rated.
    Column("number", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("game", Text, nullable=False),
    Column("family", Text, nullable=False),
    Column("winner", Integer),
    Column("side", Integer, nullable=False),
    Column("leaver", Boolean, nullable=False),
    # A profile's id. Once that is deleted, nothing here says who it was.
    Column("player", String(32), nullable=False),
    # The ids that were then one person's and had played this family, with spaces between.
    Column("person", Text, nullable=False),
    # Whether it is this player's last in this family.
    Column("latest", Boolean, nullable=False),
    Column("mean_before", Double, nullable=False),
    Column("deviation_before", Double, nullable=False),
    Column("games_before", Integer, nullable=False),
    Column("mean", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("games", Integer, nullable=False),
    # Whether the game was played out, or nearly.
    Column("contested", Boolean, nullable=False, server_default=false()),
    # False for one win by forfeit too many.
    Column("rated", Boolean, nullable=False, server_default=true()),
    Index("rated_seats_in_order", "number", "seat", unique=True),
    Index("rated_seats_by_player", "player", "family", "latest"),
    Index("rated_seats_by_rating", "family", "latest", "mean"),
)

processes = Table(
    "processes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("seen_at", Double, nullable=False),
)
