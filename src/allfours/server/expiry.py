"""Closes tables that nobody has used for a long time, and later deletes their logs.

Closing abandons any game in play. Every game stays in its players' histories.
"""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from typing import TYPE_CHECKING

from allfours.server.failures import logger, report
from allfours.server.store.database import StoreError
from allfours.server.tables.entries import Closed
from allfours.server.tables.table import Table

if TYPE_CHECKING:
    from allfours.server.hub import Hub

_SHARE_OF_TIME = 0.05
"""However great the backlog, those who are playing must not notice it."""


async def expire(hub: Hub, seconds: float) -> None:
    since, done = time.time() - seconds, Counter[str]()
    while candidates := await hub.logs.maybe_idle(since, most=100):
        for table_id, closed, last_entry_at in candidates:
            began = time.monotonic()
            if last_entry_at >= since:
                await hub.logs.note_use(table_id, last_entry_at)
            elif closed:
                await hub.logs.forget(table_id)
                done["deleted"] += 1
            else:
                done["closed"] += await _close(hub, table_id, since)
            await asyncio.sleep((time.monotonic() - began) / _SHARE_OF_TIME)
    if done.total():
        logger.info("expiry closed %d tables and deleted %d", done["closed"], done["deleted"])


async def _close(hub: Hub, table_id: str, since: float) -> bool:
    def closing(table: Table) -> Closed | None:
        return Closed() if table.at < since and not table.company.closed else None

    try:
        room = await hub.room(table_id)
        return room is not None and await room.submit(closing)
    except StoreError:
        raise
    except Exception as error:
        report("a table's log is damaged, so expiry passed over it", error)
        await hub.logs.note_use(table_id, time.time())
        return False
