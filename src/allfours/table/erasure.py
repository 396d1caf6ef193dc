"""Taking a deleted player out of a table: their seat, their name and their words."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from allfours.core.rules.seats import seat_names
from allfours.core.text.record import Record
from allfours.table import entries as log
from allfours.table.decisions import resigning_ends_game
from allfours.table.entries import DELETED_NAME, Entry, Visitor
from allfours.table.state import Table

Numbered = tuple[int, Entry]


def personal_entries(
    entries: Iterable[Numbered], visitors: Collection[Visitor]
) -> Iterator[Numbered]:
    """The entries of one log that hold these visitors' names or words. Moves may be left out."""
    table = None
    for sequence, entry in entries:
        if isinstance(entry, log.Opened):
            table = Table.opened("", entry, 0)
        elif table and not isinstance(entry, log.Started):  # Who sat where needs no game.
            if _is_theirs(entry, table, visitors):
                yield sequence, entry
            table = table.after(entry, 0)


def _is_theirs(entry: Entry, table: Table, visitors: Collection[Visitor]) -> bool:
    info = table.info
    match entry:
        case log.Named(visitor=visitor) | log.Titled(visitor=visitor):
            return visitor in visitors
        case log.Paired(seats=seats):
            return any(who in visitors for who in seats)
        case log.Said(seat=int(seat)):
            return info.seats[seat] in visitors
        case log.Said(name=name):  # An onlooker's line has only their name.
            named = (who for who in visitors if info.names.get(who))
            return any(info.chat_name(who) == name for who in named)
    return False


def blanked(entry: Entry, visitors: Collection[Visitor]) -> Entry:
    match entry:
        case log.Named():
            return replace(entry, name=DELETED_NAME)
        case log.Titled():
            return replace(entry, title="")
        case log.Paired(seats=seats, names=names):
            pairs = zip(seats, names, strict=True)
            kept = [DELETED_NAME if who in visitors else name for who, name in pairs]
            return replace(entry, names=kept)
        case log.Said():
            return entry.erased()
    return entry


def departure(table: Table, visitors: Collection[Visitor]) -> Entry | None:
    """The next step of leaving for good. A game in play is left as by resigning."""
    info = table.info
    if info.closed:
        return None
    others = [who for who in info.seats if who and who not in visitors]
    seat = next((seat for seat, who in enumerate(info.seats) if who in visitors), None)
    if seat is not None:
        if table.live and not others and table.permissions.leave:
            return log.Stopped(seat=None)
        if table.live and resigning_ends_game(table, seat):
            return log.Stopped(seat=seat)
        is_about_to_start = not (table.permissions.start or table.latest)
        return log.Closed() if is_about_to_start else log.Freed(seat=seat)
    if info.host in visitors and not info.reserved:
        return log.HandedOver(host=others[0]) if others else log.Closed()
    return None


def record_without(record: Record, seats: Iterable[int]) -> Record:
    """The proof of the shuffle does not cover names, so it still holds."""
    compass = seat_names(record.rules)
    return record.tagged({compass[seat].lower(): DELETED_NAME for seat in seats})
