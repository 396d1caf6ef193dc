"""A table as its log leaves it. `after` is the only way that one changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from allfours.core.fairness import Proof
from allfours.core.game import Game
from allfours.core.rules.seats import seat_names
from allfours.table import entries as log
from allfours.table import permissions, reservation, turn_clock
from allfours.table.entries import Entry, Visitor
from allfours.table.permissions import Permissions
from allfours.table.season import Season
from allfours.table.setup import Setup
from allfours.table.strangers import Strangers, guest_name, setup_among_strangers
from allfours.table.table_game import PLAYED_OUT, UNKNOWN_AIDS, ClaimMade, TableGame, UndoOutcome

CHAT_SHOWN = 30


class Presence(NamedTuple):
    process: str
    since: float


class Tally(NamedTuple):
    seat_name: str
    """Where they last played."""
    games: int
    jacks: int


class Request(NamedTuple):
    """A late arrival's, for a bot's seat."""

    id: int
    visitor: Visitor
    seat: int
    after_deal: int | None = None
    """Once the host has agreed: the deal that was then in play."""


@dataclass(frozen=True, slots=True)
class TableInfo:
    """All of a table that a move leaves alone."""

    solo: bool
    host: Visitor
    setup: Setup
    seats: tuple[Visitor | None, ...]
    """A bot plays wherever nobody sits."""
    secret: str | None = field(repr=False)
    """The next game's, which browsers know only by its commitment."""
    contributions: tuple[log.Contributed, ...] = field(default=(), repr=False)
    names: Mapping[Visitor, str] = field(default_factory=dict)
    present: Mapping[Visitor, Presence] = field(default_factory=dict)
    left_at: Mapping[Visitor, float] = field(default_factory=dict)
    chat: tuple[tuple[int, log.Said], ...] = ()
    match: Mapping[Visitor | int, Tally] = field(default_factory=dict)
    """By person, so that it survives a change of seats; a bot is known by its seat."""
    closed: bool = False
    reserved: log.Reserved | None = None
    strangers: Strangers | None = None
    title: str = ""
    titled_by: Visitor | None = None
    faces: Mapping[Visitor, int] = field(default_factory=dict)
    season: Season = field(default_factory=Season)
    requests: tuple[Request, ...] = ()

    def seat_of(self, visitor: Visitor) -> int | None:
        return self.seats.index(visitor) if visitor in self.seats else None

    def knows(self, visitor: Visitor) -> bool:
        if visitor in self.seats or visitor == self.host or visitor in self.names:
            return True
        return any(each.visitor == visitor for each in self.requests)

    def requests_but(self, *visitors: Visitor) -> tuple[Request, ...]:
        return tuple(each for each in self.requests if each.visitor not in visitors)

    def is_away(self, visitor: Visitor | None) -> bool:
        return not self.solo and visitor is not None and visitor not in self.present

    @property
    def unseated(self) -> list[Visitor]:
        return [who for who in self.present if who not in self.seats]

    def name_of(self, visitor: Visitor) -> str:
        """Among friends, someone who gave none has none."""
        return self.names.get(visitor) or (guest_name(visitor) if self.strangers else "")

    @property
    def seat_names(self) -> tuple[str, ...]:
        compass = seat_names(self.setup.rules)
        given = [visitor and self.name_of(visitor) for visitor in self.seats]
        taken = [name.casefold() for name in (*compass, "you", *filter(None, given))]
        return tuple(
            seat if not name else name if taken.count(name.casefold()) == 1 else f"{name} ({seat})"
            for seat, name in zip(compass, given, strict=True)
        )

    def chat_name(self, visitor: Visitor) -> str:
        if (seat := self.seat_of(visitor)) is None:
            return f"{self.names.get(visitor) or 'Someone'} (watching)"
        return self.seat_names[seat]

    @property
    def match_winners(self) -> list[Visitor | int]:
        """Empty where single games are played, whose tally just runs on."""
        return [who for who, tally in self.match.items() if tally.games >= self.setup.match > 1]

    def tally_survives(self, length: int) -> bool:
        """Whether the games won so far can count toward a match of that length."""
        most = max((tally.games for tally in self.match.values()), default=0)
        return length == 1 or most < min(length, self.setup.match)


class Table(NamedTuple):
    id: str
    sequence: int
    at: float
    info: TableInfo
    latest: TableGame | None = None
    """The game in play, or else the last one."""
    turn: int = 0
    """The sequence number of the entry that made this position. A move must name it."""
    clock_starts: turn_clock.Starts = ()

    @staticmethod
    def opened(table_id: str, entry: log.Opened, at: float) -> Table:
        seats = (entry.host, *[None] * (entry.setup.rules.players - 1))
        info = TableInfo(entry.solo, entry.host, entry.setup, seats, entry.secret)
        return Table(table_id, 1, at, info)

    @property
    def live(self) -> TableGame | None:
        return self.latest if self.latest and self.latest.live else None

    @property
    def permissions(self) -> Permissions:
        info = self.info
        if info.solo:
            return permissions.SOLO
        if info.strangers is None:
            return permissions.RESERVED if info.reserved else permissions.FRIENDS
        if self.latest is None:
            return permissions.STRANGERS if info.strangers.paired else permissions.GATHERING
        return permissions.STRANGERS if self.latest.people > 1 else permissions.NO_STRANGER_CAME

    def is_host(self, visitor: Visitor) -> bool:
        return visitor == self.info.host and self.permissions.start

    def may_host(self, visitor: Visitor) -> bool:
        """While the host is away, those seated may set the table up and start it."""
        info = self.info
        is_deputy = self.permissions.manage and info.is_away(info.host) and visitor in info.seats
        return is_deputy or self.is_host(visitor)

    def identify(self, visitors: Sequence[Visitor]) -> Visitor:
        """Which of a browser's identities counts here. Its own comes first."""
        info = self.info
        placed = [each.visitor for each in info.requests]
        placed += filter(None, self.live.players) if self.live and self.permissions.regular else ()
        return min(
            visitors, key=lambda who: (who not in info.seats, who not in placed, who != info.host)
        )

    def hosted_by_another_of(self, visitors: Sequence[Visitor]) -> bool:
        return self.info.host in visitors and self.info.host != self.identify(visitors)

    def viewing_seat(self, visitor: Visitor) -> int | None:
        """Whose cards of the game on the table this visitor may see."""
        if self.latest is None or self.latest.live:
            return self.info.seat_of(visitor)
        return self.latest.players.index(visitor) if visitor in self.latest.players else None

    def people_playing(self) -> list[int]:
        """The seats of a live game for which no bot acts."""
        return list(filter(self.is_person, range(len(self.info.seats))))

    def undo_voters(self) -> list[int]:
        """Every seated person, bar those who are gone and have a bot standing in."""
        info = self.info
        return [
            seat
            for seat, sitter in enumerate(info.seats)
            if sitter and (self.is_person(seat) or not info.is_away(sitter))
        ]

    @property
    def has_bots(self) -> bool:
        return None in self.info.seats or bool(self.latest and self.latest.stand_ins)

    def is_person(self, seat: int) -> bool:
        """Whether no bot acts for that seat."""
        stood_in = self.latest is not None and seat in self.latest.stand_ins
        return self.info.seats[seat] is not None and not stood_in

    def after(self, entry: Entry, at: float) -> Table:
        sequence, was = self.sequence + 1, self.latest
        table_game: TableGame | None
        if type(entry) is log.Moved and was and was.live:
            info, table_game = self.info, was.after(entry.action)
            seat = was.game.to_act or 0
            if was.players[seat] and (was.playing_out or not self.is_person(seat)):
                table_game = table_game.with_step_by_bot(len(was.game.actions))
        elif type(entry) is log.Started:
            info, table_game = _start(self, entry, at)
        else:
            info = _info_after(self, entry, sequence, at)
            table_game = _game_after(was, entry, info) if was and was.live else was
        if table_game is None:
            return Table(self.id, sequence, at, info)
        if type(entry) is log.Erased:
            table_game = table_game.without_names_of(entry.visitors)
        if was and was.live and table_game.undo_votes != was.undo_votes:
            table_game = _with_vote(was, table_game, entry, sequence, at)
        if was and was.live and not self.permissions.leave and table_game.people > 1:
            table_game = _with_leavers(table_game, info, entry)
        if not table_game.live and was and was.live:
            info = _with_result(info, table_game)
        turn = self.turn if was and table_game.game is was.game else sequence
        starts = _clock_starts(self, info, table_game, at)
        return Table(self.id, sequence, at, info, table_game, turn, starts)


def _clock_starts(
    before: Table, info: TableInfo, table_game: TableGame, at: float
) -> turn_clock.Starts:
    was, starts = before.live, before.clock_starts
    if was is None or table_game.game is not was.game:
        seat = was.game.to_act if was and was.undos == table_game.undos else None
        chooser = seat if seat is not None and before.is_person(seat) else None
        return turn_clock.after_action(starts, was, table_game, chooser, at)
    if table_game.stand_ins != was.stand_ins or info.setup.clock != before.info.setup.clock:
        return turn_clock.restarted(starts, at)
    if was.undo_votes and not table_game.undo_votes:
        return turn_clock.after_pause(starts, was.undo_asked_at, at)
    return starts


def _with_leavers(table_game: TableGame, info: TableInfo, entry: Entry) -> TableGame:
    """Those who gave up a seat, or who are still away when their stand-in ends the game."""
    if type(entry) is log.Freed:
        return table_game.left_by([entry.seat])
    if table_game.live or table_game.stopped:
        return table_game
    return table_game.left_by([at for at in table_game.stand_ins if info.is_away(info.seats[at])])


def _with_vote(
    was: TableGame, table_game: TableGame, entry: Entry, sequence: int, at: float
) -> TableGame:
    """Note the start or the end of a vote on an undo."""
    if table_game.undo_votes:
        return table_game if was.undo_votes else table_game._replace(undo_asked_at=at)
    asker = was.undo_votes[0]
    match entry:
        case log.Undone():
            outcome = UndoOutcome(sequence, "undone", asker)
        case log.UndoVoted(seat=seat):
            outcome = UndoOutcome(sequence, "withdrawn" if seat == asker else "refused", seat)
        case _:
            outcome = UndoOutcome(sequence, "lapsed", asker)
    return table_game._replace(undo_outcome=outcome)


def _info_after(table: Table, entry: Entry, sequence: int, at: float) -> TableInfo:
    info = table.info
    match entry:
        case log.SetUp(setup=setup):
            keeps_tally = entry.keeps_tally or setup.match == info.setup.match
            return replace(
                info,
                setup=setup,
                seats=reseated(info.seats, setup.rules.players),
                match=info.match if keeps_tally else {},
                chat=info.chat if setup.chat else (),
            )
        case log.Sat(visitor=visitor, seat=seat):
            others = [None if who == visitor else who for who in info.seats]
            seated = (*others[:seat], visitor, *others[seat + 1 :])
            among = info.strangers and info.strangers.after(entry, at)
            return replace(info, seats=seated, strangers=among, requests=info.requests_but(visitor))
        case log.Swapped(seat=seat, other=other):
            swapped = list(info.seats)
            swapped[seat], swapped[other] = swapped[other], swapped[seat]
            return replace(info, seats=tuple(swapped))
        case log.AskedIn(visitor=visitor, seat=seat):
            rest = (each for each in info.requests if each.seat != seat)
            return replace(info, requests=(*rest, Request(sequence, visitor, seat)))
        case log.Answered(request=number, agrees=agrees) if table.live:
            seen = table.live.game.deal_number
            requests = [
                each._replace(after_deal=seen) if each.id == number else each
                for each in info.requests
                if agrees or each.id != number
            ]
            return replace(info, requests=tuple(requests))
        case log.ChoseFace(visitor=visitor, face=face):
            return replace(info, faces={**info.faces, visitor: face})
        case log.Titled(visitor=visitor, title=title):
            return replace(info, title=title, titled_by=visitor)
        case log.NewSeason():
            return replace(info, season=Season(), match={})
        case log.Freed(seat=seat):
            return replace(info, seats=(*info.seats[:seat], None, *info.seats[seat + 1 :]))
        case log.Named(visitor=visitor, name=name):
            return replace(info, names={**info.names, visitor: name})
        case log.HandedOver(host=host):
            return replace(info, host=host)
        case log.Arrived(visitor=visitor, process=process):
            return replace(info, present={**info.present, visitor: Presence(process, at)})
        case log.Left(visitor=visitor):
            present = {who: where for who, where in info.present.items() if who != visitor}
            left_at = {**info.left_at, visitor: at}
            left_at = {who: when for who, when in left_at.items() if who in info.seats}
            return replace(info, present=present, left_at=left_at)
        case log.Said():
            return replace(info, chat=(*info.chat, (sequence, entry))[-CHAT_SHOWN:])
        case log.Erased(visitors=visitors, lines=lines):
            chat = tuple((n, said.erased() if n in lines else said) for n, said in info.chat)
            renamed = {**info.names, **dict.fromkeys(visitors, log.DELETED_NAME)}
            faces = {who: face for who, face in info.faces.items() if who not in visitors}
            title = "" if info.titled_by in visitors else info.title
            return replace(
                info,
                names=renamed,
                chat=chat,
                faces=faces,
                title=title,
                requests=info.requests_but(*visitors),
            )
        case log.Committed(secret=secret):
            return replace(info, secret=secret)
        case log.Contributed():
            return replace(info, contributions=(*info.contributions, entry))
        case log.Closed():
            return replace(info, closed=True)
        case log.Reserved():
            return replace(info, reserved=entry, seats=(None,) * len(info.seats))
        case log.Paired(seats=seats, names=names, rated=rated):
            named = {who: name for who, name in zip(seats, names, strict=True) if who and name}
            strangers = Strangers(at, paired=True, rated=rated)
            return replace(info, seats=tuple(seats), names=named, strangers=strangers)
        case log.Listed(listed=listed):
            strangers = replace(info.strangers or Strangers(at, paired=False), listed=listed)
            chat = info.chat if info.strangers else ()  # What friends said stays private.
            setup = setup_among_strangers(info.setup)
            return replace(info, setup=setup, chat=chat, strangers=strangers, title="")
        case log.StoodIn() | log.Muted() if info.strangers:
            return replace(info, strangers=info.strangers.after(entry, at))
    return info


def _game_after(table_game: TableGame, entry: Entry, info: TableInfo) -> TableGame:
    match entry:
        case log.Undone(actions=actions):
            game = table_game.game.copy()
            for _ in range(actions):
                game.undo()
            undos, steps = table_game.undos + 1, table_game.steps + 2
            undone = table_game._replace(
                undone_from=max(table_game.game.deal_number, table_game.undone_from),
                game=game,
                steps=steps,
                undos=undos,
                undo_votes=(),
            )
            ended_at = tuple(at for at in table_game.ended_at if at < len(game.actions))
            by_bots = tuple(at for at in table_game.by_bots if at < len(game.actions))
            return undone._replace(
                claim=None, playing_out=False, ended_at=ended_at, by_bots=by_bots
            )
        case log.Claimed(cards=cards) if (seat := table_game.game.to_act) is not None:
            claim = ClaimMade(seat, len(cards.split()))
            return table_game.ending_deal().after(*cards.split(), claim=claim)
        case log.Sat(visitor=visitor, seat=seat):
            return table_game.joined_by(visitor, seat, info.seat_names[seat])
        case log.PlayingOut() if not table_game.playing_out:
            return table_game.ending_deal()._replace(
                playing_out=True, aids=table_game.aids | {PLAYED_OUT}
            )
        case log.Aided(aid=aid):
            return table_game._replace(aids=table_game.aids | {aid})
        case log.UndoVoted(seat=seat, agrees=agrees):
            return table_game._replace(undo_votes=(*table_game.undo_votes, seat) if agrees else ())
        case log.StoodIn(seat=seat, playing=True):
            return table_game._replace(stand_ins=table_game.stand_ins | {seat}, undo_votes=())
        case log.StoodIn(seat=seat) | log.Freed(seat=seat):
            return table_game._replace(stand_ins=table_game.stand_ins - {seat}, undo_votes=())
        case log.Left(visitor=visitor) if info.seat_of(visitor) in table_game.stand_ins:
            return table_game._replace(undo_votes=())  # It may be waiting for them alone.
        case log.Arrived(visitor=visitor):
            return table_game._replace(stand_ins=table_game.stand_ins - {info.seat_of(visitor)})
        case log.Stopped():
            return table_game.stopped_by(entry)
        case log.Closed():
            return table_game.stopped_by(log.Stopped(seat=None))
    return table_game


def _start(table: Table, entry: log.Started, at: float) -> tuple[TableInfo, TableGame]:
    info = table.info
    assert info.secret is not None
    proof = Proof(info.secret, tuple(each.contribution for each in info.contributions))
    game = Game(info.setup.rules, seed=proof.seed)
    table_game = TableGame(
        id=entry.game_id,
        number=table.latest.number + 1 if table.latest else 1,
        started_at=at,
        game=game,
        players=info.seats,
        names=info.seat_names,
        level=info.setup.level,
        levels=info.setup.levels(info.seats),
        proof=proof,
        bot_seed=entry.bot_seed,
        live=game.to_act is not None,
        previous=table.latest and (table.latest.id, table.latest.players),
        aids=frozenset(() if entry.notes_aids else (UNKNOWN_AIDS,)),
        rated=info.strangers is not None and info.strangers.rated,
    )
    match = {} if info.match_winners else info.match
    info = replace(info, secret=None, contributions=(), match=match)
    return info if table_game.live else _with_result(info, table_game), table_game


def _with_result(info: TableInfo, table_game: TableGame) -> TableInfo:
    match = dict(info.match)
    for seat, jacks in enumerate(table_game.jacks_hanged()):
        key = info.seats[seat] or seat  # A seat that was given up is the bot's.
        _, games, jacks_before = match.get(key, ("", 0, 0))
        won = table_game.outcome(seat) == "won"
        match[key] = Tally(
            seat_names(table_game.game.rules)[seat], games + won, jacks_before + jacks
        )
    reserved = info.reserved and reservation.with_game(info.reserved, table_game)
    season = info.season if info.solo else info.season.after(table_game, info.seats)
    return replace(info, match=match, reserved=reserved, season=season, requests=())


def reseated(seats: Sequence[Visitor | None], players: int) -> tuple[Visitor | None, ...]:
    """Those whose seats are gone take any empty ones."""
    displaced = (who for who in seats[players:] if who)
    kept = [*seats[:players], *[None] * (players - len(seats))]
    return tuple(who or next(displaced, None) for who in kept)
