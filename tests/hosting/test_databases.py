"""Migrations, copies, and files from earlier versions, which must open whole for ever.

Never write schema-1.db or record-1.txt afresh: add new files beside them.
"""

import json
import multiprocessing
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData, insert, select

from allfours import Game, Record
from allfours.core.fairness import verify
from allfours.server.store import schema
from allfours.server.store.database import Database, StoreError
from allfours.server.store.engines import engine_for, url_of
from allfours.server.tables.entries import Entry
from tests.serving import PATIENCE, Player, Server
from tests.support import allfours

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def old_file(tmp_path):
    return str(shutil.copy(DATA / "schema-1.db", tmp_path / "old.db"))


def contents(location):
    def read(db):
        return {name: set(db.execute(select(t))) for name, t in schema.metadata.tables.items()}

    with closing(Database(location)) as database:
        return database.run(read)


def as_it_was_in(postgres, file):
    """The same rows under the first schema in PostgreSQL."""
    url, config, tables = postgres.new_database(), Config(), MetaData()
    config.set_main_option("script_location", "allfours.server.store:migrations")
    engines = [engine_for(url_of(each)) for each in (file, url)]
    with engines[0].begin() as old, engines[1].begin() as new:
        config.attributes["connection"] = new
        command.upgrade(config, "1")
        tables.reflect(new, only=["entries", "tables", "games", "players", "keys"])
        for table in tables.sorted_tables:
            new.execute(insert(table), [row._asdict() for row in old.execute(select(table))])
    for engine in engines:
        engine.dispose()
    return url


def test_the_schema_is_what_the_migrations_make(database):
    with closing(Database(database)) as store:
        context = MigrationContext.configure
        assert store.run(lambda db: compare_metadata(context(db), schema.metadata)) == []


def open_together(barrier, location):
    barrier.wait(PATIENCE)
    Database(location).close()


def test_processes_that_start_together_migrate_safely(database):
    spawn = multiprocessing.get_context("spawn")
    barrier = spawn.Barrier(3)
    processes = [spawn.Process(target=open_together, args=[barrier, database]) for _ in range(3)]
    for process in processes:
        process.start()
    for process in processes:
        process.join(2 * PATIENCE)
    assert [process.exitcode for process in processes] == [0, 0, 0]


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_database_of_the_first_schema_opens_whole(kind, old_file, tmp_path, request):
    expected = json.loads((DATA / "schema-1.json").read_text())
    with closing(sqlite3.connect(old_file)) as link:
        records = dict(link.execute("SELECT id, record FROM games WHERE record IS NOT NULL"))
    if kind == "postgresql":
        old_file = as_it_was_in(request.getfixturevalue("postgres"), old_file)
    with Server(tmp_path, "--expire-days", 0, database=old_file) as server:
        for table_id, was in expected.items():
            table = server.table(table_id)
            game = table.contest.game
            hands = [" ".join(hand) for hand in game.state.hands]
            assert [table.sequence, table.contest.id, list(game.scores), hands] == [*was.values()]
        assert [row.id for row in contents(old_file)["tables"] if row.closed] == ["closed"]
        linked_device = Player(server, "d" * 43)
        for game_id, text in records.items():
            assert linked_device.http.get(f"/games/{game_id}/record").text == text
            assert linked_device.http.get(f"/games/{game_id}/deals/1").is_success
            verify(Record.parse(text))
        company = linked_device.join("night").latest["company"]
        assert (company["seat"], company["chat"][0]["text"]) == (0, "Hang jack! 🎉")
        linked_device.do("stand-in", seat=2).play_out()


def test_every_kind_of_entry_is_in_a_stored_database(old_file):
    stored = {json.loads(row.entry)["kind"] for row in contents(old_file)["entries"]}
    assert stored == {kind.model_fields["kind"].default for kind in get_args(Entry)}


def test_a_record_of_the_first_format_opens_whole():
    record = Record.parse((DATA / "record-1.txt").read_text(encoding="utf-8"))
    game = Game.from_record(record)
    assert (game.scores, game.winner, len(game.actions)) == ((3, 6), 1, 64)
    assert game.tags["north"] == "Zoë ♠"
    verify(record)


def test_a_copy_into_postgresql_and_back_is_whole(postgres, old_file, tmp_path):
    url, back = postgres.new_database(), str(tmp_path / "back.db")
    assert "tables 11, games 12, log entries 485." in allfours("copy", old_file, url).stdout
    assert allfours("copy", url, back).returncode == 0
    assert contents(old_file) == contents(url) == contents(back)


def test_a_copy_refuses_a_missing_source_and_a_target_in_use(old_file, tmp_path):
    target = shutil.copy(old_file, tmp_path / "target.db")
    assert "is not empty, so nothing was copied" in allfours("copy", old_file, target).stderr
    assert "there is no database at" in allfours("copy", tmp_path / "typo.db", target).stderr
    assert not (tmp_path / "typo.db").exists()


@pytest.mark.parametrize("url", ["postgresql://me:hun@ter2@127.0.0.1/x", "mysql://me:hunter2@x/y"])
def test_a_bad_url_is_refused_without_its_password(url):
    with pytest.raises(StoreError) as refusal:
        Database(url)
    assert "ter2" not in str(refusal.value)
