"""Lets everyone's tries at one day's deals be found, and gives a table a name."""

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_index("saved_by_name", "saved", ["collection", "name", "at"])
    op.add_column("tables", sa.Column("title", sa.Text, nullable=False, server_default=""))
