"""A server to put under load, in a process of its own on loopback."""

import os
import socket
import subprocess
import sys
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import urlencode

import psutil

from allfours.server.base.guard import COOKIE

LOOPBACK = "127.0.0.1"
PATIENCE = 120


class LoadError(Exception):
    """The run went wrong, so it has no figures."""


@dataclass
class Target:
    port: int
    process: psutil.Process
    startup_seconds: float = 0.0

    def read(self, path: str, cookie: str = "", form: Mapping[str, str] | None = None) -> str:
        """The reply's text, or where it leads."""
        with closing(HTTPConnection(LOOPBACK, self.port, timeout=PATIENCE)) as link:
            method, body = ("POST", urlencode(form)) if form else ("GET", None)
            link.request(method, path, body, {"Cookie": f"{COOKIE}={cookie}"})
            response = link.getresponse()
            text = response.read().decode()
        if response.status >= 400:
            raise LoadError(f"the server answered {path} with status {response.status}")
        return response.headers.get("Location", text)

    def open_table(self, cookie: str, form: Mapping[str, str]) -> str:
        made = self.read("/tables", cookie, {"game": "all-fours", "players": "2", **form})
        return made.removeprefix("/t/")

    def processor_seconds(self) -> float:
        return float(sum(sum(each.cpu_times()[:2]) for each in self._family()))

    def event_loop_seconds(self) -> float:
        """The main thread's share of the processor seconds."""
        thread = self._family()[-1].threads()[0]
        return float(thread.user_time + thread.system_time)

    def megabytes(self) -> float:
        return float(sum(each.memory_info().rss for each in self._family())) / 1e6

    def _family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's Python only launches the real one."""
        return [self.process, *(self.process.children() if sys.platform == "win32" else ())]


def home_of(table_id: str, targets: Sequence[Target]) -> Target:
    """Where the manual's proxy would send all of a table's seats."""
    return targets[zlib.crc32(table_id.encode()) % len(targets)]


@contextmanager
def serving(
    database: str, per_address: int = 1_000_000, *, lobby: bool = False
) -> Iterator[Target]:
    """Every seat comes from one address. Each browser's own limits still hold."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    options = ["--host", LOOPBACK, "--per-address", str(per_address), "--port", str(port)]
    command = [sys.executable, "-m", "allfours", "serve", *options, *["--lobby"] * lobby]
    environment = {name: value for name, value in os.environ.items() if "ALLFOURS_" not in name}
    environment |= {"ALLFOURS_DATABASE": database, "ALLFOURS_LOG_LEVEL": "warning"}
    began = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            target = Target(port, psutil.Process(process.pid))
            while not target.startup_seconds:
                if process.poll() is not None or time.perf_counter() - began > PATIENCE:
                    raise LoadError("the server did not start")
                time.sleep(0.005)
                with suppress(ConnectionError):
                    target.read("/healthz")
                    target.startup_seconds = time.perf_counter() - began
            yield target
        finally:
            process.terminate()
