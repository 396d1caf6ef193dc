"""A game written down: its rules, cards and actions. docs/develop/formats.md gives the format."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from allfours.core.cards import Card, Cards
from allfours.core.rules import PACKET, Rules
from allfours.core.rules.seats import seat_names
from allfours.core.text.notation import steps_of, write_actions, write_entry, write_heading
from allfours.core.text.record_reader import RecordedDeal, read_record
from allfours.core.text.tags import check_tag, quote

__all__ = ["BOT_PLAYED", "Record", "RecordedDeal"]
BOT_PLAYED, JOINED = "bot-played", "joined"


@dataclass(frozen=True, slots=True, repr=False)
class Record:
    """It shows every hand, so keep it from the players until the game is over."""

    rules: Rules
    deals: tuple[RecordedDeal, ...]
    tags: tuple[tuple[str, str], ...] = ()
    """Names and values that ride along unread, such as a date or the players' names."""

    def __post_init__(self) -> None:
        # Copies, so that a list or a dictionary that was passed in cannot change it later.
        object.__setattr__(self, "deals", tuple(self.deals))
        object.__setattr__(self, "tags", tuple(dict(self.tags).items()))
        if not self.deals:
            raise ValueError("a record needs at least one deal")
        for name, value in self.tags:
            check_tag(name, value)

    @staticmethod
    def parse(text: str) -> Record:
        """Read a record and check it against the rules. Raises RecordError."""
        return Record(*read_record(text))

    def tagged(self, tags: Mapping[str, str]) -> Record:
        return replace(self, tags=tuple({**dict(self.tags), **tags}.items()))

    @property
    def places(self) -> list[str]:
        """Of each action: `3.0` is the first of the third deal."""
        deals = enumerate(self.deals, start=1)
        return [f"{number}.{step}" for number, deal in deals for step in range(len(deal.actions))]

    @property
    def bot_played(self) -> set[str]:
        """The places of the actions that a bot took in a person's seat."""
        return set(dict(self.tags).get(BOT_PLAYED, "").split())

    def first_deal(self, seat: int) -> int:
        """Of whoever played that seat, who may have taken it from a bot."""
        return first_deal_in(dict(self.tags).get(JOINED, ""), seat)

    def __str__(self) -> str:
        names = seat_names(self.rules)
        lines = write_heading("record", self.rules)
        lines += [f"tag {name}: {quote(value)}" for name, value in self.tags]
        for number, deal in enumerate(self.deals, start=1):
            scores = " ".join(map(str, deal.scores))
            lines += ["", f"deal {number}: dealer {names[deal.dealer]}, score {scores}"]
            for seat in self.rules.seats_from(self.rules.after(deal.dealer)):
                lines += write_entry(
                    names[seat], _packets(self.rules, deal.cards.hands[seat]), " + "
                )
            lines += write_entry("turned", deal.cards.turned)
            lines += write_entry("stock", deal.cards.stock)
            lines += write_actions(*_steps(self.rules, deal))
        return "\n".join(lines) + "\n"

    def __repr__(self) -> str:
        return f"<Record of {self.rules.game}, {len(self.deals)} deals>"


def _steps(rules: Rules, deal: RecordedDeal) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
    """The calls, and the cards of each trick."""
    if rules.has_short_tricks:
        return steps_of(deal.states(rules)[-1].events)
    cards = [action for action in deal.actions if isinstance(action, Card)]
    tricks = [cards[at : at + rules.players] for at in range(0, len(cards), rules.players)]
    return deal.actions[: len(deal.actions) - len(cards)], tricks


def _packets(rules: Rules, cards: Cards) -> list[str]:
    """The first hand, then the cards of each run."""
    first = rules.hand_size
    runs = (cards[start : start + PACKET] for start in range(first, len(cards), PACKET))
    return [" ".join(packet) for packet in (cards[:first], *runs) if packet]


def first_deal_in(joined: str, seat: int) -> int:
    """From the text of that tag."""
    found = re.search(rf"\b{seat}:(\d{{1,6}})\b", joined)
    return int(found[1]) if found else 1
