"""A real Dask scheduler and workers, each in a process of its own, on loopback."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest

from allfours.arena import BotError, Match, cluster, run
from allfours.kernel.policy.weights import SHIPPED
from tests.serving import eventually, free_port
from tests.support import allfours

BOT = """
import os, pathlib, signal
from allfours.bots import create

def doomed(seed):
    '''The worker that makes the thirtieth bot of its own is killed, once.'''
    doomed.made = getattr(doomed, "made", 0) + 1
    if doomed.made == 30 and os.environ.get("DOOMED"):
        pathlib.Path("died").touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return create("casual", seed)
"""


@pytest.fixture
def dask(tmp_path):
    """Starts parts of a cluster, and gives the scheduler's address."""
    (tmp_path / "mybot.py").write_text(BOT)
    address = f"tcp://127.0.0.1:{free_port()}"
    with ExitStack() as started:

        def start(*arguments, **variables):
            process = subprocess.Popen(
                [sys.executable, "-m", "dask", *arguments, "--no-dashboard"],
                cwd=tmp_path,
                env={
                    **os.environ,
                    "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path]),
                    **variables,
                },
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            started.enter_context(process)
            started.callback(process.kill)
            return process

        def worker(**variables):
            options = ["--no-nanny", "--nthreads", "1", "--host", "127.0.0.1"]
            return start("worker", address, *options, **variables)

        ready = tmp_path / "scheduler.json"
        where = ["--host", address, "--dashboard-address", "127.0.0.1:0"]
        start("scheduler", *where, "--scheduler-file", str(ready))
        eventually(ready.exists)
        yield address, worker


def figures(result):
    assert result.returncode == 0, result.stderr
    return {name: value for name, value in json.loads(result.stdout).items() if "think" not in name}


def test_a_cluster_that_loses_a_worker_gives_the_result_of_one_machine(dask, tmp_path):
    from distributed import Client

    address, worker = dask
    doomed, _ = worker(DOOMED="1"), worker()
    with Client(address, timeout=60, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    match = ("arena", "mybot:doomed", "beginner", "--groups", 150, "--seed", 5, "--json")
    spread = allfours(*match, "--scheduler", address, cwd=tmp_path)
    assert (tmp_path / "died").exists()
    assert doomed.wait(10) == -9
    assert figures(spread) == figures(allfours(*match, "--jobs", 1, cwd=tmp_path))


@pytest.mark.slow
def test_a_cluster_that_cannot_be_used_is_named(dask, tmp_path, monkeypatch):
    """One test for all the causes, since each cluster takes seconds to start."""
    address, worker = dask
    monkeypatch.setattr(cluster, "PATIENCE", 3)
    with pytest.raises(ValueError, match="has no workers"), cluster.cluster(address):
        pass
    worker()
    nowhere = f"tcp://127.0.0.1:{free_port()}"
    with pytest.raises(ValueError, match="cannot reach"), cluster.cluster(nowhere):
        pass

    (ours := tmp_path / "ours").mkdir()
    shutil.copy(SHIPPED, ours / "mine.npz")
    np.savez(tmp_path / "mine.npz", **dict(np.load(SHIPPED), command="stale"))
    monkeypatch.chdir(ours)
    monkeypatch.setattr(cluster, "PATIENCE", 120)
    match = Match("mine.npz", "casual", groups=2, seed=1)
    with cluster.cluster(address) as (executor, jobs):
        with pytest.raises(BotError, match=r"a worker's mine\.npz is not the file"):
            run(match, jobs, executor)
        shutil.copy(SHIPPED, tmp_path / "mine.npz")
        spread, alone = run(match, jobs, executor), run(match, 1)
        assert (spread.win_rate, spread.points_a_deal) == (alone.win_rate, alone.points_a_deal)

    monkeypatch.setattr("allfours.__version__", "99")
    with pytest.raises(ValueError, match="and needs 99"), cluster.cluster(address):
        pass
