"""A Dask cluster as the arena's workers. It needs the `dask` extra."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from distributed import Client, KilledWorker

import allfours
from allfours.arena.entrants import BotError

PATIENCE = 10
"""Seconds to wait for the scheduler, and then for its first worker."""


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many tasks it can run at once. Dask redoes what a lost worker had."""
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise ValueError(f"the Dask scheduler at {address} has no workers") from None
        _require_same_version(client)
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except KilledWorker as error:
            raise BotError("one group killed several workers: a bot may be ending them") from error
        except CancelledError as error:
            raise ValueError(f"the Dask scheduler at {address} went away") from error


def _require_same_version(client: Client) -> None:
    def version() -> str | None:  # Local, so that it is sent whole to a worker that lacks us.
        from importlib import import_module, util

        return import_module("allfours").__version__ if util.find_spec("allfours") else None

    for worker, theirs in client.run(version, on_error="ignore").items():
        if theirs != allfours.__version__:
            has = f"allfours {theirs}" if theirs else "no allfours"
            raise ValueError(f"the worker {worker} has {has}, and needs {allfours.__version__}")
