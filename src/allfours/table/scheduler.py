"""What a table does by itself. Any process may try a task, since the log takes it only once."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from allfours.log.ids import new_secret
from allfours.table import among_friends, among_strangers
from allfours.table import entries as log
from allfours.table.decisions import MAX_DEALS
from allfours.table.entries import Entry, Visitor
from allfours.table.reservation import has_had_its_deals
from allfours.table.state import Table

AWAY_AFTER = 4.0
"""Seconds without a connection, which is longer than a reload takes."""
PROCESS_UNKNOWN_FOR = 8.0
"""Seconds that a process has to show that it lives before its visitors count as away."""


@dataclass
class LocalState:
    """What one process knows about a table that the log does not."""

    process: str
    living_processes: Container[str]
    since: float
    connected: Mapping[Visitor, object]
    left_at: Mapping[Visitor, float]


class Task(NamedTuple):
    due: float
    entry: Entry | None
    """None when it is a bot's turn, whose entry takes thought."""


def deadline(table: Table, local: LocalState) -> float | None:
    """When a bot stands in for the person to act. Nobody is timed whom no other person awaits."""
    clock = table.info.setup.clock
    if not clock or not table.live or table.live.undo_votes:
        return None
    seat, people = table.live.game.to_act, table.people_playing()
    # Where leaving loses the game, even a leaver awaits the result.
    awaited = len(people) > 1 if table.permissions.leave else table.live.people > 1
    if seat is None or seat not in people or not awaited:
        return None
    return max(table.clock_starts[seat], local.since) + clock


def next_task(table: Table, local: LocalState) -> Task | None:
    info, table_game = table.info, table.live
    if info.closed:
        return None
    tasks = _attendance(table, local) if table.permissions.guests else []
    if info.strangers:
        tasks += map(Task._make, among_strangers.duties(table, info.strangers, local.since))
    if table_game is None:
        if info.secret is None and table.permissions.rematch:
            tasks.append(Task(0, log.Committed(secret=new_secret())))
    elif table_game.game.deal_number > MAX_DEALS or has_had_its_deals(
        info.reserved, table_game.game
    ):
        tasks.append(Task(0, log.Stopped(seat=None)))
    elif seating := among_friends.due_seating(table):
        tasks.append(Task(0, seating))
    elif (seat := table_game.game.to_act) is not None:
        people = table.people_playing()
        if table_game.playing_out or (people and seat not in people):
            tasks.append(Task(1, None))
        elif local.connected and (due := deadline(table, local)):
            tasks.append(Task(due, log.StoodIn(seat=seat, playing=True)))
    return min(tasks, key=lambda task: task.due, default=None)


def attends(table: Table, visitor: Visitor) -> bool:
    """Whether the table tracks this visitor's coming and going. Between games, anyone may sit."""
    return table.permissions.guests and (not table.live or table.info.knows(visitor))


def _attendance(table: Table, local: LocalState) -> list[Task]:
    present = table.info.present
    tasks = [
        Task(0, log.Arrived(visitor=visitor, process=local.process))
        for visitor in local.connected
        if visitor not in present and attends(table, visitor)
    ]
    for visitor, (process, since) in present.items():
        if process == local.process:
            if visitor not in local.connected:
                due = local.left_at.get(visitor, local.since) + AWAY_AFTER
                tasks.append(Task(due, log.Left(visitor=visitor)))
        elif process not in local.living_processes:
            due = max(since, local.since) + PROCESS_UNKNOWN_FOR
            tasks.append(Task(due, log.Left(visitor=visitor)))
    return tasks
