"""What happens at the table. Every interface tells the game from these."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Literal

from allfours.core.cards import Action, Card, Cards, Suit


class Reason(StrEnum):
    HIGH = "High"
    LOW = "Low"
    JACK = "Jack"
    HANG_JACK = "Hang jack"
    GAME = "Game"
    GIFT = "Gift"
    KICK = "Kick"
    SMUDGE = "Smudge"
    MOON = "Moon"
    SET_BACK = "Set back"


@dataclass(frozen=True, slots=True)
class Dealt:
    """A seat got its hand, three more in a run, or cards in the exchange. Others see no `cards`."""

    seat: int
    count: int
    cards: Cards | None
    source: Literal["deal", "kitty", "draw", "rest"] = "deal"


@dataclass(frozen=True, slots=True)
class Turned:
    """The dealer turned a card for trump."""

    card: Card


@dataclass(frozen=True, slots=True)
class Called:
    """A seat stood, begged, gave, ran, passed, bid, named trump or kept its hand."""

    seat: int
    action: Action


@dataclass(frozen=True, slots=True)
class BidWon:
    """The moon's `amount` is `rules.top_bid`."""

    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class TrumpMade:
    suit: Suit


@dataclass(frozen=True, slots=True)
class Discarded:
    """A seat put a card out of play. Others see no `card`, unless it is a trump that is `shown`."""

    seat: int
    card: Card | None
    shown: bool = False


@dataclass(frozen=True, slots=True)
class Threw:
    """In the exchange, a seat's plain cards went by themselves. Others see no `cards`."""

    seat: int
    count: int
    cards: Cards | None


@dataclass(frozen=True, slots=True)
class DroppedOut:
    """Where only trumps are played, a seat's turn came and it had none."""

    seat: int


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    card: Card


Trick = tuple[Played, ...]


@dataclass(frozen=True, slots=True)
class TrickWon:
    seat: int
    plays: Trick

    @property
    def pips(self) -> int:
        return sum([play.card.pips for play in self.plays])


@dataclass(frozen=True, slots=True)
class StockShown:
    """In California Jack, this card now lies on top of the stock."""

    card: Card


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Counted:
    """The last trick is over. The deal's points follow."""

    pips: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Scored:
    """A side's score changed by `points`: 0 for a point that a lost bid or the moon replaces.

    `seat` held or captured `card` (High, Low, Jack), turned it (Kick), gave (Gift) or bid.
    """

    reason: str
    """A `Reason`, or the name of another point in the rules' row."""
    side: int
    points: int
    seat: int | None = None
    card: Card | None = None
    pips: int | None = None
    bid: int | None = None
    """The amount of the bid, for a smudge, a moon or a set-back."""


@dataclass(frozen=True, slots=True)
class Redealt:
    """The deal is thrown in, and the same seat deals a fresh pack."""

    cause: Literal["all-passed", "short-stock"]


@dataclass(frozen=True, slots=True)
class GameWon:
    side: int
    point: Scored


Event = (
    Dealt
    | Turned
    | Called
    | BidWon
    | TrumpMade
    | Discarded
    | Threw
    | DroppedOut
    | Played
    | TrickWon
    | StockShown
    | Drew
    | Counted
    | Scored
    | Redealt
    | GameWon
)
Events = tuple[Event, ...]

# An allow-list: a new kind of event reaches no seat until it is named here or below.
_PUBLIC = frozenset(
    {
        Turned,
        Called,
        BidWon,
        TrumpMade,
        DroppedOut,
        Played,
        TrickWon,
        StockShown,
        Drew,
        Counted,
        Scored,
        Redealt,
        GameWon,
    }
)


_dealt_unseen = cache(Dealt)  # Every view has them, and a frozen dataclass is slow to make.


def seen_by(seat: int | None, events: Events) -> Events:
    """The events as that seat saw them, or as an onlooker did."""
    seen: list[Event] = []
    for event in events:
        if type(event) in _PUBLIC:
            seen.append(event)
        elif isinstance(event, Dealt):
            own = event.seat == seat
            seen.append(
                event if own else _dealt_unseen(event.seat, event.count, None, event.source)
            )
        elif isinstance(event, Discarded):
            seen.append(event if event.seat == seat or event.shown else Discarded(event.seat, None))
        elif isinstance(event, Threw):
            seen.append(event if event.seat == seat else Threw(event.seat, event.count, None))
    return tuple(seen)
