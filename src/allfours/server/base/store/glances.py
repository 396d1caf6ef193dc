"""Small reads that a crowd asks for. Those that come together share a transaction."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from sqlalchemy import Connection

from allfours.log.errors import Refusal
from allfours.server.base.store.batching import Batcher
from allfours.server.base.store.database import Database

_Result = TypeVar("_Result")
_Work = Callable[[Connection], Any]
_AT_ONCE = 50


class Glances:
    """They wait for one another and fail together, so each kind of read has its own."""

    def __init__(self, database: Database) -> None:
        self._batches = Batcher[_Work, Any](lambda works: database.read(_answers, works), _AT_ONCE)

    async def read(self, work: Callable[..., _Result], *args: object) -> _Result:
        answer = await self._batches.submit(lambda connection: work(connection, *args))
        if isinstance(answer, Refusal):
            raise answer
        return cast(_Result, answer)


def _answers(connection: Connection, works: list[_Work]) -> list[Any]:
    return [_answer(connection, work) for work in works]


def _answer(connection: Connection, work: _Work) -> Any:
    try:
        return work(connection)
    except Refusal as refusal:
        return refusal.with_traceback(None)
