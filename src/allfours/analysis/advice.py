"""What to do in one position, worked out from the seat's View and nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from allfours.analysis.grading import is_as_good, is_worse
from allfours.analysis.reasons.claims import Explanation
from allfours.analysis.reasons.explaining import explain
from allfours.analysis.reasons.faults import Fault, fault_of, objection
from allfours.analysis.reasons.voice import Voice
from allfours.analysis.wording import doing
from allfours.bots.search import ActionValue, expert
from allfours.core import referee
from allfours.core.actions import Discard
from allfours.core.cards import Action, Cards
from allfours.core.grammar import capital, in_words, listing
from allfours.core.hidden import imagine
from allfours.core.text.narration import offer
from allfours.core.view import View

BUDGET = 4.0
"""For a hint, in multiples of the expert's usual budget."""
LOOKS = (1 / 4, 1 / 2, 1, 2, BUDGET)
"""The multiples after which a verdict may be settled."""
_ROUGH_CHANCE = 0.0075
"""The largest standard error of a chance that a hint settles for."""
SEED = 0
_REST_OF_A_THROW = 0.1
"""The share of the budget that each card of a throw gets, after the first."""


@dataclass(frozen=True, slots=True)
class Advice:
    view: View
    values: tuple[ActionValue, ...]
    """One for each legal action, best first."""
    throw: Cards | None = None
    """Where cards are being thrown, all that should go."""

    @property
    def best(self) -> ActionValue:
        return self.values[0]

    @property
    def contenders(self) -> list[ActionValue]:
        """The best, and whatever is too close to it to call."""
        return [value for value in self.values if not is_worse(value)]

    def value_of(self, action: Action) -> ActionValue:
        return next(value for value in self.values if value.action == action)

    def label(self, action: Action) -> str:
        return offer(self.view, action)[0]

    @property
    def verdict(self) -> str:
        names = [self.label(value.action) for value in self.contenders]
        if self.throw is not None:
            return (
                f"Best: throw {in_words(len(self.throw))}." if self.throw else "Best: throw none."
            )
        if len(self.values) == 1:
            return f"{names[0]} is your only choice."
        if len(names) == 1:
            return f"Best: {names[0]}."
        if all(value.chance == 1 for value in self.values):
            return "Every choice wins."
        if len(names) == len(self.values):
            return "Too close to call."
        shown = names if len(names) <= 4 else [*names[:3], f"{len(names) - 3} more"]
        return f"Too close to call: {listing(shown, 'or')}."

    @property
    def reason(self) -> str:
        """Why the best is good, in a card player's words."""
        return self.judge(self.best.action)

    def claims(self, action: Action, thrown: Cards | None = None) -> list[Explanation]:
        """What `judge` says: what is wrong with a worse action, and what the best does instead."""
        value = self.value_of(action)
        if not is_worse(value) and (value is not self.best or thrown is not None):
            return [explain(self.view, self.values, value.action, thrown)]
        advised = explain(self.view, self.values, self.best.action, self.throw, against=value)
        fault = is_worse(value) and objection(self.view, value, self.best)
        return [fault, advised] if fault and fault.claims[0] not in advised.claims else [advised]

    def judge(self, action: Action, names: Sequence[str] = (), thrown: Cards | None = None) -> str:
        """A few sentences on an action that was taken here, which began the throw `thrown`."""
        said = " ".join(map(Voice(self.view, names).say, self.claims(action, thrown)))
        if action == self.best.action or thrown is not None or is_worse(self.value_of(action)):
            return said
        return f"{said} {capital(doing(self.view.rules, self.best.action))} is about as good."

    def fault(self, action: Action) -> Fault | None:
        """What kind of mistake it is, if it is clearly worse than the best."""
        value = self.value_of(action)
        return fault_of(self.view, value.action, self.best.action) if is_worse(value) else None

    def figures(self) -> list[dict[str, Any]]:
        """Each choice's, as JSON."""
        return [
            {
                "action": value.action,
                "label": self.label(value.action),
                "chance": round(value.chance, 6),
                "error": round(value.error, 6),
                "loss": round(value.loss, 6),
                "loss_error": round(value.loss_error, 6),
                "contender": not is_worse(value),
            }
            for value in self.values
        ]

    def as_json(self, names: Sequence[str] = ()) -> dict[str, Any]:
        told = {"verdict": self.verdict, "reason": self.judge(self.best.action, names)}
        return {"best": self.best.action, "throw": self.throw, **told, "choices": self.figures()}


def advise(view: View, budget: float | None = None, seed: int = SEED) -> Advice:
    """The same view always gets the same advice. `budget` multiplies the expert's.

    With none, it thinks only until the verdict is settled, and at most for `BUDGET`.
    """
    if budget is not None:
        values = expert(seed, budget).values(view)
        return Advice(view, values, whole_throw(view, values[0].action, budget, seed))
    for values in expert(seed).looks(view, LOOKS):
        if _is_settled(values):
            break
    return Advice(view, values, whole_throw(view, values[0].action, BUDGET, seed))


def _is_settled(values: Sequence[ActionValue]) -> bool:
    """Each other choice is clearly worse or clearly as good. A sure win is put to the full test."""
    best, *others = values
    return (
        best.error <= _ROUGH_CHANCE
        and 0 < best.chance < 1
        and all(is_worse(value) or is_as_good(value) for value in others)
    )


def whole_throw(view: View, first: Action, budget: float, seed: int = SEED) -> Cards | None:
    """The cards that the expert would let go, if it began so. None where nothing is thrown."""
    if not view.phase.is_throw:
        return None
    # Any cards will do for the others, since nothing is shown to a seat while it throws.
    state, action, thrown = imagine(view), first, []
    while isinstance(action, Discard):
        thrown.append(action.card)
        state = referee.advance(state, action)
        if (state.phase, state.to_act) != (view.phase, view.seat):
            break
        action = expert(seed, budget * _REST_OF_A_THROW).choose(View.of(state, view.seat))
    return view.ranking.as_held(thrown)
