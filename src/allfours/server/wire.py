"""Uvicorn's socket, made to send without waiting and to let go of a browser that stops reading.

Left alone, it would keep megabytes for one, wait for ever to close it, and answer all its pings.
"""

import asyncio
import socket
from typing import ClassVar

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from allfours.server import limits, metrics

_SYSTEM_BUFFER = 65_536


class Wire(WebSocketsSansIOProtocol):
    _pushed: ClassVar[list[tuple["Wire", bytes]]] = []

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.app_state = {**self.app_state, "push": self.push}
        link = transport.get_extra_info("socket")
        link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)

    def push(self, text: bytes) -> None:
        """The application has this as `socket.state.push`, once it has accepted the socket.

        All sockets' messages go out together in the loop's next turn, since the tables' code runs
        slower with system calls in the midst of it.
        """
        if not Wire._pushed:
            self.loop.call_soon(Wire._send_pushed)
        Wire._pushed.append((self, text))

    @staticmethod
    def _send_pushed() -> None:
        pushed, Wire._pushed = Wire._pushed, []
        for wire, text in pushed:
            if not (wire.close_sent or wire.transport.is_closing()):
                wire.conn.send_text(text)
                wire.transport.write(b"".join(wire.conn.data_to_send()))
                wire._let_go(beyond=limits.MAX_UNSENT)

    def handle_ping(self) -> None:
        if not self.transport.is_closing():
            super().handle_ping()
            self._let_go(beyond=limits.MAX_UNSENT)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._let_go(beyond=0)

    def shutdown(self) -> None:
        super().shutdown()
        self._let_go(beyond=0)

    def _let_go(self, beyond: int) -> None:
        """It loses nothing, since on coming back it is sent the whole table."""
        if self.transport.get_write_buffer_size() > beyond:
            metrics.SLOW_READERS.inc()
            self.transport.abort()
