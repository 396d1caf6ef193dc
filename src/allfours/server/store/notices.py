"""Hears from PostgreSQL when another process has added to a log. Polling covers any loss."""

import threading
from collections.abc import Callable

from allfours.server.store.database import Database
from allfours.server.store.logs import CHANNEL


def listen(database: Database, stop: threading.Event, heard: Callable[[str, int], object]) -> None:
    """Runs in a thread until `stop`, reconnecting after a restart of the database."""
    import psycopg

    arguments, options = database.engine.dialect.create_connect_args(database.engine.url)
    while not stop.is_set():
        try:
            with psycopg.connect(
                *arguments, **{"connect_timeout": 3, **options}, autocommit=True
            ) as link:
                link.execute(f"LISTEN {CHANNEL}")
                while not stop.is_set():
                    for notice in link.notifies(timeout=0.5):
                        table_id, _, sequence = notice.payload.partition(" ")
                        if sequence.isdecimal():
                            heard(table_id, int(sequence))
        except psycopg.Error:
            stop.wait(1)
