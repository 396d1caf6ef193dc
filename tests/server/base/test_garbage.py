import subprocess
import sys

import pytest

OLD_CYCLE = """
import gc, time, weakref
from allfours.server.base import garbage

class Cycle:
    pass

garbage._LOOK_EVERY, garbage._LONGEST_WAIT = 0.01, {wait}
garbage.collect_in_short_steps()
first = Cycle()
first.itself, gone = first, weakref.ref(first)
gc.freeze()
del first
while gone():
    {more}
    time.sleep(0.01)
"""
DEPARTING = "for _ in range(5000): garbage.note_departure()"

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


@pytest.mark.parametrize(("wait", "more"), [(1e6, DEPARTING), (0.05, "")])
def test_old_cycles_are_freed_once_many_have_left_or_in_time(wait, more):
    script = OLD_CYCLE.format(wait=wait, more=more)
    subprocess.run([sys.executable, "-c", script], timeout=60, check=True)


def test_an_ended_table_and_its_sockets_are_freed_with_no_collection(tmp_path):
    subprocess.run([sys.executable, "-c", ENDED_TABLE, tmp_path / "games.db"], check=True)
