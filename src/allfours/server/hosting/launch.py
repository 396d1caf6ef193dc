"""Starts a server, and stops it cleanly."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace

import uvicorn
from prometheus_client import start_http_server
from starlette.types import ASGIApp

import allfours
from allfours.server.app import create_app
from allfours.server.base import limits
from allfours.server.base.failures import logger, start_logging
from allfours.server.base.garbage import collect_in_short_steps
from allfours.server.base.settings import Settings
from allfours.server.base.store.database import Database
from allfours.server.hosting import signals
from allfours.server.hosting.listener import ListenError, allow_many_sockets, listen

_LAST_WAIT = 5
"""Seconds for a write that is under way when the server has stopped."""


def _web_server(app: ASGIApp, settings: Settings) -> uvicorn.Server:
    allow_many_sockets()
    sys.setswitchinterval(
        0.001
    )  # A commit asks for the GIL many times, and every move waits for it.
    collect_in_short_steps()
    return uvicorn.Server(
        uvicorn.Config(
            app,
            access_log=False,  # A table's address is its invitation.
            loop="asyncio",  # uvloop would go round the listener's guards.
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
            timeout_graceful_shutdown=_LAST_WAIT,
        )
    )


def run(settings: Settings, ready: Callable[[Settings], None], *, or_next_port: bool) -> None:
    """Serve until told to stop, as the process's whole job. Raises ListenError, StoreError."""
    start_logging(settings.log_level)
    signals.stop_on_signals()
    with (
        suppress(KeyboardInterrupt),
        listen(settings.host, settings.port, or_next=or_next_port) as listener,
        closing(Database(settings.database)) as database,
        signals.finally_even_if_closed(database.checkpoint),
    ):
        settings = replace(settings, port=listener.getsockname()[1])
        _serve_metrics(settings)
        server = _web_server(create_app(settings, database), settings)
        logger.info("allfours %s is starting, on %s", allfours.__version__, database.name)
        with suppress(OSError):  # Its output may be a file on a full disk.
            ready(settings)
        try:
            server.run([listener])
        finally:
            last_resort = threading.Timer(_LAST_WAIT, _give_up)
            last_resort.daemon = True
            last_resort.start()
    logger.info("stopped")


def _serve_metrics(settings: Settings) -> None:
    if settings.metrics_port is not None:
        try:
            start_http_server(settings.metrics_port, settings.metrics_host)
        except OSError as error:
            raise ListenError(settings.metrics_host, settings.metrics_port, error) from None


def _give_up() -> None:
    """A thread that is stuck on the database would keep the process alive for ever."""
    logger.warning("stopped without waiting any longer; every move that was shown is stored")
    os._exit(1)
