"""Moves everything from one database to another, of either kind."""

from sqlalchemy import Connection, func, insert, select
from sqlalchemy.exc import SQLAlchemyError

from allfours.server.store import schema
from allfours.server.store.database import Database, StoreError, cause_of

_LASTING = [table for table in schema.metadata.sorted_tables if table is not schema.processes]
_ROWS_AT_ONCE = 5000


def is_empty(connection: Connection) -> bool:
    return not any(connection.execute(select(table).limit(1)).first() for table in _LASTING)


def copy(source: Database, target: Database) -> dict[str, int]:
    """All of one moment or nothing. Returns the rows that each table of the target now has."""
    try:
        with source.long_transaction(snapshot=True) as old, target.long_transaction() as new:
            if not is_empty(new):
                raise StoreError(f"{target.name} is not empty, so nothing was copied")
            for table in _LASTING:
                rows = old.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
                for some in rows.mappings().partitions():
                    new.execute(insert(table), list(map(dict, some)))
            return {
                table.name: new.execute(select(func.count()).select_from(table)).scalar_one()
                for table in _LASTING
            }
    except SQLAlchemyError as error:
        raise StoreError(f"the copy failed: {cause_of(error)}") from None
