"""The listening socket, and what keeps a peer that stops reading from costing memory."""

import errno
import os
import selectors
import socket
import sys
from contextlib import suppress
from typing import Any, ClassVar
from weakref import WeakSet

from allfours.server.base import garbage, limits, metrics

_PORTS_TO_TRY = 20
_OPEN_FILES = 65_536
_SYSTEM_BUFFER = 65_536
_UNREAD_FOR_MS = 60_000


class ListenError(Exception):
    def __init__(self, host: str, port: int, error: OSError) -> None:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        super().__init__(f"cannot listen on {host} port {port}: {cause}")


def listen(host: str, port: int, *, or_next: bool) -> socket.socket:
    """Trying the next ports in order, not any free one, keeps the address the same next time."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    candidates = [*range(port, min(port + _PORTS_TO_TRY, 65_536)), 0] if or_next else [port]
    while True:
        try:
            made = socket.create_server((host, candidates.pop(0)), family=family, backlog=2048)
        except OSError as error:
            if not candidates or error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise ListenError(host, port, error) from None
        else:
            # Connections inherit these. Without the second, closing one waits until it is read.
            made.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)
            if sys.platform == "linux":
                made.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_FOR_MS)
            # Unless the protocol is named, asyncio omits TCP_NODELAY and replies wait 40 ms.
            return _Listener(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, made.detach())


class _Listener(socket.socket):
    _accepted: ClassVar["WeakSet[_Connection]"] = WeakSet()

    def accept(self) -> tuple[socket.socket, Any]:
        plain, address = super().accept()
        garbage.note(garbage.CONNECTION)
        self._accepted.add(made := _Connection(self.family, self.type, self.proto, plain.detach()))
        return made, address

    def close(self) -> None:
        """Stopping would otherwise wait for those who have stopped reading."""
        for connection in self._accepted:
            with suppress(OSError, ValueError):  # It has closed already.
                if connection.is_full():
                    connection.shutdown(socket.SHUT_RDWR)
        super().close()


class _Connection(socket.socket):
    _received = 0

    def is_full(self) -> bool:
        with selectors.DefaultSelector() as selector:
            selector.register(self, selectors.EVENT_WRITE)
            return not selector.select(0)

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        """Uvicorn answers every ping itself, however many answers lie unread."""
        data = super().recv(size, flags)
        self._received += len(data)
        if self._received > limits.MAX_UNSENT:
            self._received = 0
            if self.is_full():
                metrics.SLOW_READERS.inc()
                raise ConnectionAbortedError
        return data


def allow_many_sockets() -> None:
    """The usual limit on open files, 256 or 1,024, is a few hundred tables."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))
