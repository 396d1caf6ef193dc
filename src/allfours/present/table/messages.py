"""What a page at a table is sent. The scripts' types are derived from these."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from allfours.log.json import Json
from allfours.present.fair_deal.proof import Proof
from allfours.present.widget.messages import Bot, Count, Offer, Scene
from allfours.table.permissions import Permissions
from allfours.table.setup import Setup


class Place(TypedDict):
    name: str
    side: int
    face: int | None
    level: str
    bot: Bot
    """It plays the seat, or would stand in."""
    taken: bool
    away: bool
    host: bool


class Stranger(TypedDict):
    seat: int
    name: str
    muted: bool
    left: bool


class Strangers(TypedDict):
    paired: bool
    rated: bool
    listed: bool
    youLeft: bool
    others: list[Stranger]
    lobby: str


class ChatLine(TypedDict):
    id: int
    name: str
    seat: int | None
    text: str


class MatchRow(TypedDict):
    name: str
    games: int
    jacks: int


class Match(TypedDict):
    heading: str
    rows: list[MatchRow]


class SeasonRow(MatchRow):
    played: int


class Season(TypedDict):
    games: int
    people: list[SeasonRow]
    partners: list[SeasonRow]


class Request(TypedDict):
    """For a bot's seat."""

    id: int
    name: str
    seat: int
    yours: bool
    granted: bool


class Terms(TypedDict):
    setup: Annotated[Json, Setup]
    query: str
    resized: Sequence[tuple[int, Sequence[str]]]
    """The same rules' settings for other numbers of players."""
    clocks: list[int]
    title: str
    houseRules: list[str]
    anticlockwise: bool


class Info(Terms):
    permissions: Annotated[Json, Permissions]
    closed: bool
    seat: int | None
    name: str
    face: int | None
    tableName: str
    phrases: Sequence[str]
    season: Season | None
    requests: list[Request]
    openSeats: list[int]
    """Those that the visitor may ask for, in the game in play."""
    isHost: bool
    mayHost: bool
    seats: list[Place]
    watching: str
    commitment: str | None
    """The next game's."""
    chat: list[ChatLine]
    match: Match | None
    tournament: str | None
    """Its address, if the table is reserved for a match."""
    strangers: Strangers | None
    again: str
    """What the button for the next game says."""


class UndoRequest(TypedDict):
    text: str
    voted: bool


class UndoOutcome(TypedDict):
    id: int
    text: str


class Game(TypedDict):
    id: str
    number: int
    steps: int
    live: bool
    people: int
    rated: bool
    undos: int
    undoRequest: UndoRequest | None
    undoOutcome: UndoOutcome | None
    missedCount: Count | None
    offer: Offer | None
    mayPlayOut: bool
    playingOut: bool
    """Whether a bot is finishing the deal for the viewer."""
    previous: str | None
    standIns: list[int]
    resignEnds: bool
    firstDeal: int
    """The viewer's."""
    commitment: str
    proof: Proof | None


class Update(TypedDict):
    type: Literal["table"]
    turn: int
    info: Info
    game: Game | None
    scene: Scene | None
    preparing: bool
    """The opponents play below their level until the kernel is ready."""
    seconds_left: float | None


class Problem(TypedDict):
    type: Literal["problem"]
    code: str
    message: str
    id: NotRequired[int | None]


class Done(TypedDict):
    type: Literal["done"]
    id: int


class Pong(TypedDict):
    type: Literal["pong"]
