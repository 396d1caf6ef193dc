"""One request, as a route sees it. Whatever reads or writes may raise StoreError."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar
from urllib.parse import parse_qsl

from allfours.core.text.record import Record
from allfours.history.days import Try
from allfours.history.games import PlayerGame, SharedTable, StoredGame
from allfours.history.saved import Collections, Item
from allfours.history.saved_file import Archive, Loaded
from allfours.history.statistics import Result
from allfours.log.errors import Refusal
from allfours.log.json import Json
from allfours.table.entries import Visitor
from allfours.table.host import Host
from allfours.table.session import Session
from allfours.table.setup import Setup

if TYPE_CHECKING:
    from allfours.analysis.review import DealReview

_Result = TypeVar("_Result")
Cost = Literal["tables", "records", "saving", "archives"]
MAX_FORM = 8192


class Library(Protocol):
    """All that a host keeps for the visitor. A list has one more than a page if there is more."""

    async def recent(self, page: int, *, live_only: bool = False) -> list[PlayerGame]:
        """Newest first."""

    async def results(self) -> list[Result]:
        """Oldest first."""

    async def keep_figures(self, results: Sequence[Result]) -> None: ...

    async def judged(self, game_ids: Sequence[str]) -> dict[str, Any]:
        """What `keep_judged` was last given for each of those games, if anything."""

    async def keep_judged(self, game_id: str, judged: object) -> None:
        """What the coach has made of the visitor's part in it, as a value that JSON can hold."""

    async def finished_game(self, game_id: str) -> StoredGame | None: ...

    async def keep_opened(self, record: Record) -> str:
        """Keep a record, unless it is here already. Returns its id."""

    async def delete_opened(self, game_id: str) -> None: ...

    async def saved(self) -> Collections:
        """Without the days' tries, or the notes on deals, which hold hands of games in play."""

    async def tries(self, name: str = "") -> dict[str, Try]:
        """The first try at each day's deals, by name, or only the one that is named."""

    async def save(self, items: Sequence[Item]) -> None:
        """All of them or, with a Refusal that names the limit, none."""

    async def notes_on(self, commitment: str) -> list[Any]:
        """Ask only for a game that is over."""

    async def archive(self) -> Archive: ...

    async def load(self, archive: Archive) -> Loaded:
        """Add whatever is not here already. If that fails midway, doing it again finishes it."""


class Friends(Protocol):
    """What only a host that other people can reach has."""

    has_lobby: bool

    async def tables(self, page: int) -> list[SharedTable]: ...

    async def empty_table(self, setup: Setup) -> str | None:
        """One of this visitor's that is as good as a new one."""

    async def everyones_tries(self, name: str) -> list[Try]:
        """The latest of those that were made here."""

    async def other_devices(self) -> int: ...

    async def has_account(self) -> bool: ...

    async def require_no_live_game(self) -> None:
        """Raises while the visitor has a seat in a live game with other people."""

    def address(self) -> str | None:
        """The one to give other devices, or None if they cannot reach this host."""

    def invitation(self, table_id: str) -> Json:
        """What the table's page needs to show it."""


class Visit(Protocol):
    query: Mapping[str, str]
    visitor: Visitor
    host: Host
    library: Library

    @property
    def friends(self) -> Friends | None: ...

    async def body(self, most: int, cost: Cost | None = None) -> str:
        """Refuses more than `most` bytes. Each byte is spent as it arrives."""

    def spend(self, cost: Cost, amount: int = 1) -> None:
        """Refuses if the visitor has had their share."""

    async def table(self, table_id: str) -> tuple[Session, Visitor]:
        """The table, and who the visitor is there. Raises `no_table()`."""

    async def aside(self, work: Callable[[], _Result]) -> _Result:
        """Do a longer piece of work where it holds up nobody else."""

    async def compute(self, job: Callable[[], _Result]) -> _Result:
        """Run a job that could hold up others even from `aside`. It can be pickled."""

    async def search(self, job: Callable[[], _Result]) -> _Result:
        """Run a job that needs the kernel and can be pickled. May raise Preparing."""

    def reviewed(self, game_id: str) -> "dict[tuple[int, int], DealReview]":
        """The host's cache of that game's deals, by number and seat."""


def no_table() -> Refusal:
    return Refusal("There is no table here for you. Check the link, or make a new one.", "missing")


def too_much(most: int) -> Refusal:
    return Refusal(f"That is too much to send: the limit is {most:,} bytes.", "oversized")


async def read_form(visit: Visit, most: int = MAX_FORM) -> dict[str, str]:
    return dict(parse_qsl(await visit.body(most)))


async def ask_coach(visit: Visit, job: Callable[[], _Result]) -> _Result:
    try:
        return await visit.search(job)
    except ValueError as error:
        raise Refusal(f"{error}.") from None


async def require_no_live_game(visit: Visit) -> None:
    """For whatever could be pointed at a position of the visitor's own choosing."""
    if visit.friends:
        await visit.friends.require_no_live_game()
