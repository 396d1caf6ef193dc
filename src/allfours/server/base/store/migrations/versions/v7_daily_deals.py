"""Lets everyone's tries at one day's deals be found."""

from alembic import op

revision = "7"
down_revision = "6"


def upgrade() -> None:
    op.create_index("saved_by_name", "saved", ["collection", "name", "at"])
