"""Whatever is asked during one transaction shares the next, and so its cost."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")


class Batcher(Generic[_Job, _Result]):
    def __init__(
        self,
        run: Callable[[list[_Job]], Awaitable[Sequence[_Result]]],
        most: int | None = None,
        linger: float = 0.0,
    ) -> None:
        """`run` gives a result for each job, of which it is given at most `most`.

        After jobs have come together, the next batch gathers for `linger` seconds.
        """
        self._run, self._most, self._linger = run, most, linger
        self._waiting: list[tuple[_Job, asyncio.Future[_Result]]] = []
        self._running: asyncio.Task[None] | None = None

    def submit(self, job: _Job) -> Awaitable[_Result]:
        self._waiting.append((job, answer := asyncio.get_running_loop().create_future()))
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run_all())
        return answer

    async def _run_all(self) -> None:
        while queue := self._waiting:
            batch = queue[: self._most]
            self._waiting = queue[len(batch) :]
            try:
                results = await self._run([job for job, _ in batch])
            except Exception as error:
                # Those that the batch had no room for would each wait as long, to be told the same.
                del self._waiting[: len(queue) - len(batch)]
                for _, answer in queue:
                    if not answer.done():
                        answer.set_exception(error)
            else:
                for (_, answer), result in zip(batch, results, strict=True):
                    if not answer.done():
                        answer.set_result(result)
                if self._linger and (len(batch) > 1 or self._waiting):
                    await asyncio.sleep(self._linger)
