"""Who may do what at a table: each command becomes one entry, or nothing, or a refusal."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from allfours.core import referee
from allfours.core.actions import ACTIONS
from allfours.core.errors import IllegalAction
from allfours.core.fairness import commitment_to
from allfours.core.hidden.claiming import claimed_actions
from allfours.core.state import Phase
from allfours.core.takeback import actions_to_undo
from allfours.log.errors import Refusal
from allfours.log.ids import new_id
from allfours.table import among_friends, among_strangers, consequences, reservation
from allfours.table import commands as ask
from allfours.table import entries as log
from allfours.table.entries import Entry, Visitor
from allfours.table.state import Table
from allfours.table.strangers import phrases
from allfours.table.table_game import TableGame

MAX_ENTRIES = 50_000
"""Some 300 games. A game in play may still be finished."""
SEAT_KEPT = 120
"""Seconds of absence before anyone but the host may free a seat."""
MAX_DEALS = 300
MAX_NAMES = 100
MAX_CONTRIBUTIONS = 3
"""For one person in one game, who may have several browsers open."""
_NO_HOST = "Nobody is the host among strangers, so nobody can do that."
_MOVES: dict[str, Entry] = {action: log.Moved(action=str(action)) for action in ACTIONS}


def decide(table: Table, visitor: Visitor, command: ask.Command, now: float) -> Entry | None:
    if table.info.closed:
        raise Refusal("This table has closed.", "stale")
    if table.sequence >= MAX_ENTRIES and not isinstance(command, ask.Play | ask.Stop):
        raise Refusal("This table has been in use for too long. Make a new one.", "limit")
    try:
        match command:
            case ask.Play():
                return _play(table, visitor, command)
            case ask.EndDeal():
                return _end_deal(table, visitor, command)
            case ask.Undo():
                return _undo(table, visitor, command)
            case ask.Stop():
                return _stop(table, visitor, command)
            case ask.Start():
                return _start(table, visitor, command)
            case ask.Contribute():
                return _contribute(table, visitor, command)
            case ask.Configure():
                return _configure(table, visitor, command)
            case ask.AtSeat(type="free"):
                return _free(table, visitor, command.seat, now)
            case ask.AtSeat(type="mute" | "unmute"):
                return _mute(table, visitor, command)
            case ask.AtSeat(type="sit"):
                return _sit(table, visitor, command.seat)
            case (
                ask.AtSeat(type="ask-in")
                | ask.Answer()
                | ask.Swap()
                | ask.Title()
                | ask.NewSeason()
            ):
                return among_friends.decide(table, visitor, command)
            case ask.ChooseFace(face=face):
                _require(table.info.knows(visitor), "Sit down, or give your name, first.", "stale")
                return (
                    None if table.info.faces.get(visitor) == face else log.ChoseFace(visitor, face)
                )
            case ask.AtSeat():
                return _at_seat(table, visitor, command)
            case ask.Rename():
                return _rename(table, visitor, command)
            case ask.Say():
                return _say(table, visitor, command)
            case ask.Ping():
                return None
    except IllegalAction as error:
        raise Refusal(f"{error}.", "illegal") from None


def uniting(table: Table, visitors: Sequence[Visitor]) -> Entry | None:
    """The next step in making one person of joined devices, of which the first is the asker.

    They keep one seat, where someone is if they can, and if they host, it is from that seat.
    """
    info = table.info
    if info.closed:
        return None
    seated = [who for who in visitors if who in info.seats]
    is_settled = table.live or not table.permissions.start
    if len(seated) > 1 and not is_settled:
        return log.Freed(seat=info.seats.index(max(seated, key=info.is_away)))
    wanted = table.hosted_by_another_of(visitors)
    return log.HandedOver(host=table.identify(visitors)) if wanted else None


def _require(condition: object, message: str, code: str = "refused") -> None:
    if not condition:
        raise Refusal(message, code)


def _warn(costs: list[str]) -> None:
    _require(not costs, " ".join(costs), "confirm")


def _require_host(table: Table, visitor: Visitor) -> None:
    why = "Only the host can do that." if table.permissions.manage else _NO_HOST
    _require(table.may_host(visitor), why)


def _playing(table: Table, visitor: Visitor) -> tuple[TableGame, int]:
    table_game, seat = table.live, table.info.seat_of(visitor)
    if table_game is None:
        raise Refusal("No game is being played.", "stale")
    if seat is None:
        raise Refusal("You are watching this game, not playing in it.")
    return table_game, seat


def _to_act(table: Table, visitor: Visitor, turn: int) -> TableGame:
    """It comes before a choice is looked at, since a refusal speaks of the hand that is to act."""
    table_game, seat = _playing(table, visitor)
    _require(turn == table.turn, "The game has moved on since you chose that.", "stale")
    _require(seat == table_game.game.to_act, "It is not your turn.")
    return table_game


def _play(table: Table, visitor: Visitor, command: ask.Play) -> Entry:
    table_game = _to_act(table, visitor, command.turn)
    if command.action in table_game.game.legal_actions:
        return _MOVES[command.action]
    return _MOVES[referee.require_legal(table_game.game.state, command.action)]


def may_play_out(table: Table) -> bool:
    """Whether the cards are being played, and by nobody but one person and bots."""
    if (table_game := table.live) is None or not table.permissions.play_out:
        return False
    return table_game.people == 1 and table_game.game.state.phase is Phase.PLAY


def _end_deal(table: Table, visitor: Visitor, command: ask.EndDeal) -> Entry | None:
    table_game = _to_act(table, visitor, command.turn)
    if command.type == "play-out":
        _require(may_play_out(table), "Only the cards of a deal against bots can be played out.")
        return None if table_game.playing_out else log.PlayingOut()
    return log.Claimed(cards=" ".join(claimed_actions(table_game.game.state)))


def _undo(table: Table, visitor: Visitor, command: ask.Undo) -> Entry | None:
    _require(table.permissions.undo, "There is no undo among strangers.")
    table_game, seat = _playing(table, visitor)
    _require(command.turn == table.turn, "The game has moved on since you asked that.", "stale")
    votes = table_game.undo_votes
    if not command.agrees:
        return log.UndoVoted(seat=seat, agrees=False) if votes else None
    if seat in votes:
        return None
    _require(votes or table.is_person(seat), "A bot is playing for you. Take your seat back first.")
    asker, voters = votes[0] if votes else seat, table.undo_voters()
    count = actions_to_undo(
        table_game.game, [asker], against_people=table_game.people > 1, ended_at=table_game.ended_at
    )
    # Alone, one could look at an absent player's cards by playing and taking back.
    alone = voters == [seat] and sum(map(bool, table.info.seats)) > 1
    _require(not alone, "Nobody is here to agree to an undo.")
    if all(other in (*votes, seat) for other in voters):
        return log.Undone(actions=count)
    return log.UndoVoted(seat=seat, agrees=True)


def resigning_ends_game(table: Table, seat: int) -> bool:
    """A bot takes the seat instead, if it would end it for people who have not lost.

    So it does where deals are played for points, or a side could void a deal that is going badly.
    """
    seats, sides = table.info.seats, table.info.setup.rules.sides
    own_side, reserved = seats[seat % sides :: sides], table.info.reserved
    if sides == 2 and not (reserved and reserved.deals):
        return len(own_side) - own_side.count(None) == 1
    return len(seats) - seats.count(None) == 1


def _stop(table: Table, visitor: Visitor, command: ask.Stop) -> Entry:
    _require(command.type == "resign" or table.permissions.manage, _NO_HOST)
    _require(table.live and table.live.number == command.game, "That game is over.", "stale")
    if command.type == "abandon":
        _require(visitor == table.info.host, "Only the host can do that.")
        return log.Stopped(seat=None)
    _, seat = _playing(table, visitor)
    return log.Stopped(seat=seat) if resigning_ends_game(table, seat) else log.Freed(seat=seat)


def _require_commitment(table: Table, commitment: str) -> None:
    secret = table.info.secret
    fresh = secret is not None and commitment_to(secret) == commitment
    _require(fresh, "That game has already started.", "stale")


def _start(table: Table, visitor: Visitor, command: ask.Start) -> Entry:
    info = table.info
    if info.reserved and (seat := info.seat_of(visitor)) is not None:
        reservation.require_ready(info.reserved, info.seats, seat, command.ask_first)
    _require_host(table, visitor)
    _require_commitment(table, command.commitment)
    _require(any(info.seats), "Somebody has to sit down first.")
    if command.ask_first:
        _warn(consequences.of_starting(info, visitor))
    return log.Started(new_id(), secrets.randbits(63), notes_aids=True)


def _contribute(table: Table, visitor: Visitor, command: ask.Contribute) -> Entry | None:
    _require(visitor in table.info.seats, "Only those seated add to the shuffle.", "stale")
    _require_commitment(table, command.commitment)
    own = [each.contribution for each in table.info.contributions if each.visitor == visitor]
    if command.contribution in own:
        return None
    room = len(own) < MAX_CONTRIBUTIONS and len(table.info.contributions) < MAX_NAMES
    _require(room, "This shuffle has all the contributions that it can take.", "limit")
    return log.Contributed(visitor=visitor, contribution=command.contribution)


def _configure(table: Table, visitor: Visitor, command: ask.Configure) -> Entry | None:
    _require(table.permissions.manage, _NO_HOST)
    _require(table.permissions.configure, "The tournament sets this table's rules.")
    _require_host(table, visitor)
    old, new = table.info.setup, command.setup.settled()
    same_game = replace(new, clock=old.clock, chat=old.chat) == old.settled()
    _require(same_game or not table.live, "During a game, only the clock and the chat can change.")
    if new == old:
        return None
    if command.ask_first:
        _warn(consequences.of_setting_up(table.info, new))
    return log.SetUp(setup=new, keeps_tally=table.info.tally_survives(new.match))


def _sitter(table: Table, seat: int) -> Visitor | None:
    _require(table.permissions.guests, "This table is for one person.")
    _require(seat < len(table.info.seats), "There is no such seat.")
    return table.info.seats[seat]


def _free(table: Table, visitor: Visitor, seat: int, now: float) -> Entry | None:
    info, may = table.info, table.permissions
    _require(may.manage or (seat == info.seat_of(visitor) and (may.sit or table.live)), _NO_HOST)
    if (sitter := _sitter(table, seat)) is None:
        return None
    if visitor not in (sitter, info.host):
        deputy = table.may_host(visitor) and info.is_away(sitter) and not table.live
        _require(deputy, "Only the host can do that.")
        absence = now - info.left_at.get(sitter, now)
        _require(absence >= SEAT_KEPT, "Their seat is kept for them for two minutes.")
    last = table.live and may.leave and sum(map(bool, info.seats)) == 1
    return log.Stopped(seat=None) if last else log.Freed(seat=seat)


def _sit(table: Table, visitor: Visitor, seat: int) -> Entry | None:
    may = table.permissions
    _require(may.start, "The seats at this table are settled. Find a game in the lobby.")
    sitter = _sitter(table, seat)
    _require(may.sit, "Seats at this match are taken with its table's QR code.")
    _require(not table.live, "Ask for a bot's seat, or sit in when this game is over.")
    _require(sitter in (None, visitor), "Someone is sitting there.")
    return None if sitter else log.Sat(visitor=visitor, seat=seat)


def _at_seat(table: Table, visitor: Visitor, command: ask.AtSeat) -> Entry | None:
    _require(command.type == "come-back" or table.permissions.manage, _NO_HOST)
    info, seat, sitter = table.info, command.seat, _sitter(table, command.seat)
    if sitter is None:
        raise Refusal("Nobody is sitting there.", "stale")
    match command.type:
        case "hand-over":
            _require(visitor == info.host, "Only the host can do that.")
            return log.HandedOver(host=sitter)
        case "stand-in":
            table_game, _ = _playing(table, visitor)
            _require(info.is_away(sitter), "A bot stands in only for someone who is away.")
            return None if seat in table_game.stand_ins else log.StoodIn(seat=seat, playing=True)
        case _:  # Coming back from a stand-in.
            table_game, own = _playing(table, visitor)
            _require(own == seat, "That is not your seat.")
            return log.StoodIn(seat=seat, playing=False) if seat in table_game.stand_ins else None


def _mute(table: Table, visitor: Visitor, command: ask.AtSeat) -> Entry | None:
    strangers, muted = table.info.strangers, command.type == "mute"
    if strangers is None or visitor not in table.info.seats:
        raise Refusal("Only a player among strangers can mute another.")
    _require(among_strangers.person_in(table, command.seat), "Nobody is sitting there.", "stale")
    already = (visitor, command.seat) in strangers.muted
    return None if muted == already else log.Muted(visitor, command.seat, muted)


def _rename(table: Table, visitor: Visitor, command: ask.Rename) -> Entry | None:
    _require(table.permissions.rename, "Among strangers, names stay as they are.", "stale")
    names, name = table.info.names, ask.checked_name(command.name)
    if names.get(visitor, "") == name:
        return None
    room = table.info.knows(visitor) or len(names) < MAX_NAMES
    _require(room, "This table has too many onlookers to name them all.", "limit")
    return log.Named(visitor=visitor, name=name)


def _say(table: Table, visitor: Visitor, command: ask.Say) -> Entry | None:
    info, seat = table.info, table.info.seat_of(visitor)
    if not table.permissions.free_chat:
        _require(seat is not None, "Among strangers, only the players can chat.")
        is_phrase = command.text in phrases(deal_is_live=False)
        _require(is_phrase, "Among strangers, chat is set phrases only.")
        is_timely = command.text in phrases(deal_is_live=table.live is not None)
        _require(is_timely, "Nothing about the cards can be said while a deal is live.")
    _require(info.setup.chat and table.permissions.guests, "Chat is switched off at this table.")
    text = ask.plain(command.text)
    return log.Said(name=info.chat_name(visitor), seat=seat, text=text) if text else None
