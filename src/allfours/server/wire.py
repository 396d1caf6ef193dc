"""Uvicorn's socket, made to let go of a browser that has stopped reading.

Left alone, it would keep megabytes for one, wait for ever to close it, and answer all its pings.
"""

import asyncio
import socket

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from allfours.server import limits, metrics


class Wire(WebSocketsSansIOProtocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        link = transport.get_extra_info("socket")
        link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.MAX_UNSENT)
        self.transport.set_write_buffer_limits(limits.MAX_UNSENT)

    def handle_ping(self) -> None:
        if self.transport.is_closing():
            return
        super().handle_ping()
        if self.transport.get_write_buffer_size() > 2 * limits.MAX_UNSENT:
            self._let_go()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._let_go()

    def shutdown(self) -> None:
        super().shutdown()
        self._let_go()

    def _let_go(self) -> None:
        if self.transport.get_write_buffer_size():
            metrics.SLOW_READERS.inc()
            self.transport.abort()
