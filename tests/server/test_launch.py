"""Starting the server, on a database that is sound or not."""

import os
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import httpx
import pytest

from allfours.server.launch import listen
from allfours.server.store.database import Database
from tests.serving import eventually
from tests.support import allfours


def test_the_bare_command_serves_on_loopback_and_opens_the_browser(tmp_path):
    opened, browser, types = (
        tmp_path / "opened",
        tmp_path / "browser.py",
        tmp_path / "sitecustomize.py",
    )
    browser.write_text(
        f"import sys, pathlib; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    )
    types.write_text("import mimetypes; mimetypes.add_type('text/plain', '.js')")
    environment = os.environ | {
        "BROWSER": f'"{sys.executable}" "{browser}" %s',
        "ALLFOURS_DATABASE": str(tmp_path / "new" / "games.db"),
        "PYTHONPATH": str(tmp_path),
    }
    command = [sys.executable, "-m", "allfours"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            assert eventually(lambda: opened.exists() and opened.read_text()) == url
            script = httpx.get(f"{url}/static/js/dom.js", trust_env=False, timeout=60)
            assert script.headers["content-type"].startswith("text/javascript")
        finally:
            server.terminate()


def test_a_port_that_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listen("127.0.0.1", port, or_next=True) as listener:
            assert listener.getsockname()[1] != port
        done = allfours("serve", "--port", port, "--database", tmp_path / "games.db")
    assert done.returncode == 2
    assert f"cannot listen on 127.0.0.1 port {port}" in done.stderr


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("locked", "it is locked by another program"),
        ("read-only", "it is read-only"),
        ("newer", "it was written by a newer version"),
        ("foreign", "it belongs to another program"),
        ("text", "file is not a database"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_untouched(tmp_path, trouble, cause):
    file = tmp_path / "games.db"
    if trouble == "text":
        file.write_text("my notes " * 100)
    elif trouble != "foreign":
        Database(str(file)).close()
    statement = {
        "locked": "BEGIN EXCLUSIVE",
        "newer": "UPDATE alembic_version SET version_num = '999'",
        "foreign": "CREATE TABLE recipes (name)",
    }.get(trouble)
    # File permissions do not bind root, so SQLite is asked to open it read-only.
    location = f"sqlite:///file:{file}?mode=ro&uri=true" if trouble == "read-only" else file
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        if statement:
            other.execute(statement)
        if trouble == "newer":
            other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        before = file.read_bytes()
        done = allfours("serve", "--port", 0, "--database", location, timeout=60)
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert cause in done.stderr
        assert file.read_bytes() == before


def test_sqlite_commits_survive_a_power_cut(tmp_path):
    with closing(Database(str(tmp_path / "games.db"))) as database:
        settings = [
            database.run(lambda db, name=name: db.exec_driver_sql(f"PRAGMA {name}").scalar())
            for name in ("journal_mode", "synchronous")
        ]
    assert settings == ["wal", 2]
