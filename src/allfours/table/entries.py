"""The entries of a table's log. They are stored as JSON, so a released field never changes."""

from collections.abc import Sequence
from dataclasses import field, replace

from allfours.log.codec import BaseEntry, Codec
from allfours.table.setup import Setup

Visitor = str
"""The hash of a browser's secret. It is never sent to a browser."""
DELETED_NAME = "Deleted player"


class Entry(BaseEntry):
    """Its subclasses are all that a table's log can hold."""


class Opened(Entry, kind="opened"):
    host: Visitor
    solo: bool
    setup: Setup
    secret: str = field(repr=False)


class Reserved(Entry, kind="reserved"):
    """For a tournament's match. The last four fields are this table's score in it so far."""

    tournament: str
    label: str
    terms: str
    sides: Sequence[str]
    target: int
    deals: int
    """If not 0, this many are played for points, and `target` is unused."""
    games: Sequence[int]
    jacks: Sequence[int]
    points: Sequence[int]
    dealt: int


class Paired(Entry, kind="paired"):
    """The lobby seated these strangers for one game. A bot plays where there is None."""

    seats: Sequence[Visitor | None]
    names: Sequence[str]
    rated: bool


class Listed(Entry, kind="listed"):
    """Once listed, a table stays one among strangers, since its address has been public."""

    listed: bool


class Muted(Entry, kind="muted"):
    visitor: Visitor
    seat: int
    muted: bool


class SetUp(Entry, kind="set-up"):
    setup: Setup
    keeps_tally: bool = False
    """Whether the games won so far count toward a match of another length."""


class Sat(Entry, kind="sat"):
    visitor: Visitor
    seat: int


class Swapped(Entry, kind="swapped"):
    """The host changed over whoever is in two seats."""

    seat: int
    other: int


class AskedIn(Entry, kind="asked-in"):
    """A late arrival would like a bot's seat. If they are let in, Sat follows at the next deal."""

    visitor: Visitor
    seat: int


class Answered(Entry, kind="answered"):
    request: int
    """The sequence number of the asking."""
    agrees: bool


class ChoseFace(Entry, kind="chose-face"):
    visitor: Visitor
    face: int


class Titled(Entry, kind="titled"):
    """The table was given a name."""

    visitor: Visitor
    title: str


class NewSeason(Entry, kind="new-season"):
    pass


class Freed(Entry, kind="freed"):
    seat: int


class Named(Entry, kind="named"):
    visitor: Visitor
    name: str


class HandedOver(Entry, kind="handed-over"):
    host: Visitor


class Arrived(Entry, kind="arrived"):
    visitor: Visitor
    process: str


class Left(Entry, kind="left"):
    visitor: Visitor


class Said(Entry, kind="said"):
    name: str
    seat: int | None
    text: str

    def erased(self) -> "Said":
        return replace(self, name=DELETED_NAME, text="(deleted)")


class Erased(Entry, kind="erased"):
    """A player deleted all that was theirs. The earlier entries are then rewritten to match."""

    visitors: Sequence[Visitor]
    lines: Sequence[int]
    """The sequence numbers of what they said, as far back as the chat shows."""


class Committed(Entry, kind="committed"):
    secret: str = field(repr=False)


class Contributed(Entry, kind="contributed"):
    visitor: Visitor
    contribution: str


class Started(Entry, kind="started"):
    game_id: str
    bot_seed: int = field(repr=False)
    notes_aids: bool = False
    """Whether hints and other aids are entered in the log, as they once were not."""


class Moved(Entry, kind="moved"):
    action: str


class Claimed(Entry, kind="claimed"):
    """The seat to act showed its hand, and the deal was played to its end."""

    cards: str = field(repr=False)
    """In the order of play, with spaces between."""


class PlayingOut(Entry, kind="playing-out"):
    """A bot plays the only person's cards until the deal ends."""


class Aided(Entry, kind="aided"):
    """Something made the game easier for the only person in it."""

    aid: str


class UndoVoted(Entry, kind="undo-voted"):
    """The first vote asks for the undo."""

    seat: int
    agrees: bool


class Undone(Entry, kind="undone"):
    actions: int


class StoodIn(Entry, kind="stood-in"):
    """A bot took over a person's seat, or gave it back."""

    seat: int
    playing: bool


class Stopped(Entry, kind="stopped"):
    """A seat resigned or, with no seat, the game was abandoned."""

    seat: int | None


class Closed(Entry, kind="closed"):
    pass


_codec = Codec(Entry, setup=Setup.stored)
to_text, from_text = _codec.to_text, _codec.from_text
