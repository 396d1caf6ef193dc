"""What only a table for friends allows: moving people, late arrivals, a name and a season."""

from allfours.core.events import Called, Discarded, Played
from allfours.log.errors import Refusal
from allfours.table import commands as ask
from allfours.table import entries as log
from allfours.table.entries import Entry, Visitor
from allfours.table.state import Table

Command = ask.AtSeat | ask.Answer | ask.Swap | ask.Title | ask.NewSeason


def decide(table: Table, visitor: Visitor, command: Command) -> Entry | None:
    if not table.permissions.regular:
        raise Refusal("Only a table for friends allows that.")
    if isinstance(command, ask.AtSeat):
        return _ask_in(table, visitor, command.seat)
    if isinstance(command, ask.Answer):
        return _answer(table, visitor, command)
    if not table.may_host(visitor):
        raise Refusal("Only the host can do that.")
    if isinstance(command, ask.Title):
        title = ask.checked_name(command.title)
        return None if title == table.info.title else log.Titled(visitor, title)
    if table.live:
        raise Refusal("Do that when this game is over.")
    if isinstance(command, ask.NewSeason):
        return log.NewSeason() if table.info.season.games else None
    seats = table.info.seats
    if not {command.seat, command.other} <= set(range(len(seats))):
        raise Refusal("There is no such seat.")
    is_change = seats[command.seat] != seats[command.other]
    return log.Swapped(command.seat, command.other) if is_change else None


def open_seats(table: Table, visitor: Visitor) -> list[int]:
    """Those that this visitor may ask for. A record has one person for a seat, and one each."""
    table_game, requests = table.live, table.info.requests
    if not (table_game and table.permissions.regular) or visitor in table_game.players:
        return []
    if any(each.visitor == visitor for each in requests):
        return []
    wanted = {each.seat for each in requests if not table.info.is_away(each.visitor)}
    return [seat for seat, who in enumerate(table_game.players) if not (who or seat in wanted)]


def _ask_in(table: Table, visitor: Visitor, seat: int) -> Entry | None:
    if any((each.visitor, each.seat) == (visitor, seat) for each in table.info.requests):
        return None
    if seat not in open_seats(table, visitor):
        raise Refusal("That seat is not free to ask for.")
    return log.AskedIn(visitor, seat)


def _answer(table: Table, visitor: Visitor, command: ask.Answer) -> Entry | None:
    request = next((each for each in table.info.requests if each.id == command.request), None)
    if request is None:
        raise Refusal("They are no longer waiting.", "stale")
    if not (table.may_host(visitor) or (visitor == request.visitor and not command.agrees)):
        raise Refusal("Only the host can do that.")
    is_repeat = command.agrees and request.after_deal is not None
    return None if is_repeat else log.Answered(request.id, command.agrees)


def due_seating(table: Table) -> log.Sat | None:
    """It comes before any bot's move. Someone who is away then waits for another deal."""
    if not (table.info.requests and (table_game := table.live)):
        return None
    game = table_game.game
    acted = {e.seat for e in game.state.events if isinstance(e, Called | Played | Discarded)}
    for _, visitor, seat, after_deal in table.info.requests:
        is_new = after_deal is not None and game.deal_number > max(
            after_deal, table_game.undone_from
        )
        if is_new and seat not in acted and not table.info.is_away(visitor):
            return log.Sat(visitor, seat)
    return None
