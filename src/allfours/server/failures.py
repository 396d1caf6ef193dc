"""Logs a failure without the values in it, any of which could be a live card or a secret."""

import logging
import traceback

from allfours.server.store.database import StoreError

logger = logging.getLogger("allfours")


def report(what: str, error: BaseException) -> None:
    if isinstance(error, StoreError):
        logger.warning("%s: %s", what, error)
    else:
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("%s: %s\n%s", what, type(error).__name__, frames)
