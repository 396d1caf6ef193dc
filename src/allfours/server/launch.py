"""Starts a server."""

import errno
import logging
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

import uvicorn
from starlette.types import ASGIApp

from allfours.server import limits
from allfours.server.app import create_app
from allfours.server.hub import Hub
from allfours.server.settings import Settings
from allfours.server.store.database import Database

_PORTS_TO_TRY = 20


def listen(host: str, port: int, *, or_next: bool) -> socket.socket:
    """Trying the next ports in order, not any free one, keeps the address the same next time."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(port, min(port + _PORTS_TO_TRY, 65_536)) if or_next else ():
        try:
            return socket.create_server((host, candidate), family=family, backlog=2048)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return socket.create_server((host, 0 if or_next else port), family=family, backlog=2048)


def web_server(app: ASGIApp, settings: Settings) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            app,
            access_log=False,  # A table's address is its invitation.
            log_config=None,
            log_level="warning",
            server_header=False,
            proxy_headers=settings.public_url is not None,
            forwarded_allow_ips=settings.trusted_proxies,
            ws="websockets-sansio",
            ws_max_size=64 * limits.MAX_MESSAGE,
            ws_ping_interval=10,
            ws_ping_timeout=10,
            ws_per_message_deflate=False,  # It would cost more memory than a table does.
            timeout_graceful_shutdown=3,
        )
    )


def run(settings: Settings, listener: socket.socket, ready: Callable[[Settings], None]) -> None:
    """Serve until Ctrl-C or SIGTERM. Raises StoreError if the database cannot be used."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    settings = replace(settings, port=listener.getsockname()[1])
    with listener, closing(Database(settings.database)) as database, suppress(KeyboardInterrupt):
        server = web_server(create_app(Hub(settings, database)), settings)
        ready(settings)
        server.run([listener])
