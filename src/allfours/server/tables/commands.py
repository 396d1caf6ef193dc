"""What a browser may ask of a table. No command names its sender: the connection does."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, TypeAdapter

from allfours.server.tables.setup import Frozen, Setup

MAX_NAME = 20
MAX_CHAT = 300


def plain(text: str) -> str:
    """One line with nothing invisible in it, but for the joiner that emoji need."""
    spaced = " ".join(text.split())
    return "".join(char for char in spaced if char.isprintable() or char == "\u200d").strip()


Seat = Annotated[int, Field(ge=0, le=5)]


class Play(Frozen):
    type: Literal["play"]
    turn: int
    """The turn that it answers, so that a doubled or late message cannot play twice."""
    action: str


class Undo(Frozen):
    """Ask for an undo, or answer someone who has."""

    type: Literal["undo"]
    turn: int
    agrees: bool = True


class Stop(Frozen):
    type: Literal["resign", "abandon"]
    game: int
    """Which of the table's games, from 1."""


class Start(Frozen):
    type: Literal["start"]
    commitment: str


class Contribute(Frozen):
    type: Literal["contribute"]
    commitment: str
    contribution: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]


class Configure(Frozen):
    type: Literal["configure"]
    setup: Setup


class AtSeat(Frozen):
    type: Literal["sit", "free", "hand-over", "stand-in", "come-back"]
    seat: Seat


class Rename(Frozen):
    type: Literal["name"]
    name: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(plain)]


class Say(Frozen):
    type: Literal["say"]
    text: Annotated[str, Field(max_length=MAX_CHAT), AfterValidator(plain)]


class Ping(Frozen):
    type: Literal["ping"]


Command = Play | Undo | Stop | Start | Contribute | Configure | AtSeat | Rename | Say | Ping
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])
