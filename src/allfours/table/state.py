"""A table as its log leaves it. `after` is the only way that one changes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from allfours.core.fairness import Proof
from allfours.core.game import Game
from allfours.core.rules.seats import seat_names
from allfours.table import entries as log
from allfours.table import reservation, turn_clock
from allfours.table.contest import PLAYED_OUT, UNKNOWN_AIDS, Claim, Contest, UndoOutcome
from allfours.table.entries import Entry, Visitor
from allfours.table.setup import Setup
from allfours.table.strangers import Strangers, guest_name, setup_among_strangers

CHAT_SHOWN = 30


class Presence(NamedTuple):
    process: str
    since: float


class Tally(NamedTuple):
    seat_name: str
    """Where they last played."""
    games: int
    jacks: int


@dataclass(frozen=True, slots=True)
class Company:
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

    def seat_of(self, visitor: Visitor) -> int | None:
        return self.seats.index(visitor) if visitor in self.seats else None

    def knows(self, visitor: Visitor) -> bool:
        return visitor in self.seats or visitor == self.host or visitor in self.names

    def is_away(self, visitor: Visitor | None) -> bool:
        return not self.solo and visitor is not None and visitor not in self.present

    def may_host(self, visitor: Visitor) -> bool:
        """While the host is away, those seated may set the table up and start it."""
        return visitor == self.host or (self.is_away(self.host) and visitor in self.seats)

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
    company: Company
    contest: Contest | None = None
    """The game in play, or else the last one."""
    turn: int = 0
    """The sequence number of the entry that made this position. A move must name it."""
    clock_starts: turn_clock.Starts = ()

    @staticmethod
    def opened(table_id: str, entry: log.Opened, at: float) -> Table:
        seats = (entry.host, *[None] * (entry.setup.rules.players - 1))
        company = Company(entry.solo, entry.host, entry.setup, seats, entry.secret)
        return Table(table_id, 1, at, company)

    @property
    def live(self) -> Contest | None:
        return self.contest if self.contest and self.contest.live else None

    def identify(self, visitors: Sequence[Visitor]) -> Visitor:
        """Which of a browser's identities counts here. Its own comes first."""
        company = self.company
        return min(visitors, key=lambda who: (who not in company.seats, who != company.host))

    def hosted_by_another_of(self, visitors: Sequence[Visitor]) -> bool:
        return self.company.host in visitors and self.company.host != self.identify(visitors)

    def viewing_seat(self, visitor: Visitor) -> int | None:
        """Whose cards of the game on the table this visitor may see."""
        if self.contest is None or self.contest.live:
            return self.company.seat_of(visitor)
        return self.contest.players.index(visitor) if visitor in self.contest.players else None

    def people_playing(self) -> list[int]:
        """The seats of a live game for which no bot acts."""
        return list(filter(self.is_person, range(len(self.company.seats))))

    def undo_voters(self) -> list[int]:
        """Every seated person, bar those who are gone and have a bot standing in."""
        company = self.company
        return [
            seat
            for seat, sitter in enumerate(company.seats)
            if sitter and (self.is_person(seat) or not company.is_away(sitter))
        ]

    @property
    def has_bots(self) -> bool:
        return None in self.company.seats or bool(self.contest and self.contest.stand_ins)

    def is_person(self, seat: int) -> bool:
        """Whether no bot acts for that seat."""
        stood_in = self.contest is not None and seat in self.contest.stand_ins
        return self.company.seats[seat] is not None and not stood_in

    def after(self, entry: Entry, at: float) -> Table:
        sequence, was = self.sequence + 1, self.contest
        contest: Contest | None
        if type(entry) is log.Moved and was and was.live:
            company, contest = self.company, was.after(entry.action)
        elif type(entry) is log.Started:
            company, contest = _start(self, entry, at)
        else:
            company = _company_after(self.company, entry, sequence, at)
            contest = _contest_after(was, entry, company) if was and was.live else was
        if contest is None:
            return Table(self.id, sequence, at, company)
        if type(entry) is log.Erased:
            contest = contest.without_names_of(entry.visitors)
        if was and was.live and contest.undo_votes != was.undo_votes:
            contest = _with_vote(was, contest, entry, sequence, at)
        if company.strangers and was and was.live and contest.people > 1:
            contest = _with_leavers(contest, company, entry)
        if not contest.live and was and was.live:
            company = _with_result(company, contest)
        turn = self.turn if was and contest.game is was.game else sequence
        starts = _clock_starts(self, company, contest, at)
        return Table(self.id, sequence, at, company, contest, turn, starts)


def _clock_starts(
    before: Table, company: Company, contest: Contest, at: float
) -> turn_clock.Starts:
    was, starts = before.live, before.clock_starts
    if was is None or contest.game is not was.game:
        seat = was.game.to_act if was and was.undos == contest.undos else None
        chooser = seat if seat is not None and before.is_person(seat) else None
        return turn_clock.after_action(starts, was, contest, chooser, at)
    if contest.stand_ins != was.stand_ins or company.setup.clock != before.company.setup.clock:
        return turn_clock.restarted(starts, at)
    if was.undo_votes and not contest.undo_votes:
        return turn_clock.after_pause(starts, was.undo_asked_at, at)
    return starts


def _with_leavers(contest: Contest, company: Company, entry: Entry) -> Contest:
    """Those who gave up a seat, or who are still away when their stand-in ends the game."""
    if type(entry) is log.Freed:
        return contest.left_by([entry.seat])
    if contest.live or contest.stopped:
        return contest
    return contest.left_by([at for at in contest.stand_ins if company.is_away(company.seats[at])])


def _with_vote(was: Contest, contest: Contest, entry: Entry, sequence: int, at: float) -> Contest:
    """Note the start or the end of a vote on an undo."""
    if contest.undo_votes:
        return contest if was.undo_votes else contest._replace(undo_asked_at=at)
    asker = was.undo_votes[0]
    match entry:
        case log.Undone():
            outcome = UndoOutcome(sequence, "undone", asker)
        case log.UndoVoted(seat=seat):
            outcome = UndoOutcome(sequence, "withdrawn" if seat == asker else "refused", seat)
        case _:
            outcome = UndoOutcome(sequence, "lapsed", asker)
    return contest._replace(undo_outcome=outcome)


def _company_after(company: Company, entry: Entry, sequence: int, at: float) -> Company:
    match entry:
        case log.SetUp(setup=setup):
            keeps_tally = entry.keeps_tally or setup.match == company.setup.match
            return replace(
                company,
                setup=setup,
                seats=reseated(company.seats, setup.rules.players),
                match=company.match if keeps_tally else {},
                chat=company.chat if setup.chat else (),
            )
        case log.Sat(visitor=visitor, seat=seat):
            others = [None if who == visitor else who for who in company.seats]
            seated = (*others[:seat], visitor, *others[seat + 1 :])
            among = company.strangers and company.strangers.after(entry, at)
            return replace(company, seats=seated, strangers=among)
        case log.Freed(seat=seat):
            return replace(company, seats=(*company.seats[:seat], None, *company.seats[seat + 1 :]))
        case log.Named(visitor=visitor, name=name):
            return replace(company, names={**company.names, visitor: name})
        case log.HandedOver(host=host):
            return replace(company, host=host)
        case log.Arrived(visitor=visitor, process=process):
            return replace(company, present={**company.present, visitor: Presence(process, at)})
        case log.Left(visitor=visitor):
            present = {who: where for who, where in company.present.items() if who != visitor}
            left_at = {**company.left_at, visitor: at}
            left_at = {who: when for who, when in left_at.items() if who in company.seats}
            return replace(company, present=present, left_at=left_at)
        case log.Said():
            return replace(company, chat=(*company.chat, (sequence, entry))[-CHAT_SHOWN:])
        case log.Erased(visitors=visitors, lines=lines):
            chat = tuple((n, said.erased() if n in lines else said) for n, said in company.chat)
            renamed = {**company.names, **dict.fromkeys(visitors, log.DELETED_NAME)}
            return replace(company, names=renamed, chat=chat)
        case log.Committed(secret=secret):
            return replace(company, secret=secret)
        case log.Contributed():
            return replace(company, contributions=(*company.contributions, entry))
        case log.Closed():
            return replace(company, closed=True)
        case log.Reserved():
            return replace(company, reserved=entry, seats=(None,) * len(company.seats))
        case log.Paired(seats=seats, names=names, rated=rated):
            named = {who: name for who, name in zip(seats, names, strict=True) if who and name}
            strangers = Strangers(at, paired=True, rated=rated)
            return replace(company, seats=tuple(seats), names=named, strangers=strangers)
        case log.Listed(listed=listed):
            strangers = replace(company.strangers or Strangers(at, paired=False), listed=listed)
            chat = company.chat if company.strangers else ()  # What friends said stays private.
            setup = setup_among_strangers(company.setup)
            return replace(company, setup=setup, chat=chat, strangers=strangers)
        case log.StoodIn() | log.Muted() if company.strangers:
            return replace(company, strangers=company.strangers.after(entry, at))
    return company


def _contest_after(contest: Contest, entry: Entry, company: Company) -> Contest:
    match entry:
        case log.Undone(actions=actions):
            game = contest.game.copy()
            for _ in range(actions):
                game.undo()
            undos, steps = contest.undos + 1, contest.steps + 2
            undone = contest._replace(game=game, steps=steps, undos=undos, undo_votes=())
            ended_at = tuple(at for at in contest.ended_at if at < len(game.actions))
            return undone._replace(claim=None, playing_out=False, ended_at=ended_at)
        case log.Claimed(cards=cards) if (seat := contest.game.to_act) is not None:
            return contest.ending_deal().after(
                *cards.split(), claim=Claim(seat, len(cards.split()))
            )
        case log.PlayingOut():
            return contest.ending_deal()._replace(
                playing_out=True, aids=contest.aids | {PLAYED_OUT}
            )
        case log.Aided(aid=aid):
            return contest._replace(aids=contest.aids | {aid})
        case log.UndoVoted(seat=seat, agrees=agrees):
            return contest._replace(undo_votes=(*contest.undo_votes, seat) if agrees else ())
        case log.StoodIn(seat=seat, playing=True):
            return contest._replace(stand_ins=contest.stand_ins | {seat}, undo_votes=())
        case log.StoodIn(seat=seat) | log.Freed(seat=seat):
            return contest._replace(stand_ins=contest.stand_ins - {seat}, undo_votes=())
        case log.Left(visitor=visitor) if company.seat_of(visitor) in contest.stand_ins:
            return contest._replace(undo_votes=())  # It may be waiting for them alone.
        case log.Arrived(visitor=visitor):
            return contest._replace(stand_ins=contest.stand_ins - {company.seat_of(visitor)})
        case log.Stopped():
            return contest.stopped_by(entry)
        case log.Closed():
            return contest.stopped_by(log.Stopped(seat=None))
    return contest


def _start(table: Table, entry: log.Started, at: float) -> tuple[Company, Contest]:
    company = table.company
    assert company.secret is not None
    proof = Proof(company.secret, tuple(each.contribution for each in company.contributions))
    game = Game(company.setup.rules, seed=proof.seed)
    contest = Contest(
        id=entry.game_id,
        number=table.contest.number + 1 if table.contest else 1,
        started_at=at,
        game=game,
        players=company.seats,
        names=company.seat_names,
        level=company.setup.level,
        levels=company.setup.levels(company.seats),
        proof=proof,
        bot_seed=entry.bot_seed,
        live=game.to_act is not None,
        previous=table.contest and (table.contest.id, table.contest.players),
        aids=frozenset(() if entry.notes_aids else (UNKNOWN_AIDS,)),
        rated=company.strangers is not None and company.strangers.rated,
    )
    match = {} if company.match_winners else company.match
    company = replace(company, secret=None, contributions=(), match=match)
    return company if contest.live else _with_result(company, contest), contest


def _with_result(company: Company, contest: Contest) -> Company:
    match = dict(company.match)
    for seat, jacks in enumerate(contest.jacks_hanged()):
        key = company.seats[seat] or seat  # A seat that was given up is the bot's.
        _, games, jacks_before = match.get(key, ("", 0, 0))
        won = contest.outcome(seat) == "won"
        match[key] = Tally(seat_names(contest.game.rules)[seat], games + won, jacks_before + jacks)
    reserved = company.reserved and reservation.with_game(company.reserved, contest)
    return replace(company, match=match, reserved=reserved)


def reseated(seats: Sequence[Visitor | None], players: int) -> tuple[Visitor | None, ...]:
    """Those whose seats are gone take any empty ones."""
    displaced = (who for who in seats[players:] if who)
    kept = [*seats[:players], *[None] * (players - len(seats))]
    return tuple(who or next(displaced, None) for who in kept)
