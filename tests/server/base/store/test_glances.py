import asyncio
from contextlib import closing

from sqlalchemy import event, literal, select

from allfours.log.errors import Refusal
from allfours.server.base.store.batching import Batcher
from allfours.server.base.store.database import Database
from allfours.server.base.store.glances import Glances
from tests.event_loop import run_async


def test_small_reads_share_a_transaction_and_a_refusal_is_only_its_askers(database):
    def doubled(connection, number):
        if number == 3:
            raise Refusal("not three")
        return connection.scalar(select(literal(2 * number)))

    async def ask_at_once():
        asked = (glances.read(doubled, number) for number in range(5))
        return await asyncio.gather(*asked, return_exceptions=True)

    with closing(Database(database)) as opened:
        begun, glances = [], Glances(opened)
        event.listen(opened.engine, "begin", begun.append)
        answers = run_async(ask_at_once())
    assert list(map(str, answers)) == ["0", "2", "4", "not three", "8"]
    assert len(begun) == 1


def test_a_batch_gathers_only_after_jobs_have_come_together():
    batches = []

    async def run(jobs):
        batches.append(jobs)
        return jobs

    async def submit_in_turn():
        batcher = Batcher(run, linger=3600)
        for lone in "ab":
            await batcher.submit(lone)
        await asyncio.gather(*map(batcher.submit, "cd"))
        late = asyncio.ensure_future(batcher.submit("e"))
        await asyncio.wait([late], timeout=0.05)
        late.cancel()

    run_async(submit_in_turn())
    assert batches == [["a"], ["b"], ["c", "d"]]
