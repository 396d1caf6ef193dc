"""The entries of a tournament's log. They are stored as JSON, so a released field never changes.

An entrant is known by its place in the order of entry, from 0, and a match by its key.
"""

from dataclasses import field

from allfours.club.assignment import Score
from allfours.club.tournament.plan import Plan
from allfours.log.codec import BaseEntry, Codec

Side = tuple[int, ...]
"""A team, or the partners of one round."""
Fixture = tuple[Side, ...]
"""With one side, a bye."""
Round = tuple[Fixture, ...]


class Entry(BaseEntry):
    """Its subclasses are all that a tournament's log can hold."""


class Planned(Entry, kind="planned"):
    plan: Plan


class OrganiserLinked(Entry, kind="organiser-linked"):
    key_hash: str = field(repr=False)


class TableLinked(Entry, kind="table-linked"):
    table: int
    """0 for every table, and every entrant too."""
    seed: str = field(repr=False)


class EntrantLinked(Entry, kind="entrant-linked"):
    entrant: int
    seed: str = field(repr=False)


class Named(Entry, kind="named"):
    """A new entrant, or another name for one."""

    entrant: int
    name: str


class Withdrew(Entry, kind="withdrew"):
    entrant: int
    keeps_place: bool
    """The playoffs had been seeded, so it forfeits its match there and nobody moves up."""
    keeps: tuple[str, ...] | None = None
    """The byes and walkovers that it has had, and any online table that plays on without it.

    Earlier releases stored none. Their leavers have all of them or none, by `keeps_place`.
    """
    set_aside: bool = False
    """It had played under half of a round robin, so none of its matches there counts."""


class Returned(Entry, kind="returned"):
    entrant: int


class Bracketed(Entry, kind="bracketed"):
    leaves: tuple[int, ...]
    """Each entrant's node. See bracket.py. It is 0 for a leaver whose place a late entry took."""


class Chose(Entry, kind="chose"):
    """Which of some level teams go through. With none, they are to play off after all."""

    among: tuple[int, ...]
    through: tuple[int, ...]


class Drawn(Entry, kind="drawn"):
    """These take the place of a group's rounds from `start` on, counting from 0."""

    group: int
    start: int
    rounds: tuple[Round, ...]


class Dated(Entry, kind="dated"):
    """A round of a league, or of every group, counting from 1."""

    round: int
    when: str
    """As 2027-01-31 or 2027-01-31T19:30, by the hall's own clock. Empty takes its date away."""
    postponed: bool = False
    """From that date, with no other yet."""


class Rostered(Entry, kind="rostered"):
    entrant: int
    players: tuple[str, ...]
    substitutes: tuple[str, ...]


class LinedUp(Entry, kind="lined-up"):
    """Who played for a team in one match."""

    match: str
    entrant: int
    players: tuple[str, ...]
    substitutes: tuple[str, ...]


class Called(Entry, kind="called"):
    """A match was sent to a station: one table, or the run of tables that a team match needs."""

    match: str
    station: int


class Vacated(Entry, kind="vacated"):
    station: int


class Reported(Entry, kind="reported"):
    match: str
    part: int
    """Which of the match's tables, from 0."""
    sheet: str
    revision: int
    score: Score


class Settled(Entry, kind="settled"):
    """The tables' reports made a result."""

    match: str
    score: Score


class Ruled(Entry, kind="ruled"):
    """The organiser gave a result, or restarted play. Either puts aside the reports so far."""

    match: str
    score: Score | None
    so_far: Score | None = None
    """What play goes on from: now, or if this result is taken away. With None it begins afresh."""
    walkover: bool = False
    """It was not played. If neither side came, the score has no games."""


class Moved(Entry, kind="moved"):
    """To the online tables, or back to real cards."""

    match: str
    online: bool


class Hosted(Entry, kind="hosted"):
    """An online table was opened for one part of a match."""

    match: str
    part: int
    table_id: str = field(repr=False)


class Seated(Entry, kind="seated"):
    """The entrants that have somebody at an online table."""

    match: str
    table_id: str = field(repr=False)
    entrants: tuple[int, ...]


class Released(Entry, kind="released"):
    table_id: str = field(repr=False)


_codec = Codec(
    Entry,
    plan=lambda fields: Plan(**{"edition": 1, **fields}),
    score=lambda fields: Score(**fields),
    so_far=lambda fields: Score(**fields),
)
to_text, from_text = _codec.to_text, _codec.list_from_text
"""The entries of one change are stored together, so that none is ever seen without the rest."""
