import asyncio
from contextlib import closing

from sqlalchemy import event, literal, select

from allfours.log.errors import Refusal
from allfours.server.base.store.database import Database
from tests.event_loop import run_async


def test_small_reads_share_a_transaction_and_a_refusal_is_only_its_askers(database):
    def doubled(connection, number):
        if number == 3:
            raise Refusal("not three")
        return connection.scalar(select(literal(2 * number)))

    async def ask_at_once():
        asked = (opened.glance(doubled, number) for number in range(5))
        return await asyncio.gather(*asked, return_exceptions=True)

    with closing(Database(database)) as opened:
        begun = []
        event.listen(opened.engine, "begin", begun.append)
        answers = run_async(ask_at_once())
    assert list(map(str, answers)) == ["0", "2", "4", "not three", "8"]
    assert len(begun) == 1
