"""A deal at a real table, as far as one player has told it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple
from urllib.parse import urlencode

from allfours.core import referee
from allfours.core.cards import Cards, parse_cards, require_distinct
from allfours.core.events import Dealt
from allfours.core.hidden import stock_seen
from allfours.core.rules import Rules
from allfours.core.rules.options import OPTIONS, spell
from allfours.core.rules.seats import find_seat, seat_names
from allfours.core.state import Phase
from allfours.core.text.notation import OUT, read_actions, read_scores, steps_of
from allfours.core.text.position import read_kept
from allfours.core.text.reconstruction import Reconstruction, kept_by_seat
from allfours.core.view import View

MOST_ACTIONS = 120
"""More than any deal has."""
PILES = ("cards", "turned", "stock")
ENTRY_FIELDS = (*PILES, "kept", "actions")
RULE_FIELDS: Final = {"dealt" if name == "cards" else name: name for name in OPTIONS}
"""The option that each field of a link sets. There, `cards` are the player's own."""


def rule_fields(options: Mapping[str, str]) -> dict[str, str]:
    """As a link names them."""
    return {field: options[name] for field, name in RULE_FIELDS.items() if name in options}


class Entry(NamedTuple):
    """Where in a story one card or call is."""

    field: str
    place: int


@dataclass(frozen=True)
class Story:
    rules: Rules
    seat: int
    dealer: int
    scores: tuple[int, ...]
    """By side, before the deal."""
    cards: Cards = ()
    turned: Cards = ()
    stock: Cards = ()
    actions: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    """Such as `West 2`, for each other seat whose plain cards went by themselves."""

    @staticmethod
    def read(told: Mapping[str, str]) -> "Story":
        """From the fields of a link or a command line. A ValueError names an unreadable one.

        What is read need not be possible: `view` says whether it is.
        """
        settings = [f"{name}={told[field]}" for field, name in RULE_FIELDS.items() if field in told]
        rules = Rules.parse(told.get("game") or "all-fours", settings)
        seat = find_seat(rules, told.get("seat") or "0")
        dealer = find_seat(rules, told.get("dealer") or str((seat - 1) % rules.players))
        scores = read_scores(told["score"]) if told.get("score") else (0,) * rules.sides
        if len(scores) != rules.sides:
            raise ValueError(f"scores must be {rules.sides} whole numbers, one for each side")
        cards, turned, stock = (parse_cards(told.get(name, "")) for name in PILES)
        require_distinct(cards + turned + stock)
        actions = read_actions(told.get("actions", ""))
        if len(actions) > MOST_ACTIONS:
            raise ValueError(f"no deal has so many actions: give at most {MOST_ACTIONS}")
        kept = _kept_entries(rules, read_kept(rules, told.get("kept", "")))
        return Story(rules, seat, dealer, scores, cards, turned, stock, actions, kept)

    @staticmethod
    def of(view: View) -> "Story":
        if view.seat is None:
            raise ValueError("an onlooker has nothing to choose: name a seat and its cards")
        rules, others = view.rules, set(range(view.rules.players)) - {view.seat}
        calls, tricks = steps_of(view.events, told_out=others)
        actions = (*calls, *(step for trick in tricks for step in trick))
        cards = tuple(card for dealt in view.all(Dealt) for card in dealt.cards or ())
        told = (cards, view.turned, stock_seen(view), actions)
        kept = _kept_entries(rules, kept_by_seat(view))
        return Story(rules, view.seat, view.dealer, view.opening_scores, *told, kept)

    @property
    def kept_by_seat(self) -> dict[int, int]:
        return read_kept(self.rules, " ".join(self.kept))

    @property
    def fields(self) -> dict[str, str]:
        """What `read` takes."""
        names = seat_names(self.rules)
        told = {
            "game": self.rules.game,
            **rule_fields({name: spell(value) for name, value in self.rules.house_rules.items()}),
            "seat": names[self.seat] if self.seat else "",
            "dealer": names[self.dealer],
            "score": " ".join(map(str, self.scores)),
            "cards": " ".join(self.cards),
            "turned": " ".join(self.turned),
            "stock": " ".join(self.stock),
            "kept": " ".join(self.kept),
            "actions": " ".join(self.actions),
        }
        return {name: text for name, text in told.items() if text}

    @property
    def link(self) -> str:
        """Its address on any allfours server."""
        return f"/analyse?{urlencode(self.fields)}"

    def from_south(self) -> "Story":
        """The same deal, with the table turned so that the player is in seat 0."""
        rules, scores, side = self.rules, self.scores, self.rules.side_of(self.seat)
        kept = {(seat - self.seat) % rules.players: n for seat, n in self.kept_by_seat.items()}
        return replace(
            self,
            seat=0,
            dealer=(self.dealer - self.seat) % rules.players,
            scores=scores[side:] + scores[:side],
            kept=_kept_entries(rules, kept),
        )

    def view(self) -> View:
        """A ValueError says why the story is impossible, or what it leaves out."""
        deal = self._replayed()
        state = deal.state
        is_theirs = state.phase is Phase.PLAY and state.to_act != self.seat
        try:
            return View.of(deal.finish(), self.seat)
        except ValueError:
            # No trump may be left for the seat to act, which has yet to say that it is out.
            may_drop_out = is_theirs and self.rules.follow == "trumps-only"
            if may_drop_out and replace(self, actions=(*self.actions, OUT)).is_possible():
                return View.of(state, self.seat)
            raise

    def outline(self) -> View:
        """The same, with no check that the unseen cards can make up the other hands."""
        return View.of(self._replayed().state, self.seat)

    def _replayed(self) -> Reconstruction:
        start = referee.start(self.rules, self.dealer, self.scores)
        cards, turned, stock = (parse_cards(self.told(pile)) for pile in PILES)
        deal = Reconstruction(start, self.seat, cards, turned, stock, self.kept_by_seat)
        for action in self.actions:
            deal.add(action)
        return deal

    def entry(self, at: Entry) -> str:
        return self.told(at.field)[at.place]

    def told(self, field: str) -> tuple[str, ...]:
        entries: tuple[str, ...] = getattr(self, field)
        return entries

    def retold(self, field: str, entries: Iterable[str]) -> "Story":
        if field == "kept":
            entries = _kept_entries(self.rules, read_kept(self.rules, " ".join(entries)))
        changes: dict[str, Any] = {field: tuple(entries)}
        return replace(self, **changes)

    def blank(self) -> "Story":
        """The same table before any card is told."""
        return Story(self.rules, self.seat, self.dealer, self.scores)

    def is_possible(self) -> bool:
        with suppress(ValueError):
            self.view()
            return True
        return False


def _kept_entries(rules: Rules, kept: Mapping[int, int]) -> tuple[str, ...]:
    return tuple(f"{seat_names(rules)[seat]} {kept[seat]}" for seat in sorted(kept))
