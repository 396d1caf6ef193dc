"""Adds what a public host needs: the lobby, accounts and ratings."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, Text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    _add_lobby()


def _add_lobby() -> None:
    op.create_table(
        "seeks",
        Column("id", String(32), primary_key=True),
        Column("process", String(32), nullable=False),
        Column("seek", Text, nullable=False),
        Column("entered", Integer, nullable=False),
        Column("confirmed", Integer, nullable=False),
        Column("seen_at", Double, nullable=False),
        Column("wants_bots_at", Double),
        Column("table_id", String(32)),
    )
    op.create_table(
        "pairings",
        Column("visitor", String(64), primary_key=True),
        Column("table_id", String(32), nullable=False),
    )
    op.create_table(
        "listings",
        Column("table_id", String(32), primary_key=True),
        Column("process", String(32), nullable=False),
        Column("at", Double, nullable=False),
        Column("listing", Text, nullable=False),
    )
    op.create_table(
        "blocks",
        Column("visitor", String(64), primary_key=True),
        Column("blocked", String(64), primary_key=True),
        Column("name", Text, nullable=False),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "reports",
        Column("visitor", String(64), primary_key=True),
        Column("accused", String(64), primary_key=True),
        Column("table_id", String(32), primary_key=True),
        Column("at", Double, nullable=False),
        Column("reason", String(32), nullable=False),
        Column("note", Text, nullable=False),
        Column("evidence", Text, nullable=False),
    )
    op.create_table(
        "bans",
        Column("visitor", String(64), primary_key=True),
        Column("accused", String(64), nullable=False),
        Column("name", Text, nullable=False),
        Column("at", Double, nullable=False),
    )
    op.create_index("pairings_by_table", "pairings", ["table_id"])
    op.create_index("blocks_by_blocked", "blocks", ["blocked"])
