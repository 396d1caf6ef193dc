import subprocess
import sys

import pytest

OLD_CYCLE = """
import gc, time, weakref
from allfours.server.base import garbage

class Cycle:
    pass

garbage._LOOK_EVERY, garbage._SHORTEST_WAIT, garbage._LONGEST_WAIT = 0.01, 0.02, {wait}
garbage._MOST_LEFT = 5
garbage.collect_in_short_steps()
first = Cycle()
first.itself, gone = first, weakref.ref(first)
gc.freeze()
del first
while gone():
    {more}
    time.sleep(0.01)
"""
CONNECTING = """from allfours.server.hosting.listener import listen, socket
    with listen("127.0.0.1", 0, or_next=False) as own, socket.create_connection(own.getsockname()):
        own.accept()[0].close()"""
FAILING = """from allfours.server.base.store.database import Database, StoreError, asyncio
    try:
        asyncio.run(Database({file!r}).read(lambda db: db.exec_driver_sql("nonsense")))
    except StoreError:
        pass"""

ENDED_TABLE = """
import gc, sys, threading, types, uvicorn
from allfours.server.app import create_app
from allfours.server.base.settings import Settings
from allfours.server.base.store.database import Database
from allfours.server.base.sockets import Socket
from allfours.table import scheduler
from allfours.table.session import Session
from tests.serving import Player, eventually, free_port

scheduler.AWAY_AFTER, port = 0, free_port()
app = create_app(Settings(port=port, database=sys.argv[1]), Database(sys.argv[1]))
server = uvicorn.Server(uvicorn.Config(app, port=port, ws="websockets-sansio", log_level="error"))
threading.Thread(target=server.run, daemon=True).start()
eventually(lambda: server.started)
gc.disable()
site = types.SimpleNamespace(url=f"http://127.0.0.1:{port}", port=port)
host = Player(site).open("friends")
guest = Player(site).join(host.table_id).do("sit", seat=1)
host.start()
held = lambda: {type(each) for each in gc.get_objects()} & {Socket, Session}
assert held() == {Socket, Session}
host.leave(), guest.leave()
eventually(lambda: not held())
"""


@pytest.mark.parametrize(("wait", "more"), [(1e6, CONNECTING), (1e6, FAILING), (0.05, "")])
def test_old_cycles_are_freed_after_many_connections_or_failures_or_in_time(wait, more, tmp_path):
    script = OLD_CYCLE.format(wait=wait, more=more.format(file=str(tmp_path / "games.db")))
    subprocess.run([sys.executable, "-c", script], timeout=60, check=True)


def test_an_ended_table_and_its_sockets_are_freed_with_no_collection(tmp_path):
    subprocess.run([sys.executable, "-c", ENDED_TABLE, tmp_path / "games.db"], check=True)
