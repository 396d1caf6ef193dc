"""`allfours copy`"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from allfours.cli.common import fail, refusing_bad_input


def copy(
    source: Annotated[str, typer.Argument(help="A SQLite file, or a database URL.")],
    target: Annotated[
        str,
        typer.Argument(envvar="ALLFOURS_DATABASE", help="An empty database: postgresql://…"),
    ],
) -> None:
    """Copy a server's database into an empty one, as from SQLite to PostgreSQL.

    Stop the server first: a move made after the copy begins is left behind.
    """
    from allfours.server.store import copying
    from allfours.server.store.database import Database, StoreError
    from allfours.server.store.engines import url_of

    with refusing_bad_input():
        url = url_of(source)
    if url.drivername == "sqlite" and not Path(url.database or "").is_file():
        fail(f"there is no database at {url.database}")
    try:
        with closing(Database(source)) as old, closing(Database(target)) as new:
            rows = copying.copy(old, new)
    except StoreError as error:
        fail(str(error))
    typer.echo(
        f"Copied to {new.name}: tables {rows['tables']:,}, games {rows['games']:,}, "
        f"log entries {rows['entries']:,}."
    )
