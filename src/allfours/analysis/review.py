"""A game gone over decision by decision, each judged by what its seat knew at the time."""

import os
import sys
from collections.abc import Container, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from allfours.analysis.accuracy import Tallies
from allfours.analysis.advice import Advice
from allfours.analysis.failures import Place, report
from allfours.analysis.grading import is_worse, mark_for
from allfours.analysis.hindsight import with_open_cards
from allfours.analysis.moves import Move, moves, thrown_by
from allfours.analysis.reasons.faults import Fault
from allfours.analysis.weighing import weigh
from allfours.bots.search import ActionValue, winning_chances
from allfours.core import referee
from allfours.core.cards import Action, Cards
from allfours.core.grammar import capital, counted, in_words, listing
from allfours.core.rules import Rules
from allfours.core.state import State
from allfours.core.text.record import Record, RecordedDeal
from allfours.core.view import View

_NOTABLE = 0.04
_MOST_THREADS = 4
"""A quarter of the work is Python, so more would only wait."""
_NO_WORDS = "The coach could not put this one into words, but its figures stand."


@dataclass(frozen=True, slots=True)
class Turn:
    deal: int
    """From 1."""
    step: int
    """How many of the deal's actions came before it."""
    seat: int
    action: Action
    advice: Advice
    hands: tuple[Cards, ...]
    """Every seat's. Like `hindsight`, they play no part in the advice."""
    hindsight: str | None
    fault: Fault | None
    """The kind of mistake, for a slip too."""
    thrown: Cards | None = None
    """In a throw, all that the seat let go from this action on."""
    goes_on: bool = False
    """Whether that throw began with an earlier action."""

    @property
    def place(self) -> str:
        return f"{self.deal}.{self.step}"

    @property
    def is_decision(self) -> bool:
        return len(self.advice.values) > 1

    @property
    def is_worth_listing(self) -> bool:
        """A throw is listed once, and again only where it goes wrong."""
        return self.is_decision and (not self.goes_on or is_worse(self.value))

    @property
    def value(self) -> ActionValue:
        return self.advice.value_of(self.action)

    @property
    def mark(self) -> str | None:
        return mark_for(self.value)

    @property
    def grade(self) -> str:
        """A mark, or else "slip", "sound" or "best"."""
        if is_worse(self.value):
            return self.mark or "slip"
        return "best" if self.value is self.advice.best else "sound"

    @property
    def cost(self) -> float:
        """The loss, or nothing where sampling error could explain it."""
        return self.value.loss if is_worse(self.value) else 0.0

    def reason(self, names: Sequence[str] = ()) -> str:
        try:
            return self.advice.judge(self.action, names, self.thrown)
        except Exception as error:
            report(Place(self.deal, self.step, self.seat), error)
            return _NO_WORDS

    def as_json(self, names: Sequence[str] = ()) -> dict[str, Any]:
        choices = self.advice.figures()
        taken = next(choice for choice in choices if choice["action"] == self.action)
        return {
            "deal": self.deal,
            "step": self.step,
            "seat": self.seat,
            "action": self.action,
            "best": self.advice.best.action,
            "loss": taken["loss"],
            "loss_error": taken["loss_error"],
            "chance": taken["chance"],
            "mark": self.mark,
            "fault": self.fault,
            "reason": self.reason(names),
            "hindsight": self.hindsight,
            "choices": choices,
        }


class Finding(NamedTuple):
    """All of a Turn that took a search."""

    values: tuple[ActionValue, ...]
    throw: Cards | None
    hindsight: str | None


class DealReview(NamedTuple):
    before: tuple[float, ...]
    """Each side's chance of winning before the cards were dealt."""
    turns: tuple[Turn, ...]
    after: tuple[float, ...] | None
    """None if the record stops in the middle of the deal."""
    winner: int | None
    unjudged: tuple[Place, ...] = ()
    """The turns that the coach failed to weigh."""

    @staticmethod
    def joined(parts: Sequence["DealReview"]) -> "DealReview":
        """From the reviews of one deal's several seats."""
        turns = sorted((turn for part in parts for turn in part.turns), key=lambda turn: turn.step)
        unjudged = sorted(place for part in parts for place in part.unjudged)
        return parts[0]._replace(turns=tuple(turns), unjudged=tuple(unjudged))

    def verdict(self, seat: int) -> str:
        grades = [turn.grade for turn in self.turns if turn.seat == seat and turn.is_decision]
        counts = {grade: grades.count(grade) for grade in ("blunder", "mistake", "slip")}
        faults = [counted(n, grade, in_words) for grade, n in counts.items() if n]
        if n := sum(place.seat == seat for place in self.unjudged):
            faults.append(f"{counted(n, 'turn', in_words)} that the coach failed to weigh")
        return capital(listing(faults)) or ("Well played" if grades else "Nothing to choose")


class Point(NamedTuple):
    deal: int
    chance: float
    turn: Turn | None
    """None before a deal and at the end."""


@dataclass(frozen=True, slots=True)
class Ledger:
    """How one seat's chance got from `start` to `end`. The five parts add up to the difference."""

    start: float
    cards: float
    """Luck: what the first sight of each hand did to the chance."""
    lie: float
    """Luck: all the rest, which is how the unseen cards turned out to lie."""
    own: float
    partners: float
    opponents: float
    end: float

    @property
    def luck(self) -> float:
        return self.cards + self.lie

    @property
    def skill(self) -> float:
        return self.own + self.partners + self.opponents

    def lines(self, rules: Rules) -> list[tuple[str, float]]:
        partners = [("Skill: your partner's choices", self.partners)] if rules.has_partners else []
        return [
            ("Luck: the hands you were dealt", self.cards),
            ("Luck: how the other cards lay", self.lie),
            ("Skill: your choices", self.own),
            *partners,
            ("Skill: the opposition's choices", self.opponents),
        ]

    @property
    def verdict(self) -> str:
        rating = "better than" if self.cards > 0 else "worse than"
        dealt = (
            f"You were dealt {rating if abs(self.cards) >= _NOTABLE else 'about'} average cards."
        )
        luck = f"on the whole luck was {'with' if self.luck > 0 else 'against'} you"
        if abs(self.skill) < _NOTABLE:
            even = "so was the luck" if abs(self.luck) < _NOTABLE else luck
            return f"{dealt} The play was about even, and {even}."
        played = f"{dealt} Your side played {'better' if self.skill > 0 else 'worse'} than theirs"
        if abs(self.skill) >= abs(self.luck):
            return f"{played}, and that counted for more than luck."
        return (
            f"{played}, and {luck} too." if self.skill * self.luck > 0 else f"{played}, but {luck}."
        )


@dataclass(frozen=True, slots=True)
class Review:
    rules: Rules
    deals: tuple[DealReview, ...]
    by_bots: Container[str] = ()
    """The places at which a bot chose for a person."""

    @property
    def decisions(self) -> list[Turn]:
        return [turn for deal in self.deals for turn in deal.turns if turn.is_decision]

    def tallies(self, seat: int) -> Tallies:
        own = (turn for turn in self.decisions if turn.seat == seat)
        return Tallies.of((t.advice, t.action) for t in own if t.place not in self.by_bots)

    def graph(self, seat: int) -> list[Point]:
        """The chance of winning as this seat knew it: before each deal and at its turns."""
        side, points = self.rules.side_of(seat), []
        for number, deal in enumerate(self.deals, start=1):
            points.append(Point(number, deal.before[side], None))
            points += [Point(number, t.value.chance, t) for t in deal.turns if t.seat == seat]
        if after := self.deals[-1].after:
            points.append(Point(len(self.deals), after[side], None))
        return points

    def ledger(self, seat: int) -> Ledger:
        side = self.rules.side_of(seat)
        cards = own = partners = opponents = 0.0
        for deal in self.deals:
            if first := next((turn for turn in deal.turns if turn.seat == seat), None):
                cards += first.advice.best.chance - deal.before[side]
            for turn in deal.turns:
                theirs = self.rules.side_of(turn.seat)
                if turn.seat == seat:
                    own -= turn.cost
                elif theirs == side:
                    partners -= turn.cost
                else:  # What one side gives up, the others share in proportion to their chances.
                    others = sum(c for each, c in enumerate(deal.before) if each != theirs)
                    opponents += turn.cost * deal.before[side] / others
        graph = self.graph(seat)
        start, end = graph[0].chance, graph[-1].chance
        lie = end - start - cards - own - partners - opponents
        return Ledger(start, cards, lie, own, partners, opponents, end)

    def as_json(self) -> dict[str, Any]:
        def summary(seat: int) -> dict[str, Any]:
            ledger = self.ledger(seat)
            figures = asdict(ledger) | {"luck": ledger.luck, "skill": ledger.skill}
            graph = [round(point.chance, 6) for point in self.graph(seat)]
            rounded = {name: round(figure, 6) for name, figure in figures.items()}
            return {"seat": seat, **rounded, **self.tallies(seat).as_json(), "graph": graph}

        return {
            "game": self.rules.game,
            "winner": self.deals[-1].winner,
            "decisions": [turn.as_json() for turn in self.decisions],
            "unjudged": [place._asdict() for deal in self.deals for place in deal.unjudged],
            "seats": [summary(seat) for seat in range(self.rules.players)],
        }


def turn_of(
    number: int, states: Sequence[State], move: Move, place: int, found: Finding | None = None
) -> Turn:
    """With what the search `found` there earlier, it needs no kernel."""
    step, action = move.step + place, move.actions[place]
    state = states[step]
    view = View.of(state, move.seat)
    if found:
        advice, hindsight = Advice(view, found.values, found.throw), found.hindsight
    else:
        advice = weigh(view, action)
        marked = mark_for(advice.value_of(action))
        hindsight = with_open_cards(state, action, advice.best.action) if marked else None
    fault, throw = advice.fault(action), (thrown_by(move.actions[place:]), place > 0)
    return Turn(number, step, move.seat, action, advice, state.hands, hindsight, fault, *throw)


def review_deal(
    rules: Rules, deal: RecordedDeal, number: int, seats: Container[int] | None = None
) -> DealReview:
    """Of every seat's turns, or only of those `seats`. A turn's verdict is the same either way."""
    states, turns, unjudged = deal.states(rules), [], []
    for move in moves(states, deal.actions):
        if seats is not None and move.seat not in seats:
            continue
        for place in range(len(move.actions)):
            try:
                turns.append(turn_of(number, states, move, place))
            except Exception as error:
                unjudged.append(Place(number, move.step + place, move.seat))
                report(unjudged[-1], error)
    end, before = states[-1], winning_chances(rules, deal.scores, deal.dealer)
    after = chances_after(end) if end.to_act is None else None
    winner = end.result.side if end.result else None
    return DealReview(before, tuple(turns), after, winner, tuple(unjudged))


def chances_after(end: State) -> tuple[float, ...]:
    """Each side's chance of winning the game, once this deal is over."""
    if won := end.result:
        return tuple(float(side == won.side) for side in range(end.rules.sides))
    return winning_chances(end.rules, end.scores, referee.next_dealer(end))


def review_deals(record: Record) -> Iterator[DealReview]:
    """In order, for a caller that shows progress. The search lets threads share the work."""
    work = partial(review_deal, record.rules), record.deals, count(1)
    if sys.platform == "emscripten":  # It has none.
        yield from map(*work)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        yield from pool.map(*work)


def review(record: Record) -> Review:
    return Review(record.rules, tuple(review_deals(record)), record.bot_played)
