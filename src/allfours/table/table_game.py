"""One game at a table, with who plays it and how it ended."""

from collections.abc import Collection, Set
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal, NamedTuple

from allfours.core.fairness import Proof
from allfours.core.game import Game
from allfours.core.grammar import listing
from allfours.core.moments import moments_in
from allfours.core.rules import Rules
from allfours.core.rules.seats import seat_names
from allfours.core.text.record import BOT_PLAYED, JOINED, Record
from allfours.table.entries import DELETED_NAME, Aided, Stopped, Visitor

HINT, PLAYED_OUT, STAND_IN, UNKNOWN_AIDS = AIDS = "hint", "play-out", "stand-in", "unknown"
"""A stand-in plays for an opponent that cannot search yet. An older log leaves aids unknown."""
NO_AIDS = "none"
_ENDING_AT_ONCE = 64
"""What is worked out as a game ends is wanted again moments later, for storing it."""


class UndoOutcome(NamedTuple):
    """How the last request for an undo ended."""

    sequence: int
    result: Literal["undone", "refused", "withdrawn", "lapsed"]
    seat: int
    """Who refused it, or else who asked."""


class ClaimMade(NamedTuple):
    seat: int
    plays: int
    """How many cards were left to play."""


def last_side(rules: Rules, people: Set[int], leavers: Set[int]) -> int | None:
    """The side whose rivals have all left, if there is one. A side of bots never leaves."""
    staying = set(map(rules.side_of, people - leavers))
    has_side_of_bots = len(set(map(rules.side_of, people))) < rules.sides
    return min(staying) if len(staying) == 1 and not has_side_of_bots else None


class TableGame(NamedTuple):
    id: str
    number: int
    started_at: float
    game: Game
    """Never changed in place: a move makes a copy."""
    players: tuple[Visitor | None, ...]
    """Who began or joined in each seat; None for a bot."""
    names: tuple[str, ...]
    level: str
    """Of the bots that play against the people."""
    levels: tuple[str, ...]
    """The level at which a bot plays each seat, or stands in there."""
    proof: Proof
    bot_seed: int
    live: bool
    """It is neither won nor stopped."""
    steps: int = 0
    """Goes up by one with a move and by more with an undo, so a page knows when to animate."""
    undos: int = 0
    undo_votes: tuple[int, ...] = ()
    stand_ins: frozenset[int] = frozenset()
    stopped: Stopped | None = None
    undo_asked_at: float = 0.0
    undo_outcome: UndoOutcome | None = None
    previous: tuple[str, tuple[Visitor | None, ...]] | None = None
    """The id and the players of the game before it at this table."""
    claim: ClaimMade | None = None
    """If that was the last step."""
    playing_out: bool = False
    """A bot plays the only person's cards until the deal ends."""
    ended_at: tuple[int, ...] = ()
    """The number of actions before each claim or playing out."""
    by_bots: tuple[int, ...] = ()
    """The number of actions before each that a bot or another's claim took for a person."""
    aids: frozenset[str] = frozenset()
    rated: bool = False
    """The lobby paired it, under a preset's own rules and with no bot."""
    leavers: frozenset[int] = frozenset()
    """The seats of those who left a game among strangers. They lose, whoever wins."""
    walkover: int | None = None
    """The side whose rivals have all left. Nothing that follows changes the result."""
    joined: tuple[tuple[int, int], ...] = ()
    """The seat of each late arrival, and their first deal."""
    undone_from: int = 0
    """The furthest deal from which a move was taken back, and so whose cards have been seen."""

    def __repr__(self) -> str:
        return f"<TableGame {self.number}: {self.game!r}>"  # Its proof and seed are secret.

    @property
    def people(self) -> int:
        return len(self.players) - self.players.count(None)

    def first_deal(self, seat: int | None) -> int:
        return next((deal for joined, deal in self.joined if joined == seat), 1)

    def joined_by(self, visitor: Visitor, seat: int, name: str) -> "TableGame":
        actors = [state.to_act for state, _, _ in self.game.replay()][:-1]
        by_bots = {*self.by_bots, *(step for step, actor in enumerate(actors) if actor == seat)}
        return self._replace(
            players=(*self.players[:seat], visitor, *self.players[seat + 1 :]),
            names=(*self.names[:seat], name, *self.names[seat + 1 :]),
            by_bots=tuple(sorted(by_bots)),
            joined=(*self.joined, (seat, self.game.deal_number)),
            undo_votes=(),
        )

    @property
    def winner(self) -> int | None:
        """For every screen, list and rating. Resigning makes one only of a single other side."""
        rules = self.game.rules
        if self.walkover is not None:
            return self.walkover
        if self.stopped and self.stopped.seat is not None and rules.sides == 2:
            return 1 - rules.side_of(self.stopped.seat)
        return self.game.winner

    def after(self, *actions: str, claim: ClaimMade | None = None) -> "TableGame":
        game, by_bots = self.game.copy(), self.by_bots
        for action in actions:
            if claim and game.to_act != claim.seat and self.players[game.to_act or 0]:
                by_bots += (len(game.actions),)
            game.play(action)
        live = game.to_act is not None
        return self._replace(
            game=game,
            live=live,
            steps=self.steps + 1,
            undo_votes=(),
            claim=claim,
            by_bots=by_bots,
            playing_out=self.playing_out and live and game.deal_number == self.game.deal_number,
        )

    def with_step_by_bot(self, before: int) -> "TableGame":
        return self._replace(by_bots=(*self.by_bots, before))

    def left_by(self, seats: Collection[int]) -> "TableGame":
        if self.walkover is not None or not seats:
            return self
        leavers = self.leavers.union(seats)
        people = {seat for seat, who in enumerate(self.players) if who}
        return self._replace(leavers=leavers, walkover=last_side(self.game.rules, people, leavers))

    def ending_deal(self) -> "TableGame":
        return self._replace(ended_at=(*self.ended_at, len(self.game.actions)))

    def noting(self, aid: str) -> Aided | None:
        """The entry for that aid, unless it is noted already or there are several people."""
        return Aided(aid) if self.people == 1 and aid not in self.aids else None

    def stopped_by(self, entry: Stopped) -> "TableGame":
        return self._replace(live=False, stopped=entry, undo_votes=())

    def without_names_of(self, visitors: Collection[Visitor]) -> "TableGame":
        pairs = zip(self.players, self.names, strict=True)
        names = tuple(DELETED_NAME if who in visitors else name for who, name in pairs)
        return self._replace(names=names)

    def outcome(self, seat: int) -> str:
        if seat in self.leavers:
            return "lost"
        if self.stopped and self.stopped.seat is None and self.walkover is None:
            return "abandoned"
        return "won" if self.game.rules.side_of(seat) == self.winner else "lost"

    def scores_from(self, seat: int) -> tuple[int, ...]:
        """With that seat's side first."""
        scores, side = self.game.scores, self.game.rules.side_of(seat)
        return (*scores[side:], *scores[:side])

    @lru_cache(maxsize=_ENDING_AT_ONCE)  # noqa: B019
    def jacks_hanged(self) -> tuple[int, ...]:
        """How often each seat captured the jack of trumps from another side."""
        hanged = [0] * len(self.players)
        for deal, end in enumerate(self.game.deal_ends, start=1):
            for event in end.events:
                for moment in moments_in(end.rules, end.trump, event):
                    hanged[moment.seat] += moment.takes_jack and deal >= self.first_deal(
                        moment.seat
                    )
        return tuple(hanged)

    @lru_cache(maxsize=_ENDING_AT_ONCE)  # noqa: B019
    def record(self) -> Record:
        if self.live:
            raise RuntimeError("a live game's record shows hidden cards")
        compass = seat_names(self.game.rules)
        tags = {"date": datetime.fromtimestamp(self.started_at, UTC).date().isoformat()}
        tags |= {
            seat.lower(): name
            for seat, name in zip(compass, self.names, strict=True)
            if name != seat
        }
        tags["people"] = " ".join(compass[seat] for seat, who in enumerate(self.players) if who)
        if None in self.players:
            tags["level"] = self.level
        for level, who in zip(self.levels, self.players, strict=True):
            if who is None and level != self.level:
                tags["partner"] = level
        if self.undos:
            tags["undos"] = str(self.undos)
        if self.joined:
            tags[JOINED] = " ".join(f"{seat}:{deal}" for seat, deal in self.joined)
        if self.people - len(self.joined) == 1 and UNKNOWN_AIDS not in self.aids:
            tags["aids"] = " ".join(sorted(self.aids)) or NO_AIDS
        if left := [compass[seat] for seat in sorted(self.leavers)]:
            tags["left"] = " ".join(left)
        if self.stopped and self.stopped.seat is not None:
            tags["ended"] = f"{compass[self.stopped.seat]} resigned"
        elif self.stopped:
            tags["ended"] = "abandoned" if self.walkover is None else f"{listing(left)} left"
        record, tags = self.game.record, tags | self.proof.tags
        if self.by_bots:
            places = record.places
            tags[BOT_PLAYED] = " ".join(places[before] for before in self.by_bots)
        return record.tagged(tags)
