import pytest

from tests.hosting.programs import Disk, Postgres, open_folder
from tests.serving import Server


@pytest.fixture(scope="session")
def postgres():
    with open_folder() as folder, Postgres(folder) as running:
        yield running


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The location of an empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def disk():
    with open_folder() as folder, Disk(folder) as mounted:
        yield mounted


@pytest.fixture
def pair(postgres, tmp_path):
    """Two processes on one database."""
    url = postgres.new_database()
    with Server(tmp_path, database=url) as first, Server(tmp_path, database=url) as second:
        yield first, second
    for each in (first, second):
        assert " ERROR " not in each.log.read_text(), each.log.read_text()
