"""A player's faults, added up across games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Any, Final, Literal, NamedTuple

from allfours.analysis.grading import loses_chances
from allfours.analysis.reasons.faults import Fault
from allfours.analysis.review import Turn, review_deal
from allfours.analysis.wording import doing
from allfours.core.rules import Rules
from allfours.core.state import Phase
from allfours.core.text.record import RecordedDeal

FEWEST_FOR_TREND = 6
"""Games in which the choice came up."""
_CLEAR_CHANGE = 2
"""Standard errors."""

LEAD, FOLLOW = "lead", "follow"
_CHOICES: Final[Mapping[Phase, str]] = {
    Phase.BEG: "beg",
    Phase.ANSWER: "answer",
    Phase.BID: "bid",
    Phase.NAME_TRUMP: "trump",
    Phase.THROW: "throw",
    Phase.DISCARD: "throw",
}
"""The names are stored, so they never change."""
_CARD = (LEAD, FOLLOW)
_ARISES_IN: Final[Mapping[Fault, tuple[str, ...]]] = {
    **dict.fromkeys(Fault, (FOLLOW,)),
    **dict.fromkeys((Fault.STOOD, Fault.BEGGED), ("beg",)),
    **dict.fromkeys((Fault.GAVE, Fault.RAN), ("answer",)),
    **dict.fromkeys((Fault.OVERBID, Fault.UNDERBID, Fault.RAISED_PARTNER), ("bid",)),
    **dict.fromkeys((Fault.LED_TRUMP, Fault.HELD_TRUMPS, Fault.WRONG_LEAD), (LEAD,)),
    **dict.fromkeys((Fault.RISKED_POINT, Fault.GAVE_PIPS), _CARD),
    Fault.WRONG_TRUMP: ("trump",),
    Fault.WRONG_THROW: ("throw",),
}


class Lapse(NamedTuple):
    """One choice that gave up some of the chance of winning."""

    fault: Fault
    cost: float
    deal: int
    step: int
    choice: str
    """In words: `the 5♥`, `begging`."""
    hand: str
    """Its cards, with spaces between."""


class Judged(NamedTuple):
    """One player's part in a game, as far as it has been gone over. Hosts store it as JSON."""

    deals: int
    done: int = 0
    choices: Mapping[str, int] = {}
    """How many of each kind the player had."""
    lapses: tuple[Lapse, ...] = ()

    @property
    def is_whole(self) -> bool:
        return self.done >= self.deals

    @staticmethod
    def read(stored: Sequence[Any]) -> "Judged":
        deals, done, choices, lapses = stored
        return Judged(deals, done, choices, tuple(Lapse(Fault(f), *rest) for f, *rest in lapses))

    def further(self, rules: Rules, deals: Sequence[RecordedDeal], seat: int) -> "Judged":
        """With the game's next few deals, judged as its review judges them."""
        turns = [
            turn
            for number, deal in enumerate(deals, start=self.done + 1)
            for turn in review_deal(rules, deal, number, [seat]).turns
            if turn.is_worth_listing
        ]
        lapses = tuple(_lapse(turn) for turn in turns if loses_chances(turn.value))
        choices = Counter(self.choices) + Counter(map(_kind_of_choice, turns))
        return Judged(self.deals, self.done + len(deals), dict(choices), self.lapses + lapses)


def _kind_of_choice(turn: Turn) -> str:
    view = turn.advice.view
    if view.phase is not Phase.PLAY:
        return _CHOICES[view.phase]
    return FOLLOW if view.trick else LEAD if view.trump else _CHOICES[Phase.NAME_TRUMP]


def _lapse(turn: Turn) -> Lapse:
    view, fault = turn.advice.view, turn.fault
    assert fault is not None
    choice, hand = doing(view.rules, turn.action), " ".join(view.ranking.as_held(view.hand))
    return Lapse(fault, round(turn.cost, 4), turn.deal, turn.step, choice, hand)


class Rate(NamedTuple):
    lapses: int
    choices: int
    """Those in which the fault could have been made."""
    games: int

    @property
    def share(self) -> float:
        return self.lapses / self.choices


class Trend(NamedTuple):
    """The earlier half of the games in which the choice came up, against the later half."""

    before: Rate
    lately: Rate

    @property
    def direction(self) -> Literal["shrinking", "growing", "unclear"]:
        """By a test of two proportions, since a few games differ a great deal by luck alone."""
        before, lately = self
        both = (before.lapses + lately.lapses) / (before.choices + lately.choices)
        error = sqrt(both * (1 - both) * (1 / before.choices + 1 / lately.choices))
        if abs(lately.share - before.share) <= _CLEAR_CHANGE * error:
            return "unclear"
        return "shrinking" if lately.share < before.share else "growing"


@dataclass(frozen=True)
class Tendency:
    """One fault in some games."""

    fault: Fault
    games: Mapping[str, Judged]
    """By id, oldest first."""

    @property
    def lapses(self) -> list[tuple[str, Lapse]]:
        """Each with its game's id, the costliest first."""
        own = [(name, each) for name, game in self.games.items() for each in self._lapses_in(game)]
        return sorted(own, key=lambda found: -found[1].cost)

    @property
    def cost(self) -> float:
        """The chance of winning that it gives up in an average game."""
        return sum(lapse.cost for _, lapse in self.lapses) / len(self.games)

    @property
    def rates(self) -> list[Rate]:
        """For each game in which the choice came up, so that a change of game is no trend."""
        counts = (
            (
                len(self._lapses_in(game)),
                sum(game.choices.get(k, 0) for k in _ARISES_IN[self.fault]),
            )
            for game in self.games.values()
        )
        # A first lead makes trump, but may also go wrong as a lead.
        return [Rate(made, max(made, had), 1) for made, had in counts if made or had]

    @property
    def trend(self) -> Trend | None:
        """None while there are too few games to say."""
        if len(rates := self.rates) < FEWEST_FOR_TREND:
            return None
        halves = rates[: len(rates) // 2], rates[len(rates) // 2 :]
        return Trend(*(Rate(*map(sum, zip(*half, strict=True))) for half in halves))

    def _lapses_in(self, game: Judged) -> list[Lapse]:
        return [lapse for lapse in game.lapses if lapse.fault is self.fault]


def costliest(games: Mapping[str, Judged], most: int = 3) -> list[Tendency]:
    """`games` are by id, oldest first."""
    faults = sorted({lapse.fault for game in games.values() for lapse in game.lapses})
    return sorted((Tendency(fault, games) for fault in faults), key=lambda each: -each.cost)[:most]
