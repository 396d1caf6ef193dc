"""What a page may ask of a table. No command names its sender: the connection does."""

import re
from dataclasses import dataclass
from typing import Any, Literal, get_args

from allfours.log.errors import Refusal
from allfours.table.entries import DELETED_NAME
from allfours.table.setup import Setup

MAX_NAME = 20
MAX_CHAT = 300
MAX_TITLE = 40
FACES = 12
"""In art/drawings/people.svg."""
# Persian, the scripts of India and many emoji need joiners. A region's flag is spelt in tags.
_JOINING = "[\u200c\u200d]|\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f"
_PIECE = re.compile(f"({_JOINING})|.")
# These draw nothing, though most count as printable: fillers, joiners and selectors.
_BLANK = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U0001d159\U000e0100-\U000e01ef]"
)


def plain(text: str) -> str:
    """One line with nothing unprintable in it, but for what joins its characters."""
    pieces = _PIECE.finditer(" ".join(text.split()))
    return "".join(each[0] for each in pieces if each[1] or each[0].isprintable()).strip()


def as_seen(name: str) -> str:
    """What tells one name from another: not capitals, spaces, or anything that draws nothing."""
    return _BLANK.sub("", name).casefold()


def checked_name(typed: str) -> str:
    """A player's or an entrant's, which is empty if none was typed. Raises Refusal."""
    name = plain(typed)
    if typed.strip() and not as_seen(name):
        raise Refusal("A name needs something in it that can be seen.")
    if as_seen(name) == as_seen(DELETED_NAME):
        raise Refusal(f"“{DELETED_NAME}” stands for those who have left. Choose another name.")
    return name


def fit_name(kept: str) -> str:
    """Where nobody is there to be told, a name that would be refused is no name."""
    try:
        return checked_name(kept[:MAX_NAME])
    except Refusal:
        return ""


def _require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


@dataclass(frozen=True, kw_only=True)
class _Command:
    id: int | None = None
    """With one, the command is answered even if it succeeds, and the answer carries it."""

    def __post_init__(self) -> None:
        _require(0 <= (self.id or 0) < 2**31, "an id is a whole number below 2³¹")


@dataclass(frozen=True)
class Play(_Command):
    type: Literal["play"]
    turn: int
    """The turn that it answers, so that a doubled or late message cannot play twice."""
    action: str


@dataclass(frozen=True)
class EndDeal(_Command):
    """Show and claim a deal that is settled or, against bots, have one play out the rest."""

    type: Literal["claim", "play-out"]
    turn: int


@dataclass(frozen=True)
class Undo(_Command):
    """Ask for an undo, or answer someone who has."""

    type: Literal["undo"]
    turn: int
    agrees: bool = True


@dataclass(frozen=True)
class Stop(_Command):
    type: Literal["resign", "abandon"]
    game: int
    """Which of the table's games, from 1."""


@dataclass(frozen=True)
class Start(_Command):
    type: Literal["start"]
    commitment: str
    ask_first: bool = False
    """If it would cost somebody something, only say what."""


@dataclass(frozen=True)
class Contribute(_Command):
    type: Literal["contribute"]
    commitment: str
    contribution: str

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(re.fullmatch("[0-9a-f]{32}", self.contribution), "a contribution is 32 hex digits")


@dataclass(frozen=True)
class Configure(_Command):
    type: Literal["configure"]
    setup: Setup
    ask_first: bool = False


@dataclass(frozen=True)
class AtSeat(_Command):
    type: Literal["sit", "free", "hand-over", "stand-in", "come-back", "mute", "unmute", "ask-in"]
    seat: int

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(self.seat >= 0, "seats are numbered from 0")


@dataclass(frozen=True)
class Swap(_Command):
    type: Literal["swap"]
    seat: int
    other: int


@dataclass(frozen=True)
class Answer(_Command):
    """Let a late arrival in, or turn them down. They may withdraw in the same way."""

    type: Literal["answer"]
    request: int
    agrees: bool


@dataclass(frozen=True)
class ChooseFace(_Command):
    type: Literal["face"]
    face: int

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(0 <= self.face < FACES, f"faces are numbered from 0 to {FACES - 1}")


@dataclass(frozen=True)
class Title(_Command):
    type: Literal["title"]
    title: str

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(len(self.title) <= MAX_TITLE, f"a table's name has at most {MAX_TITLE} characters")


@dataclass(frozen=True)
class NewSeason(_Command):
    type: Literal["new-season"]


@dataclass(frozen=True)
class Rename(_Command):
    type: Literal["name"]
    name: str

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(len(self.name) <= MAX_NAME, f"a name has at most {MAX_NAME} characters")


@dataclass(frozen=True)
class Say(_Command):
    type: Literal["say"]
    text: str

    def __post_init__(self) -> None:
        super().__post_init__()
        _require(len(self.text) <= MAX_CHAT, f"a message has at most {MAX_CHAT} characters")


@dataclass(frozen=True)
class Ping(_Command):
    type: Literal["ping"]


Command = (
    Play
    | EndDeal
    | Undo
    | Stop
    | Start
    | Contribute
    | Configure
    | AtSeat
    | Swap
    | Answer
    | ChooseFace
    | Title
    | NewSeason
    | Rename
    | Say
    | Ping
)
_KINDS: dict[str, type[Command]] = {
    name: kind for kind in get_args(Command) for name in get_args(kind.__annotations__["type"])
}


def from_fields(fields: dict[str, Any]) -> Command:
    """For a page that is trusted, since the types of the values are not checked."""
    if "setup" in fields:
        fields = fields | {"setup": Setup(**fields["setup"])}
    return _KINDS[fields["type"]](**fields)
