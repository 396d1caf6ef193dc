"""The least that a server could do: the same web stack, store call and durability, and no game.

It stores each message as a move, then sends both seats the new sequence number and nothing else.
"""

import json
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress

from fastapi import FastAPI, WebSocket, WebSocketDisconnect

from allfours.server import launch
from allfours.server.settings import Settings
from allfours.server.store.database import Database
from allfours.server.store.logs import Logs
from allfours.server.tables.entries import Moved, Opened
from allfours.server.tables.setup import Setup
from allfours.server.tables.table import Table


def create_app(logs: Logs) -> FastAPI:
    app, blank = FastAPI(), Opened(host="", solo=False, setup=Setup(), secret="")
    tables: dict[str, Table] = {}
    seats: defaultdict[str, list[Callable[[bytes], None]]] = defaultdict(list)
    app.get("/healthz")(lambda: "ok")

    @app.websocket("/t/{table_id}/socket")
    async def table_socket(socket: WebSocket, table_id: str) -> None:
        await socket.accept()
        tables.setdefault(table_id, Table.opened(table_id, blank, 0))
        seats[table_id].append(socket.state.push)
        with suppress(WebSocketDisconnect):
            socket.state.push(b'{"type":"table","turn":1}')
            while True:
                move = Moved(action=json.loads(await socket.receive_text())["action"])
                before = tables[table_id]
                after = Table(table_id, before.sequence + 1, time.time(), before.company)
                if await logs.append(before, move, after):
                    tables[table_id] = after
                    for push in seats[table_id]:
                        push(b'{"type":"table","turn":%d}' % after.sequence)

    return app


def main(port: str) -> None:
    settings = Settings(os.environ["ALLFOURS_DATABASE"], port=int(port))
    listener = launch.listen(settings.host, settings.port, or_next=False)
    with closing(Database(settings.database)) as database:
        launch.web_server(create_app(Logs(database)), settings).run([listener])


if __name__ == "__main__":
    main(*sys.argv[1:])
